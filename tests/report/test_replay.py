"""The player, driven in Chromium as a reader would drive it."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from autograder.model.recording import (
    Close,
    Frame,
    Move,
    Picture,
    Printed,
    Put,
    Recording,
    SetWindow,
)
from autograder.model.scene import Item
from autograder.report import reel
from autograder.report.pages import replay_page
from autograder.report.timeline import Timeline
from tests.report.samples import SOURCE, drawing, plot, png_bytes, race, shuffle, square

SQUARES_AT = """frames => frames.map(frame => {
  const slider = document.querySelector("input[type=range]");
  slider.value = frame;
  slider.dispatchEvent(new Event("input"));
  return [...document.querySelectorAll(".items")].map(window => [...window.children].map(node => {
    const { x, y } = node.getBBox(), { e, f } = node.transform.baseVal[0].matrix;
    return [node.firstChild.getAttribute("fill"), x + e, y + f];
  }));
})"""


def colour_at(page, x, y):
    shot = Image.open(io.BytesIO(page.locator(".window svg").screenshot()))
    return shot.convert("RGB").getpixel((x, y))


@pytest.mark.parametrize("most_events", [10_000, 0], ids=["every event", "net changes"])
def test_scrubbing_either_way_shows_what_the_program_showed(visit, monkeypatch, most_events):
    monkeypatch.setattr(reel, "MOST_EVENTS", most_events)
    recording = shuffle(seed=7, length=600)
    moments = list(Timeline(recording).clock)
    frames = [*range(len(moments)), *range(len(moments))[::-3]]
    expected = [
        [[[one.fill, *one.coords[:2]] for one in window.items.values()] for window in windows]
        for windows in (recording.scene(moments[frame]).windows.values() for frame in frames)
    ]
    assert visit(replay_page(recording, "Demo")).evaluate(SQUARES_AT, frames) == expected


def test_play_pause_and_step(visit):
    page = visit(replay_page(race(), "Demo"))
    slider = page.get_by_role("slider")
    last = int(slider.input_value())
    page.clock.install(time=0)
    page.clock.pause_at(100)
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(3000)
    page.get_by_role("button", name="Pause").click()
    paused = int(slider.input_value())
    assert 0 < paused < last
    page.clock.run_for(1000)
    assert int(slider.input_value()) == paused
    page.get_by_label("Next frame").click()
    assert int(slider.input_value()) == paused + 1
    page.get_by_label("Previous frame").click()
    assert int(slider.input_value()) == paused
    page.get_by_label("Speed").select_option("4")
    slider.press(" ")
    page.clock.run_for(3000)
    assert int(slider.input_value()) == last
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_the_terminal_and_the_inputs_keep_step_with_the_keyboard(visit):
    page = visit(replay_page(race(), "Demo", {"demo.py": SOURCE}))
    slider, terminal = page.get_by_role("slider"), page.locator(".terminal")
    assert terminal.inner_text() == "Which frog? 3\nCongratulations!\n"
    assert page.locator(".inputs .key").text_content() == "key q"
    slider.press("Home")
    assert terminal.inner_text() == ""
    assert page.locator(".inputs *").count() == 0
    ticks = page.locator(".ticks i")
    titles = ticks.evaluate_all("ticks => ticks.map(tick => tick.title)")
    assert titles == ["typed “3”", "click at (300, 200)", "key q"]
    ticks.nth(1).click()
    assert terminal.inner_text() == "Which frog? 3\n"
    assert "translate(300 200)" in page.locator(".inputs .click").get_attribute("transform")
    slider.press("ArrowRight")
    assert page.locator(".cause").text_content() == "line 5: frog.move(0, 3)  # hop"


def test_windows_that_close_together_are_all_shown_first(visit):
    recording = drawing(square(), title="First")
    recording.events += [SetWindow(2, "Second", 99, 99, "#ffffff"), Frame(1)]
    recording.events += [Close(1), Frame(1), Close(2), Frame(1)]
    page = visit(replay_page(recording, "Demo"))
    for part in (".player", ".glance"):
        assert page.locator(f"{part} .bar").all_inner_texts() == ["First", "Second"]


def test_windows_come_and_go(visit):
    recording = drawing(square(), title="First")
    recording.events += [SetWindow(2, "Second", 99, 99, "#ffffff"), Frame(1)]
    recording.events += [Close(1), Frame(2), Close(2)]
    page = visit(replay_page(recording, "Demo"))
    seen = []
    for frame in range(4):
        page.get_by_role("slider").fill(str(frame))
        seen.append(page.locator(".player .bar").all_inner_texts())
    assert seen == [["First"], ["First", "Second"], ["Second"], ["Second"]]
    assert page.locator(".window.closed").count() == 1


def test_an_image_follows_its_pixels(visit):
    recording = drawing(Item(1, "image", (50, 50), image="a\"'\0", size=(8, 8)))
    for time, colour in enumerate(["#00ff00", "#0000ff"], start=1):
        recording.events += [Picture("a\"'\0", png_bytes(colour=colour)), Frame(time)]
    page = visit(replay_page(recording, "Demo"))
    assert colour_at(page, 50, 50) == (0, 0, 255)
    page.get_by_label("Previous frame").click()
    assert colour_at(page, 50, 50) == (0, 255, 0)


def test_a_plot_of_250_000_pixels_is_a_small_page_that_scrubs(visit):
    html = replay_page(plot(500), "Plot")
    assert len(html) < 200_000
    page = visit(html)
    assert (colour_at(page, 50, 9), colour_at(page, 450, 9)) == ((255, 0, 0), (0, 0, 255))
    page.get_by_role("slider").fill("12")
    assert (colour_at(page, 50, 9), colour_at(page, 450, 9)) == ((255, 0, 0), (255, 255, 255))


def test_an_animation_of_10_000_frames_is_a_small_page_that_ends_right(visit):
    recording = drawing(square())
    for frame in range(10_000):
        recording.events += [Move(1, (1,), 0.01, 0.005), Frame(frame / 30)]
    html = replay_page(recording, "Long")
    assert len(html) < 200_000
    assert visit(html).evaluate(SQUARES_AT, [10_000]) == [[[["#ff0000", 110, 60]]]]


def test_a_flood_of_output_keeps_its_beginning_and_its_end(visit):
    recording = Recording([Printed(0, f"line {number}\n") for number in range(100_000)])
    text = visit(replay_page(recording, "Flood")).locator(".terminal").inner_text()
    assert text.startswith("line 0\nline 1\n")
    assert text.endswith("line 99998\nline 99999\n")
    assert f"[{len(recording.dialogue()) - 60_000:,} characters left out]" in text


def test_changes_to_a_window_that_was_never_opened_are_ignored(visit):
    recording = drawing(square())
    recording.events += [Put(9, square()), Close(9), Frame(-5), Frame(1e300)]
    assert visit(replay_page(recording, "Demo")).locator(".items > g").count() == 1
