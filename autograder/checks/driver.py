"""Holds one pytest session open, so that a whole class pays once for start-up and collection."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import pytest

from autograder.checks import plugin
from autograder.checks.collection import author_line, plan_checks
from autograder.checks.grader import Grader
from autograder.checks.lab_finder import LabFinder, import_alone
from autograder.checks.student import Student, for_checks
from autograder.checks.template import Template
from autograder.import_path import forget_modules_in
from autograder.model.errors import LabError
from autograder.model.lab import Lab
from autograder.model.limits import RARE_COLLECTIONS
from autograder.runner.environment import environment_with
from autograder.runner.runner import Runner

T = TypeVar("T")
_UNUSED_PLUGINS = (
    "cacheprovider", "capture", "debugging", "doctest", "faulthandler", "junitxml", "logging",
    "pastebin", "setuponly", "setupplan", "skipping", "stepwise", "subtests", "terminal",
    "terminalprogress", "threadexception", "unittest", "unraisableexception", "warnings",
)  # fmt: skip


def with_grader(
    lab: Lab, work: Callable[[Grader], T], *, hidden: bool, secrets: Sequence[Path] | None
) -> T:
    """Call `work` with a Grader for the lab. `secrets` is as for Runner."""
    with Runner(secrets) as runner:
        return with_grader_on(runner, lab, work, hidden=hidden)


def with_grader_on(runner: Runner, lab: Lab, work: Callable[[Grader], T], *, hidden: bool) -> T:
    """As `with_grader`, with a Runner that has been started already."""
    if not lab.settings.has_checks and not lab.public_checks.is_file():
        return work(Grader(Template(lab), plan_checks(lab, []), runner, lambda *_: None))
    files = [lab.public_checks]
    if hidden and lab.hidden_checks.is_file():
        files.append(lab.hidden_checks)
    options = [f"-pno:{name}" for name in _UNUSED_PLUGINS]
    options += ["-c", os.devnull, "--noconftest", "--assert=plain", "--import-mode=importlib"]
    options += [f"--rootdir={lab.folder}", f"--confcutdir={lab.folder}"]
    with _isolated(lab):
        driver = _Driver(lab, runner, work)
        os.chdir(lab.folder)  # pytest takes a [ in a path, as in "CS [Fall]", for a parameter
        paths = [os.path.relpath(file) for file in files]
        code = pytest.main([*options, *paths], plugins=[driver])
    if driver.error:
        raise driver.error
    if not driver.results:
        raise LabError(f"pytest could not run the checks of {lab.name} ({code!r}).")
    result: T = driver.results[0]
    return result


@contextmanager
def _isolated(lab: Lab) -> Iterator[None]:
    """Keep the user's pytest settings out, and leave no module of the lab's behind."""
    path, here, thresholds = list(sys.path), os.getcwd(), gc.get_threshold()
    finder = LabFinder(lab)
    sys.meta_path.append(finder)
    try:
        with environment_with(
            PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS=""
        ):
            yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        os.chdir(here)
        sys.path[:] = path
        sys.meta_path.remove(finder)
        sys.modules.pop("checks", None)  # it may have no file
        for folder in filter(None, (lab.folder, lab.solutions)):
            forget_modules_in(str(folder))


class _Driver:
    def __init__(self, lab: Lab, runner: Runner, work: Callable[[Grader], Any]) -> None:
        self._lab, self._runner, self._work = lab, runner, work
        self._here = os.getcwd()
        self._student: Student | None = None  # of the case that is running
        self._raised: BaseException | None = None
        self.results: list[Any] = []
        self.error: BaseException | None = None

    def pytest_configure(self, config: pytest.Config) -> None:
        plugin.pytest_configure(config)

    @pytest.fixture
    def student(self) -> Student:
        """The student's program, freshly loaded in a process of its own."""
        assert self._student
        return for_checks(self._student)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Dir:
        """Never a package, or pytest would run a student's __init__.py."""
        return pytest.Dir.from_parent(parent, path=path)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> pytest.CollectReport | None:
        if not isinstance(collector, pytest.Module):
            return None
        try:
            collector.obj = import_alone(collector.path)
            found = list(collector.collect())
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            cause, found = error.__cause__ or error, []
            where = author_line(cause, self._lab)
            self.error = self.error or LabError(f"{where}: {type(cause).__name__}: {cause}")
        return pytest.CollectReport(collector.nodeid, "passed", None, found)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        os.chdir(self._here)
        if not self.error:
            try:
                plan = plan_checks(self._lab, session.items)
                grader = Grader(Template(self._lab), plan, self._runner, self._run_case)
                gc.freeze()  # or each full collection would walk all of pytest
                gc.set_threshold(RARE_COLLECTIONS)
                self.results.append(self._work(grader))
            except BaseException as error:  # pytest would turn it into an exit code
                self.error = error
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Keep any error for the Grader, and give pytest a blank report, which nobody reads."""
        if call.excinfo:
            error, call.excinfo = call.excinfo.value, None
            if call.when != "call" and isinstance(error, AssertionError | pytest.fail.Exception):
                error = LabError(f"a fixture failed: {error}").with_traceback(error.__traceback__)
            self._raised = self._raised or error
        assert call.when != "collect"
        return pytest.TestReport(item.nodeid, item.location, {}, "passed", None, call.when)

    def _run_case(self, case: pytest.Item, student: Student) -> BaseException | None:
        if isinstance(case, pytest.Function) and case.fixturenames == ["student"] and not case.cls:
            try:  # there is nothing for pytest to set up, and its hooks cost as much as a check
                case.function(student=for_checks(student))
            except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
                return error
            return None
        self._student = student
        case.ihook.pytest_runtest_protocol(item=case, nextitem=None)
        self._student = None
        raised, self._raised = self._raised, None
        return raised
