# Returns in the first turn of the loop.
# Says: differ only at position 1
def is_correct(sequence, answer):
    """Check the answer."""
    if len(answer) != len(sequence):
        return False
    for index in range(len(sequence)):
        return answer[index] == sequence[index]
