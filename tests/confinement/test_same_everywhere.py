"""The cage changes neither a score nor a word of the feedback."""

GRADE = """
import sys
from autograder.checks.driver import with_grader
from tests.confinement.frogs import LAB, solution_with

program = solution_with("winner", "import helper", {"helper.py": b"\\n1 / 0"})
secrets = None if sys.argv[1] == "unconfined" else []
result = with_grader(LAB, lambda grader: grader.grade(program), hidden=True, secrets=secrets)
print(result.score, [(f.file, f.line, f.message) for s in result.steps for f in s.failures])
print(result.replay)
"""


def test_each_cage_gives_the_result_that_the_student_saw(python_on, pytestconfig):
    def result(machine, how):
        return python_on(machine, "-c", GRADE, how, cwd=pytestconfig.rootpath).communicate()[0]

    unconfined = result("as-is", "unconfined")
    assert "('helper.py', 2, " in unconfined
    assert result("ordinary-user", "confined") == unconfined
    assert result("no-landlock", "confined") == unconfined
