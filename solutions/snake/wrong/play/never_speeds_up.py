# Says: At level 2, I expected 0.200
def play(display, game, pace):
    # The time is worked out once, before the loop.
    outcome = "playing"
    level = level_for(game["score"])
    seconds = seconds_per_move(pace, level)
    while outcome == "playing" and display["window"].isOpen():
        wait(seconds)
        game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        level = level_for(game["score"])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
