# Keeps the underscore that the letter should replace.
# Says: '___c____'
def reveal_letter(secret_word: str, word_so_far: str, letter: str) -> str:
    """Return word_so_far with letter filled in at every place where secret_word has it."""
    for place in range(len(secret_word)):
        if secret_word[place] == letter:
            word_so_far = word_so_far[:place] + letter + word_so_far[place:]
    return word_so_far
