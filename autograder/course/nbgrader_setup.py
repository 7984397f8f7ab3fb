"""What a course's nbgrader_config.py runs: it keeps nbgrader's notebook tools off the labs.

Notebook assignments in the same course are left to nbgrader.
"""

import os
import sys
import sysconfig
from pathlib import Path
from typing import Any

from autograder.course import nbgrader_commands, nbgrader_pages
from autograder.course.course import load_course
from autograder.course.nbgrader_export import FreshExport
from autograder.model.errors import LabkitError


def configure(config: Any, config_file: str) -> None:
    folder = Path(config_file).resolve().parent
    config.CourseDirectory.root = str(folder)
    config.ExchangeFactory.collect = nbgrader_commands.CollectByOwner
    config.ExchangeFactory.list = nbgrader_commands.ListAndKeepLabs
    config.ExchangeFactory.release_assignment = nbgrader_commands.ReleaseNotebooks
    config.ExchangeFactory.release_feedback = nbgrader_commands.ReleaseNotebookFeedback
    config.ExportApp.plugin_class = FreshExport
    # nbgrader has no settings for the rest, so these wrap some of its methods.
    nbgrader_commands.install()
    nbgrader_pages.install()
    # To make a new gradebook, nbgrader runs alembic by name.
    scripts, path = sysconfig.get_path("scripts"), os.get_exec_path()
    if scripts not in path:
        os.environ["PATH"] = os.pathsep.join([*path, scripts])
    try:
        course = load_course(folder)
    except LabkitError as error:  # raising it would make nbgrader drop the guards above
        print(error, file=sys.stderr)
        return
    config.CourseDirectory.course_id = course.id
    if course.exchange:
        config.Exchange.root = str(course.exchange.parent)
