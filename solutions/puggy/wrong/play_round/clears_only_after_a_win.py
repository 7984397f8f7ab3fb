# One answer list serves every round, and a lost round leaves its clicks in it.
# Says: `answer` is set up once
answer = []


def play_round(page, game):
    """Play one round."""
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    click = page.next_click()
    while click != "button":
        answer.append(click)
        page.pugs[click].highlight(0.2)
        click = page.next_click()
    if is_correct(game["sequence"], answer):
        score_round(game)
        page.show_progress(game)
        page.set_headline("Pawsome!")
        answer.clear()
        return True
    else:
        page.set_headline("Wrong!")
        return False
