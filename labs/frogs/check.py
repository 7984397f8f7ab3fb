"""Run this file to check your work."""

from autograder.student.check import check_beside

check_beside(__file__)
