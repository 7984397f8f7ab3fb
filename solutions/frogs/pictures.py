"""The handout's pictures. `labkit build frogs` draws them from the solution."""


def racing_lines(student):
    window = student.window(500, 260)
    student.draw_racing_lines(window, 70, 220)
    return window


def starting_line(student):
    window = student.window(600, 200)
    student.draw_racing_lines(window, 120, 400)
    student.move_to_starting_line(student.create_frogs(window), 120, 600)
    return window


def race(student):
    run = student.start_program()
    run.type("2")
    run.wait(6)
    return run
