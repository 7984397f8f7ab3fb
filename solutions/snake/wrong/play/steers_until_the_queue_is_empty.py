# Says: returned 'Up'. `steer('Up', ['Left'])`
def play(display, game, pace):
    # Two quick keys reverse the snake within one move.
    outcome = "playing"
    level = level_for(game["score"])
    while outcome == "playing" and display["window"].isOpen():
        wait(seconds_per_move(pace, level))
        while display["keys"]:
            game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        level = level_for(game["score"])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
