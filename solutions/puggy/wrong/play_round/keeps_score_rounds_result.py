# Replaces the game with the None that score_round gives.
# Says: `score_round` does its work and returns None
def play_round(page, game):
    """Play one round. Return True if the player's answer was right, and False if not."""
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
        game = score_round(game)
        page.show_progress(game)
        page.set_headline("Pawsome!")
        return True
    else:
        page.set_headline("Wrong!")
        return False
