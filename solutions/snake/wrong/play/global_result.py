# Says: the second game in one run
result = "playing"


def play(display, game, pace):
    # result is still "lost" when the second game begins.
    global result
    while result == "playing" and display["window"].isOpen():
        wait(seconds_per_move(pace, level_for(game["score"])))
        game["direction"] = steer(game["direction"], display["keys"])
        result = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
    return result
