# Says: I closed the window
def play(display, game, pace):
    # Goes on after the window is closed.
    outcome = "playing"
    level = level_for(game["score"])
    while outcome == "playing":
        wait(seconds_per_move(pace, level))
        game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        level = level_for(game["score"])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
