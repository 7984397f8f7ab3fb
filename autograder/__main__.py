import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, and a student's random.py may be there.
    if os.path.realpath(sys.path[0]) == os.path.realpath(os.curdir):
        del sys.path[0]
    from autograder.cli import main

    main(prog_name="labkit")
