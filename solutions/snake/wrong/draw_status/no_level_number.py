# Says: "level" and then 2
def draw_status(label, score, level):
    # Gives a tuple, and leaves the level out of it.
    label.setText(("Score", score, "Level"))
