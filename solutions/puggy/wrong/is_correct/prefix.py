# Accepts an answer that is only the start of the sequence.
# Says: too few or too many
def is_correct(sequence, answer):
    """Check the answer."""
    return answer == sequence[: len(answer)]
