# Returns "True" or "False".
# Says: That is a string
def is_correct(sequence, answer):
    """Return True if answer has exactly the pugs of sequence, in order, and False if not."""
    return str(sequence==answer)
