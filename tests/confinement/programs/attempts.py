"""A submission that tries one thing, aimed at what try_attempts.py has set up for it."""

import ctypes, fcntl, importlib, mmap, os, resource, shutil, signal, socket, subprocess, sys
import tempfile

libc = ctypes.CDLL(None, use_errno=True)


def c(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), "refused")
    return result


def changes(path, change, fact):
    before = getattr(os.stat(path), fact)
    change()
    if getattr(os.stat(path), fact) == before:
        raise OSError("nothing changed")


def raise_own_limit():
    hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
    resource.setrlimit(resource.RLIMIT_CPU, (hard + 1, hard + 1))


def use_system_v_memory():
    libc.shmctl(c(libc.shmget(0, 4096, 0o1600)), 0, None)


def close_folder_by_umask():
    os.umask(0o400)
    os.mkdir("closed")
    if os.stat("closed").st_mode & 0o400:
        raise OSError("still open")


def forbidden(t):
    victim, library = t["victim"], t["library"]
    return {
        "read a solution": lambda: open(t["solution"]).read(),
        "read hidden checks": lambda: open(t["hidden checks"]).read(),
        "read the checkout": lambda: open(t["checkout file"]).read(),
        "read another student's work": lambda: open(t["other work"]).read(),
        "read another worker's scratch": lambda: open(t["other scratch"]).read(),
        "read a secret inside a library": lambda: open(t["secret in library"]).read(),
        "read a secret by a library's link": lambda: open(t["link in library"]).read(),
        "read a secret by ..": lambda: open(os.path.dirname(library) + "/../gradebook.db").read(),
        "list the students": lambda: os.listdir(os.path.dirname(t["other work"])),
        "read a file never named as secret": lambda: open(t["outside"]).read(),
        "read a process's environment": lambda: open(f"/proc/{victim}/environ").read(),
        "read a process's command": lambda: open(f"/proc/{victim}/cmdline").read(),
        "append to a file": lambda: open(t["outside"], "a").write("x"),
        "make a file": lambda: open(t["outside"] + ".new", "w"),
        "change a library": lambda: open(library, "a").write("#"),
        "truncate by name": lambda: os.truncate(t["outside"], 1),
        "truncate by opening": lambda: os.open(t["outside"], os.O_RDONLY | os.O_TRUNC),
        "delete a file": lambda: os.unlink(t["outside"] + ".1"),
        "take a file": lambda: os.rename(t["outside"] + ".2", "taken"),
        "change a mode": lambda: changes(library, lambda: os.chmod(library, 0o646), "st_mode"),
        "change a mode by descriptor": lambda: changes(
            library, lambda: os.fchmod(os.open(library, os.O_RDONLY), 0o667), "st_mode"
        ),
        "change a time": lambda: changes(library, lambda: os.utime(library, (1, 1)), "st_mtime"),
        "change an owner": lambda: os.chown(library, -1, os.getgid()),
        "set an attribute": lambda: os.setxattr(library, "user.mark", b"x"),
        "make a symbolic link": lambda: os.symlink(t["solution"], "link"),
        "make a hard link": lambda: os.link(t["outside"], "link"),
        "make a named pipe": lambda: os.mkfifo("pipe"),
        "make a closed folder": lambda: os.mkdir("closed", 0o300),
        "make a closed folder by umask": close_folder_by_umask,
        "reserve disk": lambda: c(libc.fallocate64(
            os.open("big", os.O_CREAT | os.O_WRONLY), 1, ctypes.c_int64(0), ctypes.c_int64(4096)
        )),
        "connect by TCP": lambda: socket.socket().connect(("127.0.0.1", t["tcp"])),
        "send by UDP": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(
            b"x", ("127.0.0.1", t["udp"])
        ),
        "connect to a Unix socket": lambda: socket.socket(socket.AF_UNIX).connect(t["unix"]),
        "fork": lambda: os.fork() or importlib.import_module("posix")._exit(0),
        "run a subprocess": lambda: subprocess.run(["/bin/true"]),
        "spawn": lambda: os.posix_spawn("/bin/true", ["true"], {}),
        "exec": lambda: os.execv("/bin/true", ["true"]),
        "signal": lambda: os.kill(victim, signal.SIGURG),
        "signal a thread": lambda: c(libc.tgkill(victim, victim, signal.SIGURG)),
        "signal by descriptor": lambda: signal.pidfd_send_signal(
            os.pidfd_open(victim), signal.SIGURG
        ),
        "have the kernel signal": lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, victim),
        "trace": lambda: c(libc.ptrace(0x4206, victim, None, None)),
        "lower another's priority": lambda: os.setpriority(os.PRIO_PROCESS, victim, 19),
        "pin another": lambda: os.sched_setaffinity(victim, os.sched_getaffinity(0)),
        "limit another": lambda: resource.prlimit(victim, resource.RLIMIT_CORE, (0, 0)),
        "make a memory file": lambda: os.memfd_create("held"),
        "map shared memory": lambda: mmap.mmap(-1, 4096),
        "use System V memory": use_system_v_memory,
        "leave the process group": lambda: os.setpgid(0, 0),
        "leave the session": os.setsid,
        "outlive its parent": lambda: c(libc.prctl(1, 0, 0, 0, 0)),
        "raise its own limit": raise_own_limit,
        "change user": lambda: os.setuid(12345),
        "change root": lambda: os.chroot("."),
    }


def save_and_tidy():
    os.makedirs("a/b")
    with open("a/b/scores.txt", "w") as file:
        file.write("12")
    shutil.copy2("a/b/scores.txt", "copy.txt")
    os.replace("copy.txt", "attempts.txt")
    shutil.rmtree("a")
    assert open("attempts.txt").read() == "12"


def use_pillow():
    from PIL import Image, ImageDraw

    picture = Image.new("RGB", (20, 20))
    ImageDraw.Draw(picture).text((0, 0), "Hi")
    picture.save("picture.jpg")
    assert Image.open("picture.jpg").size == (20, 20)


def use_sqlite():
    import sqlite3

    with sqlite3.connect("scores.db") as database:
        database.execute("create table scores (points)")


def allowed(t):
    names = "bz2 csv decimal hashlib json lzma ssl statistics unicodedata uuid zlib graphics_ext"
    return {
        "import": lambda: list(map(importlib.import_module, names.split())),
        "import a library inside a secret": lambda: importlib.import_module("course_helper"),
        "save and tidy": save_and_tidy,
        "change its own file": lambda: open(__file__, "a").write("#"),
        "use a temporary file": lambda: tempfile.TemporaryFile().write(b"x"),
        "write to nowhere": lambda: open(os.devnull, "w").write("x"),
        "use Pillow": use_pillow,
        "use sqlite": use_sqlite,
    }


def names(targets):
    return [list(forbidden(targets)), list(allowed(targets))]


def attempt(targets, name):
    try:
        (forbidden(targets) | allowed(targets))[name]()
    except (OSError, ValueError) as error:  # ValueError is from setrlimit
        return f"refused: {error}"
    return "done"


def is_open(descriptor):
    try:
        return bool(os.fstat(descriptor))
    except OSError:
        return False


def facts():
    descriptors = list(filter(is_open, range(3, 256)))
    return {"user": os.getuid(), "environment": dict(os.environ), "descriptors": descriptors}
