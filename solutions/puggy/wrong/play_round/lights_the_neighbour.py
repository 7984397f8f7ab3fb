# Lights the pug to the left of the clicked one.
# Says: but it was [1, 0, 0, 3, 2]
def play_round(page, game):
    """Play one round. Return True if the player's answer was right, and False if not."""
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    answer = []
    click = page.next_click()
    while click != "button":
        answer.append(click)
        page.pugs[click-1].highlight(0.2)
        click = page.next_click()
    if is_correct(game["sequence"], answer):
        score_round(game)
        page.show_progress(game)
        page.set_headline("Pawsome!")
        return True
    else:
        page.set_headline("Wrong!")
        return False
