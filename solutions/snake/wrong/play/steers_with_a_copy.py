# Says: not a copy
def play(display, game, pace):
    # Keys are removed from a copy, so they stay in the queue.
    while display["window"].isOpen():
        level = level_for(game["score"])
        wait(seconds_per_move(pace, level))
        game["direction"] = steer(game["direction"], display["keys"][:])
        result = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
        if result != "playing":
            return result
    return "lost"
