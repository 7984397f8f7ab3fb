"""Both sides of nbgrader's exchange: a folder on a Unix machine that a class shares."""
