# Clicks do not light the pugs.
# Says: lit up to be [2, 1, 1, 0, 3], but it was []
def play_round(page, game):
    """Play one round."""
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    answer = []
    click = page.next_click()
    while click != "button":
        answer.append(click)
        click = page.next_click()
    if is_correct(game["sequence"], answer):
        score_round(game)
        page.show_progress(game)
        page.set_headline("Right!")
        return True
    page.set_headline("Wrong!")
    return False
