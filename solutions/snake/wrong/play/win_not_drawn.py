# Says: the winning move
def play(display, game, pace):
    # Leaves the loop before it draws the last move.
    outcome = "playing"
    level = level_for(game["score"])
    while outcome == "playing" and display["window"].isOpen():
        wait(seconds_per_move(pace, level))
        game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        if outcome != "playing":
            break
        level = level_for(game["score"])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
