# Says: Only `wait` collects the keys
import time


def play(display, game, pace):
    # time.sleep neither updates the window nor collects the keys.
    while display["window"].isOpen():
        level = level_for(game["score"])
        time.sleep(seconds_per_move(pace, level))
        game["direction"] = steer(game["direction"], display["keys"])
        result = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
        if result != "playing":
            return result
    return "lost"
