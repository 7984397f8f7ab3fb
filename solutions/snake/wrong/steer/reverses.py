# Says: straight back
def steer(direction, keys):
    # Any key is taken, even the opposite one.
    opposites = {"Up": "Down", "Down": "Up", "Left": "Right", "Right": "Left"}
    while len(keys) > 0:
        key = keys.pop(0)
        if key != direction:
            return key
    return direction
