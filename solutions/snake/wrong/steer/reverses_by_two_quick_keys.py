# Says: The oldest key that is a turn
def steer(direction, keys):
    # Each key is compared with the one before, so Up then Left reverses within one move.
    opposites = {"Up": "Down", "Down": "Up", "Left": "Right", "Right": "Left"}
    while len(keys) > 0:
        key = keys.pop(0)
        if key != direction and key != opposites[direction]:
            direction = key
    return direction
