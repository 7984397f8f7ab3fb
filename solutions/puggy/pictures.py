"""The handout's pictures. `labkit build puggy` draws them from the solution."""

from checks.player import play_whole_game

SMALL = '{"format": 1, "window": "small"}'
SCORES = "\n".join(["15", "120", "3", "45", "9", "66", "21"])


def game(student):
    student.make("operator.setitem", student.variable("WINDOW_SIZES"), "normal", (540, 400))
    return play_whole_game(student, student.start("main"), rounds_won=1)


def pugs(student):
    window = student.window(640, 210)
    student.ask(window, "setBackground", "#faf8f2")
    for look in range(4):
        pug = student.make("Pug", student.point(95 + 150 * look, 92), 50, look)
        pug.setLit(look == 2)
        pug.draw(window)
        student.make("Text", student.point(95 + 150 * look, 188), f"pugs[{look}]").draw(window)
    return window


def side_page(student, title):
    student.restart({"settings.json": SMALL, "scores.txt": SCORES})
    run = student.start_program()
    window = student.windows[-1]
    link = next(text for text in window.texts if text.text == title)
    run.hover(link)
    run.click(link)
    return window


def high_scores(student):
    return side_page(student, "High scores")


def settings(student):
    return side_page(student, "Settings")
