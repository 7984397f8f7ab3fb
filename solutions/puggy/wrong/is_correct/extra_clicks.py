# Ignores clicks after the end of the sequence.
# Says: one pug too many
def is_correct(sequence, answer):
    """Check the answer."""
    return answer[: len(sequence)] == sequence
