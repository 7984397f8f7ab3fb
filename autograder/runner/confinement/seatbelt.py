"""The cage on macOS: the system sandbox, through nono."""

import os
import sys
from pathlib import Path

import nono_py as nono

from autograder.runner.confinement.libraries import Libraries

SYSTEM_FILES = (
    "/usr/lib", "/System/Library", "/System/Volumes/Preboot/Cryptexes", "/dev/urandom",
    "/private/var/db/timezone", "/usr/share/zoneinfo", "/usr/share/locale",
    # Homebrew's Python links to libraries that are packages of their own.
    "/opt/homebrew/Cellar", "/opt/homebrew/opt", "/usr/local/Cellar", "/usr/local/opt",
)  # fmt: skip

# nono's profile is made for running whole tools, and allows all of these. Later rules win.
RULES = (
    "(deny process-fork)",
    "(deny process-exec*)",
    "(deny mach-lookup)",
    "(deny mach-per-user-lookup)",
    "(deny mach-task-name)",
    "(deny ipc-posix-shm-read-data ipc-posix-shm-write-data ipc-posix-shm-write-create)",
    "(deny pseudo-tty)",
    "(deny system-fsctl)",
    "(deny file-link)",
    "(deny file-write-create (vnode-type SYMLINK))",
    "(deny file-write-flags)",
    # kern.procargs2 would give away the environment of the instructor's other processes.
    "(deny sysctl-read)",
    '(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os")'
    ' (sysctl-name "kern.hostname") (sysctl-name "kern.version") (sysctl-name "kern.usrstack64"))',
    # As on Linux. Python follows links and looks at parent folders on its way to a library.
    "(allow file-read-metadata)",
)


class SeatbeltCage:
    name = "the macOS sandbox"

    def __init__(self, scratch: Path, libraries: Libraries) -> None:
        self._allowed = allowed = nono.CapabilitySet()
        wanted = [*libraries.imports, Path(sys.base_prefix, "lib"), *map(Path, SYSTEM_FILES)]
        readable = {path.resolve() for path in wanted if path.exists()} - libraries.secrets
        for path in readable:
            allow = allowed.allow_path if path.is_dir() else allowed.allow_file
            allow(str(path), nono.AccessMode.READ)
        allowed.allow_path(str(scratch), nono.AccessMode.READ_WRITE)
        allowed.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
        allowed.block_network()
        for rule in RULES:
            allowed.platform_rule(rule)
        # Parents sort before their children, so the innermost secret or library decides.
        for path in sorted({*readable, *libraries.secrets, scratch}):
            verdict = "deny" if path in libraries.secrets else "allow"
            quoted = str(path).replace("\\", "\\\\").replace('"', '\\"')
            allowed.platform_rule(f'({verdict} file-read-data (subpath "{quoted}"))')

    def hand_over(self) -> None:
        """The child is the same user, so scratch is already its own."""

    def enter(self) -> None:
        nono.apply(self._allowed)
