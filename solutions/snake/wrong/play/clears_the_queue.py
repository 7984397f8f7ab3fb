# Says: `steer('Up', [])`
def play(display, game, pace):
    # The second key of a quick double turn is thrown away.
    outcome = "playing"
    level = level_for(game["score"])
    while outcome == "playing" and display["window"].isOpen():
        wait(seconds_per_move(pace, level))
        game["direction"] = steer(game["direction"], display["keys"])
        display["keys"].clear()
        outcome = advance(game)
        level = level_for(game["score"])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
