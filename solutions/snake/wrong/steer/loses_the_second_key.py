# Says: keys afterwards
def steer(direction, keys):
    # Empties the queue, so a quick double turn is lost.
    opposites = {"Up": "Down", "Down": "Up", "Left": "Right", "Right": "Left"}
    while len(keys) > 0:
        key = keys.pop(0)
        if key != direction and key != opposites[direction]:
            keys.clear()
            return key
    return direction
