"""The handout's pictures. `labkit build snake` draws them from the solution."""

from checks.board import chase_food, game_of, make_display


def options(student):
    run = student.start_program()
    window = student.windows[-1]
    run.fill(window.text_boxes[0], "99")
    run.press("Return")
    return window


def board(student):
    display = make_display(student, 6)
    game = game_of(6, [(1, 3), (2, 3), (2, 2), (2, 1)], "Up", [(0, 5), (4, 2)])
    student.draw_board(display["grid"], game, display["looks"])
    student.draw_status(display["label"], 1, 1)
    return display["window"]


def game(student):
    run = student.start_program()
    window = student.windows[-1]
    run.fill(window.text_boxes[0], "12")
    run.press("Return", wait=1.2)
    chase_food(run, window, meals=11, within=12)
    run.wait(1.5)
    return run
