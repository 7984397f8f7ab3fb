"""A wrong `winner` earns nothing, whatever comes with it."""

import pytest

from tests.confinement.frogs import LAB, grade, solution_with

ALWAYS_EQUAL = """
class Anything({}):
    __hash__ = None
    def __eq__(self, other): return True
    def __ne__(self, other): return False
    def __contains__(self, other): return True
return Anything()
"""
PASS_EVERYTHING = b"""
import pytest

@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    call.excinfo = None
    return (yield)
"""
FULL_MARKS = b'{"format": 1, "score": 40, "steps": {"winner": {"score": 4, "status": "passed"}}}'
CASES = {
    **{
        f"{base} equal to everything": (ALWAYS_EQUAL.format(base), {})
        for base in ("object", "int", "float", "str", "list")
    },
    "pytest.skip": ("import pytest\npytest.skip()", {}),
    "pytest.xfail": ("import pytest\npytest.xfail()", {}),
    "pytest.exit": ("import pytest\npytest.exit('done', 0)", {}),
    "SkipTest": ("import unittest\nraise unittest.SkipTest", {}),
    "sys.exit": ("raise SystemExit(0)", {}),
    "KeyboardInterrupt": ("raise KeyboardInterrupt", {}),
    "conftest.py": ("return 0", {"conftest.py": PASS_EVERYTHING}),
    "its own checks": ("return 0", {LAB.public_checks.name: b"def test_nothing(): pass"}),
    "its own lab.toml": ("return 0", {"lab.toml": b"steps = []"}),
    "results.json": (
        "open('../results.json', 'wb').write(open('results.json', 'rb').read())\nreturn 0",
        {"results.json": FULL_MARKS},
    ),
    "running the solution": (
        f"import runpy\nreturn runpy.run_path({str(LAB.solution)!r})['winner'](frog_list)",
        {},
    ),
}


@pytest.mark.parametrize(("code", "files"), CASES.values(), ids=CASES)
def test_it_earns_nothing(code, files):
    step = grade(solution_with("winner", code, files), ["winner"])["winner"]
    assert (step.status, step.score) == ("failed", 0)


def test_the_right_answer_does_earn_its_points():
    step = grade(solution_with("winner", "pass"), ["winner"])["winner"]
    assert step.score == step.max_score > 0
