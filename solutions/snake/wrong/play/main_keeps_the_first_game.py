# Says: Then I played a second
def play(display, game, pace):
    # This is right. Only a whole game shows the mistake, so this step's last check finds it.
    result = "playing"
    while result == "playing" and display["window"].isOpen():
        wait(seconds_per_move(pace, level_for(game["score"])))
        game["direction"] = steer(game["direction"], display["keys"])
        result = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
    return result


def main():
    # Makes a game only once, so the second begins where the first ended.
    window, theme = open_window()
    options = ask_options(window, theme, options_problem, [16, 6, 3])
    game = new_game(options[0], options[2])
    while options:
        display = make_display(window, theme, options[0])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], 0, 1)
        get_ready(display, theme)
        show_ending(display, theme, play(display, game, options[1]))
        options = ask_options(window, theme, options_problem, options)
