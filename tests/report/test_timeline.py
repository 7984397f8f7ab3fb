from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.model.recording import Click, Delete, Frame, Move, Put, Recording
from autograder.report.reel import MOST_FRAMES, make_reel
from autograder.report.seeking import scenes
from autograder.report.timeline import Timeline, telling_scene
from tests.report.samples import drawing, race, shuffle, square


def looks(scene):
    return [(one.title, one.closed, list(one.items.values())) for one in scene.windows.values()]


@given(st.integers(), st.sets(st.integers(0, 151), min_size=1, max_size=8))
def test_skipping_gives_the_same_scenes_as_playing(seed, moments):
    recording, moments = shuffle(seed), sorted(moments)
    skipped = [looks(scene) for scene in scenes(recording, moments)]
    assert skipped == [looks(recording.scene(moment)) for moment in moments]


def test_a_program_that_never_sleeps_takes_some_seconds_to_replay():
    shown_at = make_reel(race(sleep=0)).shown_at
    assert 3000 < shown_at[-1] < 10_000
    assert all(earlier < later for earlier, later in pairwise(shown_at))


def test_the_programs_pace_is_kept_but_long_waits_are_shortened():
    timeline = Timeline(Recording([Frame(0), Frame(0.25), Frame(0.5), Frame(600)]))
    assert list(timeline.shown_at.values()) == pytest.approx([0, 0.25, 0.5, 1.5])


def test_a_long_replay_begins_at_its_own_pace_and_then_hurries():
    reel = make_reel(Recording([Frame(frame / 10) for frame in range(20_000)]))
    assert reel.shown_at[:100] == reel.clock[:100] == list(range(0, 10_000, 100))
    assert reel.shown_at[-1] == 90_000


def test_thinning_keeps_the_wrong_frame_the_inputs_and_the_end():
    recording = drawing(square())
    for frame in range(10_000):
        recording.events += [Move(1, (1,), 1, 0), Frame(frame / 30)]
    recording.events.insert(777, Click(12, 1, 5, 5))
    assert {778, 12_345, len(recording.events)} <= set(Timeline(recording, 12_345).moments(50))
    reel = make_reel(recording, 12_345)
    assert len(reel.frames) <= MOST_FRAMES + 2
    moves = [change for frame in reel.frames[: reel.opening + 1] for change in frame]
    moved = sum(change.dx for change in moves if isinstance(change, Move))
    assert 10 + moved == recording.scene(12_345).windows[1].items[1].coords[0]


def test_the_telling_scene_is_the_last_before_the_program_cleared_up():
    recording = drawing(*map(square, range(10)))
    full = len(recording.events)
    assert telling_scene(recording)[0] == full
    recording.events += [Delete(1, (0,)), Frame(1)]
    assert telling_scene(recording)[0] == len(recording.events)
    for number in range(1, 10):
        recording.events += [Delete(1, (number,)), Frame(1)]
    recording.events.append(Put(1, square(99)))
    assert telling_scene(recording)[0] == full
