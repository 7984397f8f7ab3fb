"""nbgrader's gradebook and formgrader, where people give manual marks."""
