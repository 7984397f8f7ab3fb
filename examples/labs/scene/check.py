"""Run this file to check your work."""

try:
    from autograder.student.check import check_beside
except ImportError as error:
    raise SystemExit(
        f"labkit is not installed in this Python ({error}).\n"
        "Open install.py, which came with this lab, in this same editor, and run it once."
    ) from None

check_beside(__file__)
