# Says: Put an `f`
def draw_status(label, score, level):
    # The string is not an f-string.
    label.setText("Score {score} Level {level}")
