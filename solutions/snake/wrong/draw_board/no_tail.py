# Says: cell (3, 2) to show looks["body"]
def draw_board(grid, game, looks):
    # The slice leaves out the last cell.
    cells = {}
    for cell in game["food"]:
        cells[cell] = looks["food"]
    for cell in game["snake"][1:-1]:
        cells[cell] = looks["body"]
    cells[game["snake"][0]] = looks["head"][game["direction"]]
    grid.show(cells)
