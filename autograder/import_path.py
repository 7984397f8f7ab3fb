"""Keeps a student's own files, such as a random.py, out of labkit's imports."""

# Only modules that Python has loaded before it looks in the student's folder.
import os
import sys


def is_lab_folder(folder: str | os.PathLike[str]) -> bool:
    """Is it a lab's folder, even a damaged one?"""
    return any(os.path.isfile(os.path.join(folder, name)) for name in ("lab.toml", "skeleton.txt"))


def leave_out_labs() -> None:
    """Take every lab's folder off sys.path, and forget what was imported from them."""
    for folder in list(sys.path):
        if is_lab_folder(folder):
            leave_out(folder)
            forget_modules_in(folder)


def leave_out(folder: str) -> None:
    """Take the folder off sys.path, however it is spelt there."""
    unwanted = os.path.realpath(folder)
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != unwanted]


def forget_modules_in(folder: str) -> None:
    """Drop the modules that came from this folder, so that the next import looks afresh."""
    spellings = {os.path.abspath(folder), os.path.realpath(folder)}
    for name, module in list(sys.modules.items()):
        file = str(getattr(module, "__dict__", {}).get("__file__"))
        if name != "__main__" and any(is_own_file(file, spelling) for spelling in spellings):
            del sys.modules[name]


def is_own_file(file: str, folder: str) -> bool:
    """Is it in the folder, and not in a virtual environment that a student keeps there?"""
    return file.startswith(folder + os.sep) and "site-packages" not in file[len(folder) :]


def importing_file() -> str:
    """For a finder on sys.meta_path: the file whose import it is being asked about."""
    frame = sys._getframe(2)
    while frame.f_back and _is_importing(frame.f_globals.get("__name__"), frame.f_code.co_name):
        frame = frame.f_back
    return frame.f_code.co_filename


def _is_importing(module: object, function: str) -> bool:
    """Is this Python's import machinery, or the hook that labkit puts in a student's process?"""
    is_hook = str(module).startswith("autograder.") and function == "_import"
    return is_hook or str(module).startswith(("importlib", "_frozen_importlib"))
