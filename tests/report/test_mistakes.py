"""Mistakes are grouped by the case that failed, on real answers to snake."""

from autograder.checks.driver import with_grader
from autograder.model.grade import Student, grade_of
from autograder.model.lab import find_lab
from autograder.model.program import Program
from autograder.report.mistakes import commonest_mistakes

IS_CRASH = """
def is_crash(cell, snake, size):
    return not (0 <= cell[0] < size and 0 <= cell[1] < {wall}) or cell in {body}
"""


def test_one_heading_is_split_by_case_and_two_mistakes_count_twice():
    answers = {
        "tail": IS_CRASH.format(wall="size", body="snake"),
        "tail too": IS_CRASH.format(wall="size", body="snake[:]"),
        "wall": IS_CRASH.format(wall="size + 1", body="snake[:-1]"),
        "both": IS_CRASH.format(wall="size + 1", body="snake"),
        "head": IS_CRASH.format(wall="size", body="snake[:1]"),  # in the same check as the tail
    }

    def grade(grader):
        programs = [Program("snake.py", {"snake.py": code.encode()}) for code in answers.values()]
        return [grader.grade(program, only=["is_crash"], replay=False) for program in programs]

    results = with_grader(find_lab("snake"), grade, hidden=True, secrets=None)
    mistakes = commonest_mistakes(
        [(grade_of(Student(id), one), one) for id, one in zip(answers, results, strict=True)]
    )
    groups = [[grade.student.id for grade in mistake.students] for mistake in mistakes]
    assert groups == [["tail", "tail too", "both"], ["wall", "both"], ["head"]]
    assert "the tail is leaving" in mistakes[0].case.call
    assert mistakes[0].message == "I expected the result to be False, but it was True."
