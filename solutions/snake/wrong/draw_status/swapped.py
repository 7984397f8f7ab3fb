# Says: "score" and then 7
def draw_status(label, score, level):
    # Each word has the other's number.
    label.setText(f"Score {level}  Level {score}")
