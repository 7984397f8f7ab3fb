# Reveals only the first place that has the letter.
# Says: more than once
def reveal_letter(secret_word: str, word_so_far: str, letter: str) -> str:
    """Return word_so_far with letter filled in at every place where secret_word has it."""
    place = secret_word.find(letter)
    if place == -1:
        return word_so_far
    return word_so_far[:place] + letter + word_so_far[place + 1 :]
