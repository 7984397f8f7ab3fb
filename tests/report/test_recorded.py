"""The files of `labkit record`, and pictures of drawings that no sane program makes."""

import io
import json
import struct
import zlib
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from autograder.model.errors import LabkitError
from autograder.model.grade import Student
from autograder.model.recording import Frame, Move, Picture, Put, Recording, SetWindow
from autograder.model.scene import Anchor, Font, Item, ItemType, Scene
from autograder.report import pictures
from autograder.report.raster import Painter
from autograder.report.recorded import Run, scene_json, write_exhibit, write_gallery, write_run
from tests.report.samples import (
    HOSTILE,
    SHOWN,
    SOURCE,
    drawing,
    failure,
    plot,
    png_bytes,
    race,
    square,
)

RED, WHITE, BLUE = (255, 0, 0), (255, 255, 255), (0, 0, 255)


def opened(data):
    return Image.open(io.BytesIO(data))


def frames_of(gif):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(opened(gif))]


def test_scene_json():
    recording = drawing(
        Item(1, "oval", (10.0, 10.0, 50.5, 50.0), fill="#008000", outline="#000000"),
        Item(2, "text", (100, 180), fill="#000000", text="Hi"),
        Item(3, "window", (9, 9), widget="entry", text="typed"),
    )
    items = [
        {"type": "oval", "coords": [10, 10, 50.5, 50], "fill": "#008000", "outline": "#000000"},
        {"type": "text", "coords": [100, 180], "fill": "#000000", "text": "Hi"},
        {"type": "window", "coords": [9, 9], "fill": None, "text": "typed"},
    ]
    window = {"title": "Demo", "width": 200, "height": 150, "background": "#ffffff", "items": items}
    expected = {"format": 1, "status": "waiting", "windows": [window]}
    assert json.dumps(json.loads(scene_json(recording.scene(), "waiting"))) == json.dumps(expected)


def test_a_run_has_a_picture_of_each_window_and_none_from_an_earlier_run(tmp_path):
    recording = drawing(square())
    recording.events.append(SetWindow(7, "Second", 30, 40, "#0000ff"))
    write_run(tmp_path, Run(title="a.py", status="finished", recording=recording))
    assert Image.open(tmp_path / "window-1.png").getpixel((15, 15)) == RED
    assert Image.open(tmp_path / "window-2.png").getcolors() == [(30 * 40, BLUE)]
    assert Image.open(tmp_path / "animation.gif").size == (200, 150)
    write_run(tmp_path, Run(title="a.py", status="error", recording=Recording()))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["replay.html", "scene.json"]


def test_a_long_animation_makes_a_short_gif_from_start_to_end():
    recording = drawing(square())
    for frame in range(10_000):
        recording.events += [Move(1, (1,), 0.015, 0), Frame(frame / 30)]
    gif = pictures.gif(recording)
    first, *middle, last = frames_of(gif)
    assert 50 < len(middle) <= pictures.GIF_FRAMES
    assert (first.getpixel((20, 20)), first.getpixel((170, 20))) == (RED, WHITE)
    assert (last.getpixel((20, 20)), last.getpixel((170, 20))) == (WHITE, RED)
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(opened(gif))) < 25_000


def test_a_gifs_background_keeps_its_exact_colour():
    recording = race(3)
    corners = {frame.getpixel((0, 0)) for frame in frames_of(pictures.gif(recording, frames=6))}
    assert corners == {(0xD7, 0xF0, 0xC8)}


def test_a_pixel_that_does_not_change_is_the_same_in_every_frame_of_a_gif():
    shades = [Item(n, "oval", (n, 80, n + 30, 120), fill=f"#{n:02x}4080") for n in range(2, 170)]
    recording = drawing(*shades)
    recording.events.append(Frame(0))
    for n in range(1, 9):
        patch = Item(200 + n, "oval", (10, 10, 60, 60), fill=f"#{n * 20:02x}4383")
        recording.events += [Put(1, patch), Frame(n)]
    frames = frames_of(pictures.gif(recording))[-8:]
    assert len({frame.crop((0, 70, 200, 150)).tobytes() for frame in frames}) == 1
    assert len({frame.getpixel((35, 35)) for frame in frames}) == 8


def test_a_point_is_painted_as_any_other_rectangle():
    corners = [(0, 0), (7.5, 9.4), (199, 149), (-1, 30)]
    points = [
        Item(n, "rectangle", (x, y, x + 1, y + 1), outline="#ff0000")
        for n, (x, y) in enumerate(corners)
    ]
    crowd = [Item(n, "line", (0, 0, 1, 1), hidden=True) for n in range(9, 2100)]
    few, many = (opened(pictures.png(drawing(*points, *more).scene())) for more in ([], crowd))
    assert few.tobytes() == many.tobytes()
    assert many.getpixel((9, 10)) == RED


def test_a_gif_that_would_be_too_large_loses_frames_but_not_its_last(monkeypatch):
    monkeypatch.setattr(pictures, "GIF_BYTES", 600)
    gif = pictures.gif(plot(50))
    assert len(gif) <= 600
    assert sorted(frames_of(gif)[-1].getcolors()) == [(1250, BLUE), (1250, RED)]


def test_layers_kept_from_the_frame_before_never_show_stale_items():
    scene, painter = plot(60).scene(), Painter(1e6)
    window = scene.windows[1]
    assert painter.paint(window, {}).getpixel((0, 5)) == RED
    del window.items[5]
    assert painter.paint(window, {}).getpixel((0, 5)) == WHITE


def test_no_window_is_a_message():
    with pytest.raises(LabkitError, match="no such window"):
        pictures.png(Scene())


def test_a_huge_window_is_scaled_down():
    scene = drawing(square(side=16_000), width=32767, height=32767).scene()
    image = opened(pictures.png(scene))
    assert image.size == (2000, 2000)
    assert (image.getpixel((900, 900)), image.getpixel((1100, 1100))) == (RED, WHITE)


def test_a_drawing_too_slow_to_finish_says_so():
    scene = drawing(*(square(number, side=150) for number in range(1000))).scene()
    assert Painter(1e6).paint(scene.windows[1], {}).getpixel((199, 0)) == WHITE
    assert Painter(1e3).paint(scene.windows[1], {}).getpixel((199, 0)) != WHITE


def claiming(width, height):
    png = png_bytes()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    "png",
    [b"", b"<svg onload=alert(1)>", png_bytes()[:45], claiming(50_000, 50_000), claiming(0, 9)],
    ids=["empty", "not a PNG", "cut short", "too large", "no width"],
)
def test_a_bad_picture_is_left_out(png):
    recording = drawing(Item(1, "image", (50, 50), image="a", size=(8, 8)))
    scene = Recording([*recording.events, Picture("a", png)]).scene()
    assert opened(pictures.png(scene)).getcolors() == [(200 * 150, WHITE)]
    # A browser may try a damaged PNG of a sane size, but must be handed nothing else.
    assert ("<image" in pictures.svg(scene)) == (png[:33] == png_bytes()[:33])


NUMBERS = st.floats(-300, 300) | st.floats(allow_nan=False, allow_infinity=False)
ITEMS = st.builds(
    Item,
    id=st.just(1),
    type=st.from_type(ItemType),
    coords=st.tuples(*[NUMBERS] * 4) | st.tuples(*[NUMBERS] * 8),
    **dict.fromkeys(["fill", "outline"], st.sampled_from(["#ff0000", None])),
    **dict.fromkeys(["width", "wrap", "start", "extent"], NUMBERS),
    text=st.text(max_size=20) | st.just(HOSTILE),
    font=st.builds(Font, st.just(HOSTILE), st.integers()),
    anchor=st.from_type(Anchor),
    arrow=st.sampled_from(["both", "none"]),
    dash=st.lists(st.integers(), max_size=3).map(tuple),
    smooth=st.booleans(),
    widget=st.sampled_from(["entry", "button"]),
    size=st.tuples(NUMBERS, NUMBERS),
)


@settings(max_examples=150)
@given(ITEMS, NUMBERS, st.sampled_from([0, 60]))
def test_any_item_can_be_drawn(item, shift, side):
    recording = drawing(item, width=side, height=side)
    recording.events += [Move(1, (1,), shift, shift), Picture("", png_bytes())]
    scene = recording.scene()
    assert Painter(20_000).paint(scene.windows[1], scene.pictures).width == max(1, side)
    tags = {element.tag.split("}")[1] for element in ElementTree.XML(pictures.svg(scene)).iter()}
    assert tags <= {"svg", "rect", "path", "ellipse", "text"}
    assert json.loads(scene_json(scene, "limit"))["windows"][0]["items"][0]["type"] == item.type


def test_the_gallery_leafs_through_pictures_replays_code_and_errors(visit, tmp_path):
    good = Run(title="a.py", status="finished", recording=drawing(square()), sources={"a": SOURCE})
    bad = Run(title="b.py", status="error", recording=Recording(), error=failure(message=HOSTILE))
    exhibits = [
        write_exhibit(tmp_path, bad, Student("s10", "z" + HOSTILE)),
        write_exhibit(tmp_path, good, Student("s9"), ["late"]),
    ]
    page = visit(write_gallery(tmp_path, "Drawings", exhibits, ["I clicked for everyone."]))
    assert page.locator(".gallery span").all_text_contents() == ["s9", f"z{SHOWN} s10"]
    assert page.text_content(".gallery em") == "late"
    assert page.text_content(".gallery .message") == SHOWN
    assert "I clicked for everyone." in page.inner_text("main")
    expect(page.locator(".gallery img")).to_have_js_property("naturalWidth", 200)
    page.click(".gallery img")
    inside = page.frame_locator("iframe")
    expect(inside.locator(".code")).to_contain_text("frog.move(0, 3)")
    expect(inside.locator(".window")).to_be_visible()
    inside.locator(".window").click()
    page.keyboard.press("ArrowRight")
    expect(inside.locator("#problem .message")).to_have_text(SHOWN)
    page.keyboard.press("ArrowLeft")
    inside.locator(".code").click()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
