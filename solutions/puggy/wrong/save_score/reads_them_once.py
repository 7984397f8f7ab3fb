# Says: I erased the saved scores
scores = storage.read_scores()


def save_score(score):
    # Scores that were erased since the program started come back.
    scores.append(score)
    storage.write_scores(scores)
