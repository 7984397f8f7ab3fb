"""Reads theme.ini. This is given code: you need not read it, and the checks use their own copy."""

import configparser
from pathlib import Path
from tkinter import TclError

from graphics import GraphWin, Image, Point

THEME_FILE = Path(__file__).with_name("theme.ini")
FACES = ["helvetica", "arial", "courier", "times roman"]
LARGEST_PICTURE = 2048  # pixels each way
USUAL = {
    "theme": {"format": "1"},
    "colors": {
        "background": "#0f211d",
        "board": "#1f4037",
        "lines": "#274d42",
        "text": "#f4f1de",
        "warning": "#ffb4a2",
        "head": "#b5e655",
        "body": "#7cc242",
        "food": "#f2545b",
    },
    "fonts": {"title": "helvetica", "text": "helvetica", "size": "15"},
    "pictures": {"head": "", "body": "", "food": ""},
}


def usual_theme() -> dict:
    """Return the theme that is used where the file says nothing."""
    return {section: dict(settings) for section, settings in USUAL.items()} | {"problem": ""}


def load_theme(window: GraphWin, path: Path = THEME_FILE) -> dict:
    """Return the theme in a file. If it has a mistake, return the usual one with a "problem"."""
    theme = usual_theme()
    try:
        for section, name, value in _settings(path):
            theme[section][name] = _understood(window, path.parent, section, name, value)
    except ValueError as error:
        return usual_theme() | {"problem": f"{path.name} is not used: {error}"}
    return theme


def _settings(path: Path) -> list[tuple[str, str, str]]:
    """Return the section, name and value of each setting in the file."""
    parser = configparser.ConfigParser(interpolation=None, default_section="")
    try:
        # In an INI file, an indented line would continue the one above.
        parser.read_file(line.strip() for line in path.read_text("utf-8-sig").splitlines())
    except OSError as error:
        raise ValueError(f"{error.strerror}.") from None
    except UnicodeError:
        raise ValueError("save it as UTF-8 text.") from None
    except (configparser.DuplicateOptionError, configparser.DuplicateSectionError) as error:
        raise ValueError(f"line {error.lineno} repeats an earlier name.") from None
    except configparser.MissingSectionHeaderError as error:
        raise ValueError(f"line {error.lineno} comes before the first [heading].") from None
    except configparser.ParsingError as error:
        raise ValueError(f"line {error.errors[0][0]} should look like name = value.") from None
    settings = []
    for heading in parser.sections():
        section = heading.strip().lower().replace("colours", "colors")
        if section not in USUAL:
            raise ValueError(f"[{heading}] should be [colors], [fonts] or [pictures].")
        for name, value in parser[heading].items():
            if name not in USUAL[section]:
                raise ValueError(f"[{heading}] has {', '.join(USUAL[section])}, but no {name}.")
            # A remark may follow a value, but a # at the start begins a colour's code.
            settings.append((section, name, value.partition(" #")[0].strip().strip("\"'")))
    return settings


def _understood(window: GraphWin, folder: Path, section: str, name: str, value: str) -> object:
    """Return a setting as the game uses it, or raise a ValueError that says what is wrong."""
    if section == "theme" and value != "1":
        raise ValueError(f"it has format {value}, and this game reads format 1.")
    if section == "colors":
        try:
            window.winfo_rgb(value)
        except TclError:
            raise ValueError(f'for {name}, there is no colour called "{value}".') from None
    if section == "fonts":
        value = value.lower()
        if name == "size" and value not in [str(size) for size in range(10, 19)]:
            raise ValueError(f'the font size must be from 10 to 18, not "{value}".')
        if name != "size" and value not in FACES:
            raise ValueError(f'the {name} font must be one of {", ".join(FACES)}, not "{value}".')
    if section == "pictures" and value:
        try:
            picture = Image(Point(0, 0), str(folder / value))
        except TclError:
            raise ValueError(f'there is no PNG or GIF picture called "{value}".') from None
        if max(picture.getWidth(), picture.getHeight()) > LARGEST_PICTURE:
            raise ValueError(f'"{value}" is more than {LARGEST_PICTURE} pixels across.')
        return picture
    return value
