# Says: (4, 8)
def next_cell(cell, direction):
    # Takes a cell for (x, y).
    steps = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
    row, column = cell
    across, down = steps[direction]
    return (row + down, column + across)
