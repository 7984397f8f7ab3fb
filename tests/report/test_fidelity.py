"""The PNG, the SVG and the replay, against a screenshot of real Tk.

Each case has a cell of its own, so that a fault in one is not lost among the rest.
"""

import io
import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter

from autograder.model.recording import Frame, Picture
from autograder.model.scene import Font, Item
from autograder.report import pages, pictures
from tests.report.samples import drawing

WIDE, HIGH, COLUMNS = 130, 100, 8
RED, BLUE, BLACK, GOLD = "#ff0000", "#0000ff", "#000000", "#ffcc00"
SHADE, STRAY_PIXELS, TEXT_PIXELS, TEXT_INK = 128, 4, 3, 0.25
BOX, ZIGZAG = (20, 15, 110, 85), (15, 80, 40, 15, 75, 80, 115, 20)
STAR = (65, 8, 92, 90, 22, 38, 108, 38, 38, 90)


def item(kind, coords, **options):
    return Item(0, kind, coords, **options)


def text(words="Hello", font=("helvetica", 12), **options):
    return [item("text", (65, 50), fill=BLACK, text=words, font=Font(*font), **options)]


def arc(style, start, extent):
    options = {"style": style, "start": start, "extent": extent, "width": 3}
    return [item("arc", BOX, fill=GOLD, outline=BLUE, **options)]


SHAPES = {
    "rectangle": [item("rectangle", BOX, fill=GOLD, outline=BLACK)],
    "wide outline": [item("rectangle", BOX, outline=BLUE, width=10)],
    "no outline": [item("rectangle", (20.4, 15.6, 110.5, 85.2), fill=RED)],
    "oval": [item("oval", BOX, fill=GOLD, outline=BLACK)],
    "ring": [item("oval", BOX, outline=RED, width=9)],
    "line": [item("line", BOX, fill=BLACK)],
    "wide line": [item("line", ZIGZAG, fill=BLUE, width=12)],
    "arrow last": [item("line", BOX, fill=BLACK, arrow="last")],
    "arrow first": [item("line", (20, 50, 110, 50), fill=RED, arrow="first", width=3)],
    "arrow both": [item("line", ZIGZAG, fill=BLUE, arrow="both", width=6)],
    "dashes": [item("line", (10, 50, 120, 50), fill=BLACK, dash=(12, 8), width=3)],
    "smooth line": [item("line", ZIGZAG, fill=BLACK, smooth=True, width=2)],
    "star": [item("polygon", STAR, fill=RED, outline=BLACK)],
    "wide polygon": [item("polygon", STAR[:6], fill=GOLD, outline=BLUE, width=8)],
    "smooth polygon": [item("polygon", STAR[:8], fill=BLUE, smooth=True)],
    "pieslice": arc("pieslice", 30, 250),
    "chord": arc("chord", 200, -150),
    "arc": arc("arc", 90, 200),
    "stacking": [
        item("oval", (10, 10, 80, 80), fill=RED),
        item("rectangle", (40, 30, 120, 70), fill=BLUE),
        item("polygon", (60, 5, 90, 95, 30, 95), fill=GOLD),
    ],
    "pixels": [
        item("line", (x, y, x + 1, y), fill=RED) for x in range(9, 29) for y in range(9, 19)
    ],
    "points": [item("rectangle", (x, 50, x + 1, 51), outline=BLACK) for x in range(10, 120, 9)],
    "image": [item("rectangle", BOX, fill=GOLD), item("image", (65, 50), image="s", size=(41, 30))],
    "image corner": [item("image", (65, 50), image="s", size=(41, 30), anchor="se")],
}
ANCHORS = ["center", "n", "ne", "e", "se", "s", "sw", "w", "nw"]
TEXTS = {
    **{f"anchor {anchor}": text(anchor=anchor) for anchor in ANCHORS},
    **{f"size {size}": text(font=("helvetica", size)) for size in (8, 18, 36, -20)},
    **{family: text(font=(family, 20)) for family in ("arial", "courier new")},
    "bold": text(font=("arial", 24, True)),
    "italic": text(font=("times new roman", 24, False, True)),
    "spaces": text("a     b     "),
    **{
        f"lines {justify}": text("One\nlonger line\nend", justify=justify)
        for justify in ("left", "center", "right")
    },
    "wrapped": text("Some words that need three lines", wrap=100),
    "text box": [item("window", (65, 50), fill="#ffffff", outline=BLACK, widget="entry",
                      text="Typed", font=Font())],
}  # fmt: skip
CASES = SHAPES | TEXTS
SIZE = {"width": WIDE * COLUMNS, "height": HIGH * (len(CASES) // COLUMNS + 1)}


def corner(name):
    row, column = divmod(list(CASES).index(name), COLUMNS)
    return column * WIDE, row * HIGH


def cell(image, name):
    left, top = corner(name)
    return image.convert("RGB").crop((left, top, left + WIDE, top + HIGH))


def laid_out(cases):
    parts = [(corner(name), part) for name, parts in cases.items() for part in parts]
    return [
        replace(
            part, id=number, coords=tuple(v + shift[at % 2] for at, v in enumerate(part.coords))
        )
        for number, (shift, part) in enumerate(parts, start=1)
    ]


def sprite():
    image = Image.new("RGBA", (41, 30), BLUE)
    image.paste(RED, (0, 0, 15, 10))
    image.paste((0, 0, 0, 0), (20, 15, 41, 30))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def recording_of(items):
    recording = drawing(*items, **SIZE)
    recording.events += [Picture("s", sprite()), Frame(1)]
    return recording


@pytest.fixture(scope="module")
def real(display, tmp_path_factory):
    """The screenshot, and the items with their text boxes at the size that Tk gave them."""
    items, shot = laid_out(CASES), tmp_path_factory.mktemp("tk") / "real.png"
    sheet = msgspec.json.encode({"items": items, "sprite": sprite(), **SIZE})
    command = [sys.executable, Path(__file__).with_name("real_tk.py"), shot]
    sizes = json.loads(subprocess.check_output(command, input=sheet, env=display, timeout=60))
    sized = [replace(one, size=tuple(sizes.get(str(one.id), one.size))) for one in items]
    return Image.open(shot), recording_of(sized)


@pytest.fixture(scope="module", params=["png", "svg", "replay"])
def ours(request, real, tmp_path_factory):
    recording = real[1]
    if request.param == "png":
        return Image.open(io.BytesIO(pictures.png(recording.scene())))
    page = request.getfixturevalue("browser").new_page(viewport={"width": 1200, "height": 1000})
    if request.param == "svg":
        page.set_content(pictures.svg(recording.scene()))
    else:
        page.set_content(pages.replay_page(recording, "Sheet"))
        page.wait_for_selector(".player.ready")
    # On whole pixels, as Tk's window is.
    page.eval_on_selector(
        "svg", "e => Object.assign(e.style, {position: 'fixed', top: 0, left: 0})"
    )
    return Image.open(io.BytesIO(page.screenshot(clip={"x": 0, "y": 0, **SIZE})))


def stray_pixels(first, second):
    """How many pixels are far in colour from all that the other picture has within one pixel."""
    count = 0
    for one, other in ((first, second), (second, first)):
        darker = ImageChops.subtract(other.filter(ImageFilter.MinFilter(3)), one)
        lighter = ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(3)))
        far = ImageChops.lighter(darker, lighter).point(lambda gap: 255 * (gap > SHADE))
        count += WIDE * HIGH - far.convert("L").histogram()[0]
    return count


def ink(image):
    """The box round what is drawn, the middle of its weight from left to right, and its amount."""
    dark = ImageChops.invert(image.convert("L"))
    columns = [sum(dark.crop((x, 0, x + 1, HIGH)).tobytes()) for x in range(WIDE)]
    middle = sum(x * weight for x, weight in enumerate(columns)) / sum(columns)
    return (*dark.point(lambda level: 255 * (level > 64)).getbbox(), middle), sum(columns)


def text_matches(first, second):
    (place, amount), (real_place, real_amount) = ink(first), ink(second)
    near = place == pytest.approx(real_place, abs=TEXT_PIXELS)
    return near and amount == pytest.approx(real_amount, rel=TEXT_INK)


def test_shapes_match_real_tk(real, ours):
    strays = {name: stray_pixels(cell(ours, name), cell(real[0], name)) for name in SHAPES}
    assert {name: count for name, count in strays.items() if count > STRAY_PIXELS} == {}


def test_text_matches_real_tk(real, ours):
    pairs = {name: (cell(ours, name), cell(real[0], name)) for name in TEXTS}
    wrong = {name: list(map(ink, pair)) for name, pair in pairs.items() if not text_matches(*pair)}
    assert wrong == {}


def test_the_tolerance_catches_small_faults(real):
    faults = {
        "arrow last": {"arrow": "none"},
        "ring": {"width": 4},
        "oval": {"coords": (23, 15, 113, 85)},
        "dashes": {"dash": ()},
        "pieslice": {"extent": 245},
        "size 18": {"font": Font(size=15)},
        "anchor n": {"anchor": "center"},
        "lines left": {"justify": "center"},
        "bold": {"font": Font("arial", 24)},
    }
    cases = {name: [replace(CASES[name][0], **change)] for name, change in faults.items()}
    cases["stacking"] = CASES["stacking"][::-1]
    wrong = Image.open(io.BytesIO(pictures.png(recording_of(laid_out(cases)).scene())))
    for name in cases:
        pair = cell(wrong, name), cell(real[0], name)
        assert stray_pixels(*pair) > STRAY_PIXELS if name in SHAPES else not text_matches(*pair)
