import time


def play(display, game, pace):
    # Waits a hundredth of a second at a time, and redraws after each.
    last = time.time()
    while display["window"].isOpen():
        wait(0.01)
        level = level_for(game["score"])
        outcome = "playing"
        if time.time() - last >= seconds_per_move(pace, level) - 0.005:
            last = time.time()
            game["direction"] = steer(game["direction"], display["keys"])
            outcome = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
        if outcome != "playing":
            return outcome
