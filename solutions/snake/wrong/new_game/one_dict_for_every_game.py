# Says: An earlier call in the same run was right
GAME = {"direction": "Right", "score": 0}


def new_game(size, food_count):
    # The direction and the score are whatever the last game ended with.
    row = size // 2
    GAME.update(size=size, snake=[(row, 2), (row, 1), (row, 0)], food=[])
    for _ in range(food_count):
        add_food(GAME["food"], GAME["snake"], size)
    return GAME
