"""The labkit autograder. docs/architecture.md explains how its parts fit."""

from autograder.import_path import leave_out_labs

# Before anything else is imported: Python puts the folder of a lab's check.py first on its path.
leave_out_labs()
