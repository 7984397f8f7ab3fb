# Says: a dict of four heads
def draw_board(grid, game, looks):
    # Uses the dict of heads as if it were a shape.
    cells = {}
    for cell in game["food"]:
        cells[cell] = looks["food"]
    for cell in game["snake"][1:]:
        cells[cell] = looks["body"]
    cells[game["snake"][0]] = looks["head"]
    grid.show(cells)
