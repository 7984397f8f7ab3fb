# Says: to be 'Down'
def steer(direction, keys):
    # A key for the present direction uses up the move.
    opposites = {"Up": "Down", "Down": "Up", "Left": "Right", "Right": "Left"}
    while len(keys) > 0:
        key = keys.pop(0)
        if key != opposites[direction]:
            return key
    return direction
