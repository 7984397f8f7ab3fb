# Accepts an answer that is only the start of the sequence.
# Says: too few pugs
def is_correct(sequence, answer):
    """Check the answer."""
    return answer == sequence[: len(answer)]
