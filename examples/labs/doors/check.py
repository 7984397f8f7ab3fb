"""Run this file to check your work."""

import os
import sys

# So that a file of yours, such as random.py, is not taken for a part of Python or of labkit.
here = os.path.dirname(os.path.realpath(__file__))
sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != here]

try:
    from autograder.student.check import check_beside
except ImportError as error:
    raise SystemExit(
        f"labkit is not installed in this Python ({error}).\n"
        "Open install.py, which came with this lab, in this same editor, and run it once."
    ) from None

check_beside(__file__)
