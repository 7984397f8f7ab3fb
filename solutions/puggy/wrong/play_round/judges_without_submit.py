# Stops as soon as there are enough clicks.
# Says: until Submit is pressed
def play_round(page, game):
    """Play one round."""
    play_sequence(page.pugs, game["sequence"])
    page.forget_clicks()
    page.set_button("Submit")
    answer = []
    while len(answer) < len(game["sequence"]):
        click = page.next_click()
        if click == "button":
            break
        answer.append(click)
        page.pugs[click].highlight()
    if is_correct(game["sequence"], answer):
        score_round(game)
        page.show_progress(game)
        page.set_headline("Right!")
        return True
    page.set_headline("Wrong!")
    return False
