from autograder.checks import expect, or_with, polygon, rectangle, square, step, whole_program

# The frame's top left and bottom right, and then the other three clicks. All are shares of the
# window's size, because students choose that and its coordinates.
PLAN = [(0.1, 0.4), (0.9, 0.9), (0.3, 0.65), (0.7, 0.55), (0.45, 0.1)]


def build_house(student, plan, top_first):
    """Run the program and click. Return its window, the frame's box and the last three clicks."""
    run = student.start_program()
    (left, top), (right, bottom), *rest = [run.window.at(*share) for share in plan]
    corners = [(left, top), (right, bottom)] if top_first else [(left, bottom), (right, top)]
    for click in corners + rest:
        run.click(click)
    return run.window, (left, top, right, bottom), rest


@step("frame", points=2)
@or_with(top_first=True)
def test_the_frame(student, plan=PLAN, top_first=False):
    window, frame, _ = build_house(student, plan, top_first)
    expect(window).to_show(rectangle(frame))


@step("door", points=3)
@or_with(top_first=True)
def test_the_door(student, plan=PLAN, top_first=False):
    window, (left, _, right, bottom), [(x, y), _, _] = build_house(student, plan, top_first)
    half = (right - left) / 10
    expect(window).to_show(rectangle((x - half, y, x + half, bottom)))


@step("window", points=3)
@or_with(top_first=True)
def test_the_window(student, plan=PLAN, top_first=False):
    window, (left, _, right, _), [_, center, _] = build_house(student, plan, top_first)
    expect(window).to_show(square(center, (right - left) / 10))


@step("roof", points=2)
@or_with(top_first=True)
def test_the_roof(student, plan=PLAN, top_first=False):
    window, (left, top, right, _), [_, _, peak] = build_house(student, plan, top_first)
    expect(window).to_show(polygon([(left, top), peak, (right, top)]))


@whole_program
def test_the_whole_program(student):
    build_house(student, PLAN, top_first=False)
    student.last_run.finish()
