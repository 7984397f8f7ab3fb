"""What the host sees: events, pauses and limits."""

import msgspec
import pytest

from autograder.model.recording import Event, Frame, Move, Picture, Put, Recording
from autograder.screen import colour_names

WINDOW = "from graphics import *; win = GraphWin()\n"


@pytest.fixture
def record(on_screen):
    def run(source, *steps, ending="finished", **job):
        result = on_screen(WINDOW + source, *steps, events=True, **job)
        assert result["status"] == ending
        return Recording(msgspec.json.decode(result["events"], type=list[Event]))

    return run


def of_kind(recording, kind):
    return [event for event in recording.events if isinstance(event, kind)]


def test_a_frame_follows_each_change_and_no_idle_update(record):
    recording = record("dot = Point(1, 2).draw(win)\nupdate(); win.checkMouse()\ndot.move(0, 0)")
    kinds = [type(event).__name__ for event in recording.events]
    assert kinds == ["SetWindow", "Frame", "Put", "Frame", "Move", "Frame"]


def test_items_and_moves_carry_the_innermost_line_of_the_main_file(record):
    source = "def add():\n  return Point(1, 2).draw(win)\n"
    recording = record(source + "dot = add()\ndot.move(1, 1)\ndot.setFill('red')")
    assert [put.item.line for put in of_kind(recording, Put)] == [3, 3]
    assert of_kind(recording, Move) == [Move(1, (1,), 1, 1, line=5)]


def test_each_wait_pauses_once_for_its_own_kind_of_input(on_screen):
    source = WINDOW + "win.getMouse(); win.getKey(); input('? '); win.getMouse(); win.mainloop()"
    steps = [["click", 1, 1], ["key", "a"], ["line", "hi"], ["click", 2, 2]]
    result = on_screen(source, *steps, events=True)
    assert result["pauses"] == ["click", "key", "line", "click", "event"]
    assert (result["status"], result["output"]) == ("waiting", "? hi\n")


def test_a_click_goes_to_the_window_that_waits_unless_told_otherwise(record):
    source = (
        "other = GraphWin(); print(win.getMouse(), other.checkMouse(), screen.window_id(other))"
    )
    recording = record(source, ["click", 1, 2, 2], ["click", 3, 4])
    assert recording.dialogue() == "Point(3.0, 4.0) Point(1.0, 2.0) 2\n"


def test_text_boxes_are_filled_clicked_and_tabbed_between(record):
    source = """
boxes = [Entry(Point(100, y), 5).draw(win) for y in (20, 80, 140)]
screen.fill(1, boxes[0].id, "4")
print(win.getMouse())
for key in ("2", "Tab", "-", "7"):
    screen.press(key)
update()
print([box.getText() for box in boxes])
"""
    assert record(source, ["click", 100, 20]).dialogue() == "Point(100.0, 20.0)\n['42', '-7', '']\n"


def test_a_packed_button_is_shown_and_can_be_clicked(record):
    source = """
tk.Button(win.master, text="Quit", command=win.close).pack()
tk.Label(win, text="Gone").place(x=0, y=0)
update()
win.winfo_children()[0].destroy()
win.getMouse()
"""
    recording = record(
        source, ["click", 100, 215], ending="GraphicsError: getMouse in closed window"
    )
    (item,) = recording.scene().windows[1].items.values()
    assert (item.id < 0, item.widget, item.text) == (True, "button", "Quit")
    assert item.coords == pytest.approx((100, 215), abs=1)


def test_dialogs_are_answered_by_typed_lines(record):
    source = """
from tkinter import filedialog
tk.messagebox.showinfo("Hi", "Welcome")
print(tk.messagebox.askyesno("Game", "Again?"), tk.simpledialog.askinteger("Age", "Years?"))
print(filedialog.asksaveasfilename(defaultextension=".png"))
screen.end_input()
print(tk.simpledialog.askstring("Name", "Who?"))
input()
"""
    steps = [["line", line] for line in ("N", "ten", "10", "art")]
    recording = record(source, *steps, ending="EOFError: EOF when reading a line")
    assert recording.dialogue().splitlines() == [
        "[Hi] Welcome",
        "[Game] Again? (yes/no) N",
        "[Age] Years? ten",
        "[Age] Years? 10",
        "False 10",
        "[Save As] File name: art",
        "art.png",
        "[Name] Who? None",
    ]


def test_a_pixel_loop_records_few_pictures_and_a_reloaded_file_only_one(record):
    source = """
picture = Image(Point(0, 0), 60, 60).draw(win)
for at in range(3600):
    picture.setPixel(at % 60, at // 60, "red")
    update()
picture.save("red.png")
for copy in range(20):
    Image(Point(0, 0), "red.png").draw(win)
"""
    keys = [picture.key for picture in of_kind(record(source), Picture)]
    assert 3 < len(keys) < 40
    assert len(keys) - keys.count("pyimage1") == 1


def test_an_animated_picture_is_recorded_at_each_slow_frame(record):
    source = """
picture = Image(Point(0, 0), 60, 60).draw(win)
for x in range(5):
    picture.setPixel(x, 0, "red")
    update(2)
"""
    recording = record(source)
    assert (len(of_kind(recording, Picture)), len(of_kind(recording, Frame))) == (6, 7)


def test_odd_values_still_make_valid_events(record):
    source = r"""
win.master.title("\udc80")
Text(Point(1e999, float("nan")), "\udc80").draw(win)
line = Line(Point(1e308, -1e308), Point(0, 0)).draw(win)
for _ in range(3):
    line.move(1e308, -1e308)
line.setWidth(1e999)
Polygon().draw(win)
win.config(width=10**6, height=-4)
print("\udc80")
"""
    window = record(source).scene().windows[1]
    assert (window.title, window.width, window.height, len(window.items)) == ("?", 32767, 0, 3)


@pytest.mark.parametrize(
    ("limit", "fits", "one_more"),
    [
        ("drawing_calls", "[win.plot(1, 1) or update() for _ in range(100)]", "win.delete(1)"),
        ("output_characters", "print('é' * 99)", "print(file=sys.stderr)"),
        ("virtual_seconds", "time.sleep(99.9)", "time.sleep(0.2)"),
    ],
)
def test_limits(record, limit, fits, one_more):
    source = f"screen.reset_usage(); {fits}\n" * 2
    record(source, limits={limit: 100})
    record(source + one_more, limits={limit: 100}, ending=f"limit: {limit}")


def test_colour_names_for_suggestions():
    assert {"light blue", "lightblue", "green3"} < set(colour_names())


def test_system_colours_of_windows_and_macos(record):
    source = "win.setBackground('SystemButtonFace'); win.plot(1, 1, 'systemTextColor')"
    window = record(source).scene().windows[1]
    assert (window.background, window.items[1].fill) == ("#f0f0f0", "#000000")
