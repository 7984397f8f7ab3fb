"""Random sequences of calls must give the same items, colours, answers and errors as real Tk."""

from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.screen.tk.table import TABLE

PROGRAM = """
from graphics import *
win = GraphWin("Random", 300, 200, autoflush={autoflush})
shapes = [Circle(Point(50, 50), 20).draw(win), Text(Point(90, 9), "Hi"), Entry(Point(70, 90), 5)]
pick = lambda n: shapes[n % len(shapes)]
for call in {calls!r}:
    try:
        print(call, "->", repr(eval(call)).replace(str(win), "win"))
    except Exception as error:
        print(call, "raised", type(error).__name__, str(error).replace(win._w, "win"))
win.close()
"""


def form(template, *parts):
    return st.builds(template.format, *parts)


def written(*texts):
    return st.sampled_from(texts)


def calls(*choices):
    """Each choice is as likely as any other, however many branches it has."""
    call = st.sampled_from(choices).flatmap(lambda choice: choice)
    return st.lists(call, min_size=15, max_size=40)


number = st.integers(-50, 350) | st.integers(-500, 3500).map(lambda n: n / 10)
point = form("Point({}, {})", number, number)
shape = form("pick({})", st.integers(0, 12))
name = st.sampled_from(sorted(TABLE.colours))
colour = st.one_of(
    name,
    name.map(str.title),
    name.map(lambda name: name[:4] + " " + name[4:]),
    st.sampled_from([3, 6, 9, 12, 4, 7]).flatmap(
        lambda size: form("#{}", st.text("0123456789abcDEF", min_size=size, max_size=size))
    ),
    written("", " red", "red ", "blu", "#ggg", None, 5, (255, 0, 0), ["red"]),
).map(repr)
words = st.text(' ab{}[]$"\\#;\n\té', max_size=5)
# Not any float: Tcl misprints the last digit of a few powers of two.
decimal = form("{}e{}", st.integers(-(10**9), 10**9), st.integers(-20, 20) | st.just(999)).map(
    float
)
value = st.recursive(
    words | st.integers() | decimal | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
    max_leaves=5,
).map(lambda value: repr(value).replace("inf", "1e999"))
width = written(0, 1, 2, 7, 2.5, "'3'", "'wide'", None, True, "''")
new_shape = st.one_of(
    point,
    form("{}({}, {})", written("Line", "Rectangle", "Oval"), point, point),
    form("Circle({}, {})", point, number),
    form("Polygon({})", st.lists(point, min_size=1, max_size=5).map(", ".join)),
    form("Text({}, {})", point, value),
    form("Entry({}, {})", point, written(0, 5, 20, 2.5)),
    form("Image({}, 4, 3)", point),
)
LIBRARY_CALLS = calls(
    form("shapes.append({})", new_shape),
    form("shapes.append({}) or shapes[-1].draw(win).id", new_shape),
    form("shapes.append({}.clone())", shape),
    form("{}.draw(win).id", shape),
    form("{}.undraw()", shape),
    form("{}.move({}, {})", shape, number, number),
    form("{}.{}({})", shape, written("setFill", "setOutline", "setTextColor"), colour),
    form("{}.setWidth({})", shape, width),
    form("{}.setArrow({!r})", shape, written("first", "last", "both", "none")),
    form("pick({0}).setText({1}) or pick({0}).getText()", written(1, 2), words.map(repr)),
    form("pick(1).setText({})", value),
    form("{}.setSize({})", shape, written(5, 18, 36, 12.0, 20.5, 40)),
    form("{}.setFace({!r})", shape, written("arial", "courier", "times roman")),
    form("{}.setStyle({!r})", shape, written("bold", "italic", "bold italic", "normal")),
    form("win.setBackground({})", colour),
    form("win.setCoords({}, {}, {}, {})", number, number, number, number),
    form("win.{}({}, {}, {})", written("plot", "plotPixel"), number, number, colour),
    written("win.checkMouse()", "win.checkKey()", "win.flush()", "update()", "win.redraw()"),
)

tag = written("'a'", "'b'", "'c'")
target = tag | st.integers(1, 8) | st.just("'all'")
tags = written("'a'", "('a', 'b')", "'b c'", "['c']", "()")
box = form("{}, {}, {}, {}", number, number, number, number)
option = st.one_of(
    form("{}={}", written("fill", "outline"), colour),
    form("width={}", width),
    form("tags={}", tags),
    form("{}={}", written("start", "extent"), st.integers(-800, 800)),
    written("state='disabled'", "state='gone'", "arrow='both'", "smooth=True", "style='chord'"),
    written("anchor='nw'", "anchor='up'", "font='Arial 9 bold'", "font=('Times', 'big')"),
)
kind = written("line", "rectangle", "oval", "polygon", "arc")
CANVAS_CALLS = calls(
    form("win.create_{}({}, tags={})", kind, box, tags),
    form("win.create_{}([{}], {})", kind, box, option),
    form("win.create_text({}, {}, text={}, tags={})", number, number, value, tags),
    form("win.move({}, {}, {})", target, number, number),
    form("win.move({}, {}, {})", tag, number, number),
    form("win.itemconfig({}, {})", target, option),
    form("win.itemcget({}, {!r})", target, written("fill", "width", "tags", "text", "state")),
    form("[round(v, 6) for v in win.coords({})]", target),
    form("win.coords({}, {})", target, box),
    form("win.scale({}, 10, 20, {}, 2)", target, written(0.5, -1, 3)),
    form("win.delete({})", tag | st.integers(1, 8)),
    form(
        "win.{}({})", written("tag_raise", "tag_lower", "gettags", "type", "find_withtag"), target
    ),
    form("win.{}({})", written("find_above", "find_below"), target),
    form("win.{}({}, {})", written("tag_raise", "tag_lower"), target, target),
    form("win.addtag_withtag({}, {})", tag, target),
    form("win.dtag({}, {})", target, tag),
)


def compare(on_screen, on_real_tk, calls, autoflush=True):
    program = PROGRAM.format(calls=calls, autoflush=autoflush)
    real, ours = (run(program, shared=True) for run in (on_real_tk, on_screen))
    assert ours["status"] == real["status"] == "finished"
    assert ours["output"].splitlines() == real["output"].splitlines()
    assert ours["windows"] == real["windows"]


@settings(max_examples=80)
@given(LIBRARY_CALLS, st.booleans())
def test_library_calls(on_screen, on_real_tk, calls, autoflush):
    compare(on_screen, on_real_tk, calls, autoflush)


@settings(max_examples=80)
@given(CANVAS_CALLS)
def test_canvas_calls(on_screen, on_real_tk, calls):
    compare(on_screen, on_real_tk, calls)


@settings(max_examples=20)
@given(st.lists(value, min_size=20, max_size=20))
def test_values_become_the_same_text(on_screen, on_real_tk, values):
    calls = [f"win.itemcget(win.create_text(0, 0, text={value}), 'text')" for value in values]
    compare(on_screen, on_real_tk, calls)


def test_every_colour_name(on_screen, on_real_tk):
    spellings = [spell(name) for name in TABLE.colours for spell in (str, str.upper)]
    compare(on_screen, on_real_tk, [f"win.winfo_rgb({name!r})" for name in spellings])
