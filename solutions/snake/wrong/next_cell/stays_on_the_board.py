# Says: may be off the board
def next_cell(cell, direction):
    # Stops at the top wall.
    row, col = cell
    if direction == "Up":
        return (max(0, row - 1), col)
    elif direction == "Down":
        return (row + 1, col)
    elif direction == "Left":
        return (row, col - 1)
    else:
        return (row, col + 1)
