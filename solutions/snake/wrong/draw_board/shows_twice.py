# Says: Each `grid.show` erases the last
def draw_board(grid, game, looks):
    # The second show erases the first.
    cells = {}
    for cell in game["food"]:
        cells[cell] = looks["food"]
    for cell in game["snake"][1:]:
        cells[cell] = looks["body"]
    grid.show(cells)
    grid.show({game["snake"][0]: looks["head"][game["direction"]]})
