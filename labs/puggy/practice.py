"""Given code: a simpler game, to play until your own is finished. There is no need to read it."""

_FIRST_SEQUENCE = (2, 0, 3)


def practice_game(sequence):
    """A game for when new_game returns nothing. `sequence` may be None too."""
    game = dict.fromkeys(["rounds", "longest", "score"], 0)
    game["sequence"] = sequence or list(_FIRST_SEQUENCE)
    return game


def practice_round(page, game, play, judge, score):
    """A round with no Submit, in which clicks light nothing. The last three are your functions."""
    pugs = game["sequence"]
    page.set_note("This is a practice round, because play_round returned nothing.")
    play(page.pugs, pugs)
    verdict = judge(pugs, _take_clicks(page, len(pugs)))
    if verdict is None:
        page.set_headline("Was that right? Write is_correct to find out.")
    else:
        page.set_headline("Right!" if verdict else "That was not it.")
    if verdict:
        score(game)
    return bool(verdict)


def _take_clicks(page, count):
    """The next `count` pugs that are clicked, or fewer if the player gives up."""
    page.forget_clicks()
    page.set_button("Give up")
    taken = []
    page.set_headline(f"Clicks to go: {count}")
    for number in iter(page.next_click, "button"):
        taken.append(number)
        if len(taken) == count:
            break
        page.set_headline(f"Clicks to go: {count - len(taken)}")
    return taken
