# Says: as it is now
def play(display, game, pace):
    # The direction is read once, before the loop.
    d = game["direction"]
    while display["window"].isOpen():
        level = level_for(game["score"])
        wait(seconds_per_move(pace, level))
        game["direction"] = steer(d, display["keys"])
        result = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
        if result != "playing":
            return result
    return "lost"
