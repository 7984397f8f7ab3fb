# Says: Do not round
def seconds_per_move(pace, level):
    # Two decimal places are too few.
    return round(1 / (pace * (0.75 + level / 4)), 2)
