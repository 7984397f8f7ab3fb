# Each step is right, but a call left from trying one out erases the scores at every start.
# Says: a call outside any function
def play_round(page, game):
    """Play one round."""
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    answer = []
    click = page.next_click()
    while click != "button":
        answer.append(click)
        page.pugs[click].highlight(0.2)
        click = page.next_click()
    if is_correct(game["sequence"], answer):
        score_round(game)
        page.show_progress(game)
        page.set_headline("Pawsome!")
        return True
    else:
        page.set_headline("Wrong!")
        return False


reset_scores()
