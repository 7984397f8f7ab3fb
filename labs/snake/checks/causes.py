"""Chooses the hint that fits what went wrong, so that it never points at code that is right."""

import re


def new_game_hint(key, value, wanted):
    if key != "snake":
        return f'Step 6 of the handout says what "{key}" starts as.'
    cells = value if isinstance(value, list) else []
    if [cell[1:] for cell in cells if isinstance(cell, tuple)] == [cell[1:] for cell in wanted]:
        return "The row is `size // 2`, which rounds down. `/` and `round` give other numbers."
    return "The snake is a list of three (row, column) tuples: columns 2, 1 and 0, in that order."


def seconds_hint(result, seconds, level):
    if result in (round(seconds, 1), round(seconds, 2)):
        return "That is rounded too much. Return the number as it is, without `round`."
    if level > 1:
        return "Multiply the pace by this level's factor first. Then divide 1 by all of that."
    return ""


def empty_cell_hint(cell, snake, shown):
    if cell == snake[-1] and snake[-2] in shown:
        return "That is the tail, the snake's last cell. Does your loop or slice stop one short?"
    return (
        "Each `grid.show` erases what the last one showed. Put the food and the whole snake "
        "in one dict, and show it once, after your loops."
    )


def status_hint(words, name, said, other_number):
    """`said` holds the numbers that follow `name`, and `other_number` belongs to the other word."""
    if not words:
        return "The label is still empty. Call `setText` on the `label` that you are given."
    if re.search(r"\{(score|level)\S*\}", words):
        return "Put an `f` before the opening quote. Without it, the { } are not filled in."
    if name not in words.lower():
        return f'The word "{name}" is missing. Give both words and both numbers to one `setText`.'
    if not said:
        return f'No number follows "{name}". Build one string with the {name} after that word.'
    if str(other_number) in said:
        return f'The other number follows "{name}". Put each number straight after its own word.'
    return f'Show the parameter `{name}` as it is, as the first number after "{name}".'
