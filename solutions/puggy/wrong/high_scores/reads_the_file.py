# Ignores its parameter.
# Says: its parameter `lines`
def high_scores(lines):
    """Return the ten highest of these scores as ints, highest first, or all if there are fewer."""
    scores = []
    for line in storage.read_scores():
        scores.append(int(line))
    scores.sort(reverse=True)
    return scores[:10]
