"""Frogs for the checks to hand to your functions, and ways to see where they are."""

from contextlib import suppress

from autograder.checks import CheckFailed, Handle, expect, fail

COLORS = ["gold", "tomato", "sky blue", "orchid"]


def own_radius(student):
    """The size of the student's frogs, if create_frogs gets as far as making one."""
    window = student.window(700, 600)
    made = None
    with suppress(CheckFailed):
        made = student.create_frogs(window)
    radii = [radius_of(shape) for shape in window.shapes("Frog")]
    if not radii and isinstance(made, list):
        radii = [frog.getRadius() for frog in made if is_frog(frog)]
    return max((each for each in radii if isinstance(each, int | float)), default=None)


def frog_radius(student):
    radius = student.remember(own_radius, needs="create_frogs")
    if radius is None:
        sizes = [student.variable(name) for name in student.variables if "radius" in name.lower()]
        radius = next((size for size in sizes if isinstance(size, int | float)), 20)
    radius = round(radius, 6) if 0.5 <= radius <= 300 else 20
    return int(radius) if radius == int(radius) else radius


def is_frog(value):
    return isinstance(value, Handle) and value.is_a("Frog")


def radius_of(shape):
    left, _, right, _ = shape.parts["belly"].box
    return (right - left) / 2


def make_frogs(student, window, radius, centers):
    points = student.ask_each(("graphics", "Point", x, y) for x, y in centers)
    frogs = student.ask_each(("graphics_ext", "Frog", point, radius) for point in points)
    colouring = [(frog, "setFill", color) for frog, color in zip(frogs, COLORS, strict=True)]
    student.ask_each(colouring + [(frog, "draw", window) for frog in frogs])
    return frogs


def move_frogs(student, frogs, moves):
    student.ask_each((frog, "move", *move) for frog, move in zip(frogs, moves, strict=True))


def lanes(width):
    return [round(width * number / 5) for number in (1, 2, 3, 4)]


def on_screen(frog_list, window, what="the result"):
    """The drawn shape of each frog of a list that must hold four."""
    expect(frog_list, what).to_be_a(list)
    if len(frog_list) != 4:
        message = f"I expected four frogs in {what}, but it has {len(frog_list)}."
        hint = "Add one frog each time round the loop. Is your `return` after the loop, not in it?"
        fail("Not four frogs", message, hint=hint if what == "the result" else "")
    shapes = {shape.tag: shape for shape in window.shapes("Frog")}
    found = []
    for number, frog in enumerate(frog_list, 1):
        if not is_frog(frog):
            message = f"I expected only Frogs in {what}, but element {number} is {frog!r}."
            fail("Not a Frog", message, hint="Put each frog itself in the list.")
        shape = shapes.get(str(frog.attribute("id")))
        if shape is None:
            message = f"I expected to see frog {number} in the window, but it is not drawn there."
            hint = "A frog appears only after you call its `draw` method with this window."
            fail("Shape never drawn", message, hint=hint)
        if shape in found:
            message = f"Frogs {found.index(shape) + 1} and {number} in the list are the same frog."
            fail("One frog used twice", message, hint="Make a new Frog each time round the loop.")
        found.append(shape)
    return found
