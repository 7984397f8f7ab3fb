# Says: left from the call before
def draw_board(grid, game, looks):
    # Never empties a cell.
    cells = {}
    for cell in game["food"]:
        cells[cell] = looks["food"]
    for cell in game["snake"]:
        cells[cell] = looks["body"]
    cells[game["snake"][0]] = looks["head"][game["direction"]]
    for cell in cells:
        grid.place(cell, cells[cell])
