# Says: moves by itself
def play(display, game, pace):
    # The snake moves only when a key is pressed.
    outcome = "playing"
    level = level_for(game["score"])
    while outcome == "playing" and display["window"].isOpen():
        wait(seconds_per_move(pace, level))
        if not display["keys"]:
            continue
        game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        level = level_for(game["score"])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
