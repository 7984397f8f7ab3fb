# Says: not on the screen
def play(display, game, pace):
    # The screen is always one move behind the game.
    outcome = "playing"
    level = level_for(game["score"])
    while outcome == "playing" and display["window"].isOpen():
        game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        level = level_for(game["score"])
        wait(seconds_per_move(pace, level))
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
