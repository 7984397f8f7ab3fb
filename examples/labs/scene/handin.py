"""Run this file to hand in your work."""

try:
    from autograder.student.handin import handin_beside
except ImportError as error:
    raise SystemExit(
        f"labkit is not installed in this Python ({error}).\n"
        "Open install.py, which came with this lab, in this same editor, and run it once."
    ) from None

handin_beside(__file__)
