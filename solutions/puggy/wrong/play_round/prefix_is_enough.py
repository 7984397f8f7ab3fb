# Compares the answer with only as much of the sequence.
# Says: the sequence given to `is_correct` to be [3, 1]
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
    if is_correct(game["sequence"][: len(answer)], answer):
        score_round(game)
        page.show_progress(game)
        page.set_headline("Right!")
        return True
    page.set_headline("Wrong!")
    return False
