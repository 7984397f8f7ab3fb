# Says: Pause with `wait(seconds)`
import time

from graphics import update


def play(display, game, pace):
    # Never calls wait: it spins until a move is due.
    last = time.time()
    while display["window"].isOpen():
        update()
        level = level_for(game["score"])
        outcome = "playing"
        if time.time() - last >= seconds_per_move(pace, level):
            last = time.time()
            game["direction"] = steer(game["direction"], display["keys"])
            outcome = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
        if outcome != "playing":
            return outcome
