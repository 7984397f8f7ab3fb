"""The handout's pictures. `labkit build frosty` draws them from the solution."""


def after(student, guesses):
    display = student.make("frosty_display.make_display")
    session = student.new_session("snowball", "a toy")
    for letter in guesses:
        student.pass_time(9)
        student.frosty_guessing(display, session, letter)
    return display


def a_round(student):
    display = after(student, "leatl")
    display["message"].setText("")
    return display["window"]


def lost(student):
    return after(student, "leatlriuxy")["window"]


def game(student):
    run = student.start_program()
    window = student.windows[-1]
    texts = " ".join(item.text for item in window.texts)
    word = next(word for word, hint in student.variable("WORDS").items() if hint in texts)
    hits, misses = list(dict.fromkeys(word)), [each for each in "eatrsdmkwyfz" if each not in word]
    mixed = [letter for pair in zip(hits[:-1], misses[:7], strict=False) for letter in pair]
    for letter in dict.fromkeys(mixed + hits):
        run.fill(window.text_boxes[0], letter)
        run.wait(0.35)
        run.press("Return", wait=0.6)
    run.wait(2)
    return run
