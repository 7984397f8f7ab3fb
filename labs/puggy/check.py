"""Run this file to check your work."""

try:
    from autograder.student.check import check_beside
except ImportError as error:
    print(f"labkit is not installed in this Python ({error}).")
    print("Open install.py, which came with this lab, in this same editor, and run it once.")
else:
    check_beside(__file__)
