"""Whether the terminal obeys the codes for colour and clearing, or would print them raw."""

import os
import sys

_VIRTUAL_TERMINAL_PROCESSING = 0x4


def obeys_escape_codes() -> bool:
    """On Windows this also switches them on, which the classic console needs."""
    try:
        # IDLE's shell says that it is a terminal, but has no descriptor and shows no colour.
        descriptor = sys.stdout.fileno()
        if not os.isatty(descriptor) or os.environ.get("TERM") == "dumb":
            return False
        return _switch_on(descriptor)
    except (AttributeError, ImportError, OSError):
        return False


def _switch_on(descriptor: int) -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        if not kernel.GetConsoleMode(console, ctypes.byref(mode)):
            return False
        return bool(kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING))
    return True
