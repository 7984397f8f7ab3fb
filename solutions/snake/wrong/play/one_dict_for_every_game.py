# Says: Then I played a second
GAME = {"direction": "Right"}


def new_game(size, food_count):
    # Right when alone, but the direction is whatever the last game ended with.
    row = size // 2
    GAME.update(size=size, snake=[(row, 2), (row, 1), (row, 0)], food=[])
    GAME.setdefault("score", 0)
    for _ in range(food_count):
        add_food(GAME["food"], GAME["snake"], size)
    return GAME


def play(display, game, pace):
    # This is right. Only a whole game shows the mistake, so this step's last check finds it.
    result = "playing"
    while result == "playing" and display["window"].isOpen():
        wait(seconds_per_move(pace, level_for(game["score"])))
        game["direction"] = steer(game["direction"], display["keys"])
        result = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
    return result
