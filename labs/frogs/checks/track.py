"""Makes the windows and frogs that checks hand over, and finds frogs on the screen."""

from contextlib import suppress

from autograder.checks import CheckFailed, Handle, expect, fail, unchanged

COLORS = ["gold", "tomato", "sky blue", "orchid"]


def new_window(student, width, height):
    """Close any earlier window, so that a failure's picture shows only this one."""
    for window in student.windows:
        if window.remote and not window.closed:
            student.ask(window, "close")
    return student.window(width, height)


def frog_radius(student):
    """The size of the student's own frogs, or 20 if there is no telling."""
    radius = student.remember(radius_in_create_frogs, needs="create_frogs")
    if radius is None:
        sizes = [student.variable(name) for name in student.variables if "radius" in name.lower()]
        radius = next((size for size in sizes if isinstance(size, int | float)), 20)
    radius = round(radius, 6) if 0.5 <= radius <= 300 else 20
    return int(radius) if radius == int(radius) else radius


def radius_in_create_frogs(student):
    """The largest radius, if create_frogs gets as far as drawing or returning a frog."""
    window, made = student.window(700, 600), None
    with suppress(CheckFailed):
        made = student.create_frogs(window)
    radii = [belly_radius(frog) for frog in window.shapes("Frog")]
    if not radii and isinstance(made, list):
        radii = [frog.getRadius() for frog in made if type(frog) is Handle and frog.is_a("Frog")]
    return max((radius for radius in radii if isinstance(radius, int | float)), default=None)


def belly_radius(frog):
    left, _, right, _ = frog.parts["belly"].box
    return (right - left) / 2


def centre_of(frog):
    x, y = frog.parts["belly"].center
    return round(x, 3), round(y, 3)


def make_frogs(student, radius, width):
    """Four frogs, not yet drawn, spread over this width at y = 0."""
    xs = [round(width * lane / 5) for lane in (1, 2, 3, 4)]
    points = student.ask_each(("graphics", "Point", x, 0) for x in xs)
    return student.ask_each(("graphics_ext", "Frog", point, radius) for point in points)


def draw_frogs(student, frogs, window):
    colouring = [(frog, "setFill", color) for frog, color in zip(frogs, COLORS, strict=True)]
    student.ask_each(colouring + [(frog, "draw", window) for frog in frogs])


def move_down(student, frogs, distances):
    student.ask_each((frog, "move", 0, dy) for frog, dy in zip(frogs, distances, strict=True))


class Finish:
    """Four frogs for `winner`. They are drawn only for a failure's picture, as that takes time."""

    def __init__(self, student):
        self._student, self._radius, self._heights = student, frog_radius(student), (0, 0, 0, 0)
        self.frogs = make_frogs(student, self._radius, 26 * self._radius)

    def move_to(self, heights):
        distances = [new - old for old, new in zip(self._heights, heights, strict=True)]
        move_down(self._student, self.frogs, distances)
        self._heights = heights

    def draw(self):
        window = self._student.window(round(26 * self._radius), round(560 + 2 * self._radius))
        draw_frogs(self._student, self.frogs, window)


def line_up(student, radii_wide, radii_down):
    """Call move_to_starting_line. Return the window, the line's y and the frogs as drawn."""
    radius = frog_radius(student)
    width, start = round(radii_wide * radius), round(radii_down * radius) + 150
    window = new_window(student, width, start + 150)
    frog_list = make_frogs(student, radius, width=0)
    draw_frogs(student, frog_list, window)
    with unchanged(frog_list, "frog_list", "The later steps need the list to keep its order."):
        run = student.start("move_to_starting_line", frog_list, start, width)
        expect(run.finish()).to_be_nothing()
    frogs = on_screen(student, frog_list, window, "frog_list")
    places = ["({:g}, {:g})".format(*centre_of(frog)) for frog in frogs]
    run.note(f"It moved frogs of radius {radius:g} from (0, 0) to {', '.join(places)}.")
    return window, start, frogs


def on_screen(student, frog_list, window, what="the result"):
    """Demand a list of four different frogs that are drawn in the window. Return them as drawn."""
    expect(frog_list, what).to_be_a(list)
    hint = "Add one frog to the list for each colour, and return the list once all four are in it."
    expect(len(frog_list), f"the number of frogs in {what}").to_equal(4, hint)
    for number, frog in enumerate(frog_list, 1):
        expect(frog, f"element {number} of {what}").to_be_a("Frog", "Put each frog in the list.")
        first = frog_list.index(frog) + 1
        if first != number:
            message = f"Frogs {first} and {number} in the list are the same frog."
            fail("One frog used twice", message, hint="The list needs four different Frogs.")
    drawn = {frog.tag: frog for frog in window.shapes("Frog")}
    tags = student.ask_each(("builtins", "getattr", frog, "id") for frog in frog_list)
    missing = [str(number) for number, tag in enumerate(tags, 1) if str(tag) not in drawn]
    if missing and len(drawn) >= 4:
        message = f"The window has {len(drawn)} frogs, but frog {missing[0]} of {what} is not one."
        hint = "The list must hold the very frogs that were drawn, and not copies or new ones."
        fail("Other frogs are drawn", message, hint=hint)
    if missing:
        message = f"I expected to see all four frogs. These are not drawn: {', '.join(missing)}."
        hint = "A frog appears only after you call its `draw` method with this window."
        fail("Shape never drawn", message, hint=hint)
    return [drawn[str(tag)] for tag in tags]
