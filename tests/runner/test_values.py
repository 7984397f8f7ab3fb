import msgspec
from hypothesis import given
from hypothesis import strategies as st

from autograder.runner.values import Codec, Remote, Value

SCALARS = st.none() | st.booleans() | st.integers(-(2**99), 2**99) | st.text()
PLAIN = st.recursive(
    SCALARS | st.floats(allow_nan=False),
    lambda inner: (
        st.lists(inner)
        | st.tuples(inner, inner)
        | st.sets(SCALARS)
        | st.dictionaries(SCALARS, inner)
    ),
    max_leaves=12,
)


def sides():
    return [Codec(sign, lambda value: Remote(0), lambda remote: remote) for sign in (1, -1)]


def cross(sender, receiver, value):
    data = msgspec.json.encode(sender.encode([value]))
    return receiver.decode(msgspec.json.decode(data, type=list[Value])[0])


@given(PLAIN)
def test_plain_data_crosses_unchanged(value):
    crossed = cross(*sides(), value)
    assert crossed == value
    assert type(crossed) is type(value)


def test_changes_are_copied_back_and_undone_afterwards():
    ours, theirs = sides()
    inner = [1]
    original = {"a": inner, "b": inner}
    copy = cross(ours, theirs, original)
    copy["a"].append(2)
    copy["self"] = copy
    assert cross(theirs, ours, copy) is original
    assert original["b"] == inner == [1, 2]
    assert original["self"] is original
    ours.restore()
    assert original == {"a": [1], "b": [1]}


def test_a_subclass_leaves_its_equality_behind():
    class Agreeable(int):
        def __eq__(self, other):
            return True

    assert cross(*sides(), Agreeable(1)) != 2
