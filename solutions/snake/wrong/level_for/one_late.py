# Says: level_for(5)
def level_for(score):
    # Level 2 starts at 6.
    if score >= 10:
        return 3
    if score > 5:
        return 2
    return 1
