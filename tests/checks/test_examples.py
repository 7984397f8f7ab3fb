"""Every public name of the check library shows how it is used."""

import inspect
import re
import textwrap

import pytest

from autograder import checks


def examples(thing):
    """The code under "Example:", or in the words "as in `code`"."""
    doc = inspect.cleandoc(thing.__doc__ or "")
    blocks = re.findall(r"(?m)^(?:Example:)?\n((?: {4}.*\n?)+)", doc)
    return [textwrap.dedent(block) for block in blocks] + re.findall(r"as in\s`(.+?)`", doc)


@pytest.mark.parametrize("name", checks.__all__)
def test_every_exported_name_has_an_example(name):
    found = examples(getattr(checks, name))
    assert found
