from autograder.checks import expect, rectangle, step, text

BOX = (40, 60, 140, 100)


def corners(student):
    return student.point(*BOX[:2]), student.point(*BOX[2:])


@step("Button.__init__", points=2)
def test_a_new_button(student):
    window = student.window(200, 200)
    student.Button(window, *corners(student), "Go")
    expect(window).to_show(rectangle(BOX), text("Go").inside(BOX))


@step("Button.clicked", points=2)
def test_clicks_inside_and_outside(student):
    button = student.Button(student.window(200, 200), *corners(student), "Go")
    expect(button.clicked(student.point(130, 65))).to_equal(True)
    for x, y in [(30, 80), (150, 80), (90, 50), (90, 110)]:
        expect(button.clicked(student.point(x, y))).to_equal(False)


@step("Door", points=3)
def test_opening_and_shutting(student):
    window = student.window(200, 200)
    door = student.Door(window, *corners(student))
    for is_open, colour in [(False, "brown"), (True, "yellow"), (False, "brown")]:
        expect(window).to_show(rectangle(BOX, colour))
        expect(door.is_open()).to_equal(is_open)
        door.toggle()


@step("main", points=3)
def test_push_and_quit(student):
    run = student.start_program()
    for colour in ["yellow", "brown"]:
        run.click(expect(run.window).to_show(text("push")))
        expect(run.window).to_show(rectangle(fill=colour))
    run.click(expect(run.window).to_show(text("quit")))
    assert run.window.closed, "I clicked Quit, but the window stayed open."
