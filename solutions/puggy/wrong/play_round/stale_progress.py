# Shows the progress before it has changed.
# Says: after `score_round`
def play_round(page, game):
    """Play one round."""
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    answer = []
    click = page.next_click()
    while click != "button":
        answer.append(click)
        page.pugs[click].highlight()
        click = page.next_click()
    if is_correct(game["sequence"], answer):
        page.show_progress(game)
        score_round(game)
        page.set_headline("Right!")
        return True
    page.set_headline("Wrong!")
    return False
