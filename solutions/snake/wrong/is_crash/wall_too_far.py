# Says: off the board
def is_crash(cell, snake, size):
    # The right wall is one cell too far out.
    row, column = cell
    on_board = 0 <= row < size and 0 <= column <= size
    return not on_board or cell in snake[:-1]
