# Puts a clicked pug out as soon as it is lit.
# Says: lit for 0.00 seconds
def play_round(page, game):
    """Play one round. Return True if the player's answer was right, and False if not."""
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    answer = []
    click = page.next_click()
    while click != "button":
        answer.append(click)
        page.pugs[click].setLit(True); page.pugs[click].setLit(False)
        click = page.next_click()
    if is_correct(game["sequence"], answer):
        score_round(game)
        page.show_progress(game)
        page.set_headline("Pawsome!")
        return True
    else:
        page.set_headline("Wrong!")
        return False
