"""Runs programs on real Tk or on the screen, and reports what they drew and printed.

    python -m tests.screen.worker real|screen

Each line of input is a job, and each line of output its result. A job runs in a fork of its own,
unless it is marked `shared`: opening a connection to X takes longer than most examples do.
"""

import json
import os
import random
import signal
import sys
import traceback


class Stop(BaseException):
    """Ends a run. Its argument is the status."""


def run(side, job):
    side.begin(job)
    os.chdir(job["folder"])
    sys.path[0] = job["folder"]
    random.seed(1)
    namespace = {"__name__": "__main__", **side.helpers()}
    try:
        exec(compile(job["source"], "program.py", "exec"), namespace)
        status = "finished"
    except Stop as stop:
        status = stop.args[0]
    except SystemExit:
        status = "finished"
    except Exception as error:
        status = f"{type(error).__name__}: {error}"
    return {"status": status, **side.finish()}


def serve(side):
    requests, replies = sys.stdin, sys.stdout

    def answer(job):
        print(json.dumps(run(side, job)), file=replies, flush=True)

    for line in requests:
        job = json.loads(line)
        if job.get("shared"):
            answer(job)
        elif child := os.fork():
            if code := os.waitpid(child, 0)[1]:
                print(json.dumps({"status": f"died with {code}"}), file=replies, flush=True)
        else:
            try:
                signal.alarm(60)
                answer(job)
                os._exit(0)
            except BaseException:
                traceback.print_exc(file=open(2, "w"))  # noqa: SIM115
                os._exit(1)


if __name__ == "__main__":
    from tests.screen import worker

    if sys.argv[1] == "real":
        from tests.screen.on_real_tk import Side
    else:
        from tests.screen.on_screen import Side
    worker.serve(Side())
