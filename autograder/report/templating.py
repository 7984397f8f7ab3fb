"""Fills the templates. Each page carries its style and script, and may load nothing else."""

import hashlib
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from autograder.report.prose import prose
from autograder.report.text import hint_label, points, safe, shorten

_FOLDER = Path(__file__).with_name("templates")
LONGEST_TEXT = 20_000  # characters of any one value


def _as_text(value: object) -> object:
    if type(value) is str:
        return safe(shorten(value, LONGEST_TEXT))
    return points(value) if type(value) is float else value


def _sentence(text: str) -> str:
    """Begin with a capital, unless the first word is a name from the code."""
    return text[0].upper() + text[1:] if re.match(r"[a-z]+(?![\w(.])", text) else text


def _prose(text: str, quotes_student: bool = False) -> Markup:
    return prose(safe(shorten(text, LONGEST_TEXT)), quotes_student)


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER),
    autoescape=True,
    finalize=_as_text,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters.update(sentence=_sentence, prose=_prose, hint_label=hint_label)


def render(page: str, **values: object) -> str:
    return _ENVIRONMENT.get_template(f"{page}.html").render(assets=_assets, **values)


def warm_up() -> None:
    """Compile every template now, so that forked workers need not each do it."""
    for path in _FOLDER.glob("*.html"):
        _ENVIRONMENT.get_template(path.name)


@cache
def _assets(styles: str, scripts: str, may_load: str) -> dict[str, Markup]:
    """A page names its files, and what it may load from beside it: "img", "frame" or both."""
    style, script = (
        "".join((_FOLDER / name).read_text(encoding="utf-8") for name in names.split())
        for names in (styles, scripts)
    )
    nearby = "'self' file:"
    policy = [
        "default-src 'none'; base-uri 'none'; form-action 'none'",
        f"style-src {_fingerprint(style)}; script-src {_fingerprint(script)}",
        f"img-src data: {nearby}" if "img" in may_load else "img-src data:",
    ]
    if "frame" in may_load:
        policy.append(f"frame-src {nearby}")
    return {"style": Markup(style), "script": Markup(script), "policy": Markup("; ".join(policy))}


def _fingerprint(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
