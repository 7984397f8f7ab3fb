"""Decides what it is fair to demand of something that the solution drew or said."""

import ast
import re
from collections import Counter
from collections.abc import Iterable

from autograder.checks.pictures.changes import BLACK, BLANK, Change, colour_name
from autograder.checks.pictures.figures import Figure
from autograder.checks.pictures.picture import Picture
from autograder.checks.reported import has_words, lines_in, numbers_in
from autograder.model.recording import Event, Move
from autograder.model.scene import Window
from autograder.runner.script import read_action

RANDOM, MOVING = "uses random numbers", "is an animation"
ONLY_WORDS = "gives no result, picture or number that I can check without demanding its wording"
_PROMPT = re.compile(
    r"\b(click|press|enter|type|choose|select|pick|please|quit|exit|close|continue|key)|\?\s*$",
    re.IGNORECASE,
)
_MOVES_IN_AN_ANIMATION = 10
_MOST_VALUES = 6
_MOST_SHAPES_LISTED = 30


def is_prompt(words: str) -> bool:
    return bool(_PROMPT.search(words))


def has_digits(words: str) -> bool:
    return any(map(str.isdigit, words))


def _has_letters(words: str) -> bool:
    return any(map(str.isalpha, words))


def is_animation(events: Iterable[Event]) -> bool:
    moves = Counter(event.ids for event in events if isinstance(event, Move))
    return max(moves.values(), default=0) >= _MOVES_IN_AN_ANIMATION


def has_colours(windows: Iterable[Window]) -> bool:
    """Did the author choose any colour or line width? If not, students may choose their own."""
    for window in windows:
        if window.background not in BLANK:
            return True
        for figure in Picture(window).figures:
            is_black = {figure.fill, figure.outline} <= {None, BLACK}
            if figure.kind != "window" and (
                figure.is_solid or figure.line_width > 1 or not is_black
            ):
                return True
    return False


def strings_in(sources: Iterable[str]) -> list[str]:
    """Every string that is written in the code, longest first."""
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    values = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return sorted((value.strip() for value in values if isinstance(value, str)), key=len)[::-1]


def answers_in(events: list[Event], strings: list[str], given: list[str]) -> list[float | str]:
    """The numbers that the solution worked out and told, and the `given` words that it repeated."""
    lines = [line for line in lines_in(events) if not is_prompt(line) and line not in given]
    repeated = [words for words in given if len(words) > 1 and _has_letters(words)]
    answers: list[float | str] = [words for words in repeated if has_words(lines, words)]
    echoes = [number.value for number in numbers_in(given)]
    for line in lines:
        for string in [*repeated, *strings]:
            if has_digits(string) and (string == line or _has_letters(string)):
                line = line.replace(string, " ")
        for number in numbers_in([line]):
            if number.value not in echoes:
                is_whole = re.fullmatch(r"-?[\d,]{1,15}", number.text)
                answers.append(int(number.value) if is_whole else float(f"{number.value:.6g}"))
    answers = list(dict.fromkeys(answers))
    half = _MOST_VALUES // 2
    return answers if len(answers) <= _MOST_VALUES else answers[:half] + answers[-half:]


def reporting(answers: str) -> list[str]:
    """The lines that demand each of these answers of a `run`."""
    return [
        f"for answer in {answers}:",
        "    expect(run, 'the answer').to_report(answer, tolerance=0.001)",
    ]


def as_code(text: str) -> str:
    """Markdown that shows the text as it is."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    space = " " if "`" in text else ""
    return f"{fence}{space}{' '.join(text.split())}{space}{fence}"


def tell_window(code: str) -> str:
    """Words such as "300 by 200 pixels" for the code `student.window(300, 200)`."""
    words = "{} by {} pixels".format(*re.findall(r"\d+", code))
    if "coords=" in code:
        words += f", with `setCoords{code.partition('coords=')[2][:-1]}`"
    return words


def tell_answers(answers: list[float | str]) -> str:
    values = ", ".join(as_code(str(answer)) for answer in answers)
    return f"What it prints or shows includes {values}. Any other words are up to you."


def tell_input(action: str) -> str:
    """Markdown such as "a click at (40, 160)" for "click 40,160"."""
    given = read_action(action)
    if given.kind in ("click", "hover"):
        return f"a {given.kind} at ({given.x}, {given.y})"
    if given.kind == "fill":
        return f"{as_code(given.text)} written in text box {given.item} (an `Entry`)"
    if given.kind == "line":
        return f"{as_code(given.text) if given.text else 'an empty line'} typed in the terminal"
    return f"the key {as_code(given.text)}" if given.kind == "key" else "closing the window"


def tell_change(change: Change, colours: bool) -> str:
    """Markdown that lists all that a check of this change demands."""
    items = [f"Draw {_tell_figure(figure, colours)}." for figure in change.added]
    kept_places = {(figure.kind, figure.points) for figure in change.added}
    for figure in change.removed:
        if (figure.kind, figure.points) not in kept_places:
            items.append(f"Take away {_tell_figure(figure, colours=False)}.")
    if len(items) > _MOST_SHAPES_LISTED:
        items[_MOST_SHAPES_LISTED:] = [f"And so on: there are {len(items)} shapes in all."]
    if change.has_new_background:
        items.insert(0, f"Make the background {colour_name(Picture(change.after).background)}.")
    return "\n".join(f"- {item}" for item in items)


def _tell_figure(figure: Figure, colours: bool) -> str:
    words, font = [str(figure)], figure.item.font
    if figure.kind == "text" and font:
        style = "bold " * font.bold + "italic " * font.italic
        words = [f"the text {as_code(figure.text)} {figure.place}"]
        words.append(f"in {style}{font.family} {font.size}")
    if figure.item.arrow != "none":
        words.append("with two arrowheads" if figure.item.arrow == "both" else "with an arrowhead")
    if colours and figure.is_solid and figure.fill:
        words.append(f"filled with {colour_name(figure.fill)}")
    elif colours and figure.fill not in (None, BLACK):
        words.append(f"in {colour_name(str(figure.fill))}")
    if colours and figure.kind in ("polygon", "oval") and figure.outline != BLACK:
        words.append(f"outlined in {colour_name(figure.outline or str(figure.fill))}")
    if colours and figure.line_width > 1:
        words.append(f"with a line {figure.line_width:g} pixels wide")
    return ", ".join(words)
