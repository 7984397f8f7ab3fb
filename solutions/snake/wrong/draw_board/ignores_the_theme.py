# Says: it shows no shape from `looks`
def draw_board(grid, game, looks):
    # The body has a fixed colour.
    cells = {}
    for cell in game["food"]:
        cells[cell] = looks["food"]
    for cell in game["snake"]:
        cells[cell] = "green"
    cells[game["snake"][0]] = looks["head"][game["direction"]]
    grid.show(cells)
