"""A wrong list, string or dict is told by how it differs."""

import pytest

from autograder.checks.difference import difference
from tests.frogs import first_failure, grade, write_lab


@pytest.mark.parametrize(
    ("value", "right", "words"),
    [
        ([3, 2, 1], [1, 2, 3], "It is back to front."),
        ([1, 2, 3, 4], [1, 2, 3], "It is too long: it has 4 on its end."),
        ([0, 1, 2, 3], [1, 2, 3], "It is too long: it has 0 in front."),
        ([1, 2], [1, 2, 3], "It is too short: it lacks 3 at its end."),
        ([2, 1, 3], [1, 2, 3], "It has the right items in the wrong order."),
        ([1, 1, 3], [1, 2, 3], "It lacks 2. It has an extra 1."),
        (["1", "2", "3"], [1, 2, 3], "Its items are strings."),
        ("Cat", "cat", "Only the capitals differ."),
        ("c_t", "cat", "They differ at position 1."),
        (
            {"a": 1, "b": 2, "c": 0},
            {"a": 1, "b": 2, "c": 3},
            "The value of 'c' should be 3, not 0.",
        ),
        ((5, 8), (4, 8), ""),
        ([1, 2, 3], (1, 2, 3), ""),
    ],
)
def test_the_difference(value, right, words):
    assert difference(value, right) == words


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("return 0", "Too small"),
        ("return 1 / 0", "Divides by zero"),
        ("while 1: print(x)", "Endless"),
    ],
)
def test_a_fact_is_told_however_the_call_fails(tmp_path, source, kind):
    checks = """
@step("f")
def test_it(student):
    with explained("That is long.", kind="Too small"):
        expect(student.f("x" * 39)).to_equal(Described("above 0", lambda number: number > 0))
"""
    failure = first_failure(grade(f"def f(x):\n    {source}\n", lab=write_lab(tmp_path, checks)))
    assert failure.kind.startswith(kind)
    assert failure.call.endswith("That is long.")
    assert ("to be above 0, but it was 0" in failure.message) == (kind == "Too small")


def test_calls_in_the_wrong_order_or_with_swapped_arguments(tmp_path):
    checks = """
@step("f")
def test_it(student):
    first = student.replace("g", expects={"a": int, "b": str})
    second = student.replace("h")
    student.f(1)
    expect(first).to_be_called_before(second)
"""
    lab = write_lab(tmp_path, checks)
    others = "def g(a, b):\n    pass\ndef h():\n    pass\n"
    (lab.folder / "tiny.py").write_text("def f(x):\n    pass\n" + others)

    def told(body):
        return grade(f"def f(x): {body}\n{others}", lab=lab).failures

    assert not told("g(x, 'b'); h()")
    # A `def` that lacks a parameter is that step's mistake, and not its caller's.
    assert not grade("def f(x): g(x, 'b'); h()\n" + others.replace("a, b", "a"), lab=lab).failures
    assert "`h` after `g`" in told("h(); g(x, 'b')")[0].message
    assert "swapped. The order is `g(a, b)`" in told("g('b', x); h()")[0].hint
