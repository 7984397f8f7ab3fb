# Says: the tail is leaving
def is_crash(cell, snake, size):
    # The cell that the tail is leaving counts as a crash.
    row, column = cell
    on_board = 0 <= row < size and 0 <= column < size
    return not on_board or cell in snake
