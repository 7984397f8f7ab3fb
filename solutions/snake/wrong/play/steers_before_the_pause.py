# Says: returned 'Right'. I pressed Up.
def play(display, game, pace):
    # A key counts one move late.
    outcome = "playing"
    level = level_for(game["score"])
    while outcome == "playing" and display["window"].isOpen():
        game["direction"] = steer(game["direction"], display["keys"])
        wait(seconds_per_move(pace, level))
        outcome = advance(game)
        level = level_for(game["score"])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
