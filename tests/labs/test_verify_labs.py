import pytest

from autograder.authoring.answers import known_answers
from autograder.model.lab import find_lab, lab_folders


@pytest.mark.parametrize("name", lab_folders())
def test_the_lab_is_proved(labkit, name):
    seeds, least_right, least_wrong = (3, 15, 30) if name == "frogs" else (2, 8, 20)
    labkit("verify", name, "--seeds", seeds)
    steps = [answer.wrong_step for answer in known_answers(find_lab(name))]
    assert steps.count(None) >= least_right
    assert len(steps) - steps.count(None) >= least_wrong
    assert set(steps) >= set(find_lab(name).step_names)
