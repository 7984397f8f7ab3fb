# Says: of 0.2
def seconds_per_move(pace, level):
    # The factor lengthens the time.
    speedups = {1: 1, 2: 1.25, 3: 1.5}
    return 1 / pace * speedups[level]
