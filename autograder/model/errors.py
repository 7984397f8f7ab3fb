"""Errors that are shown to the user as a message, with no traceback."""


class LabkitError(Exception):
    """Something the user can put right. The message names the cause and the fix."""


class LabError(LabkitError):
    """A mistake in a lab's own files: the author's to fix, never charged to a student."""
