# Says: Changes snake
def is_crash(cell, snake, size):
    # Shortens the real snake.
    row, column = cell
    on_board = 0 <= row < size and 0 <= column < size
    snake.pop()
    return not on_board or cell in snake
