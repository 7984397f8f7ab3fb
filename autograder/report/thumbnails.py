"""Lays a glance out as one SVG, which stands for a student's work on a card."""

import math
from collections.abc import Iterator
from html import escape

from autograder.model.result import Result
from autograder.report.glance import Glance, Shot, result_glance

_SIDE, _GAP, _LABEL, _LETTER = 480, 6, 24, 9  # the last two are a label's height and width
_STRIP = 160  # its height


def result_thumbnail(result: Result) -> str:
    return thumbnail(result_glance(result))


def thumbnail(seen: Glance) -> str:
    """The windows above and the strip below; "" if no window opened."""
    shots = seen.windows + seen.strip
    if len(shots) <= 1:
        return str(shots[0].svg) if shots else ""
    finals = seen.windows
    if len(finals) == 1:
        finals = [finals[0]._replace(label="last")]
    height = _SIDE - _STRIP if seen.strip else _SIDE
    if seen.left_out:
        height -= _LABEL
    parts = list(_grid(finals, math.ceil(math.sqrt(len(finals))), 0, height))
    if seen.left_out:
        parts.append(_label(f"and {seen.left_out} more", _SIDE / 2, height + _LABEL, _SIDE))
    if seen.strip:
        parts += _grid(seen.strip, len(seen.strip), _SIDE - _STRIP, _STRIP)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_SIDE}" height="{_SIDE}" '
        f'viewBox="0 0 {_SIDE} {_SIDE}" role="img">{"".join(parts)}</svg>'
    )


def _grid(shots: list[Shot], columns: int, top: float, height: float) -> Iterator[str]:
    """Each shot as large as its cell allows, with its label under it."""
    across, down = _SIDE / columns, height / math.ceil(len(shots) / columns)
    for index, shot in enumerate(shots):
        row, column = divmod(index, columns)
        scale = min((across - _GAP) / shot.width, (down - _LABEL - _GAP) / shot.height)
        middle, tall = (column + 0.5) * across, shot.height * scale
        x = middle - shot.width * scale / 2
        y = top + row * down + (down - _LABEL - tall) / 2
        yield (
            f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.4g})">{shot.svg}'
            f'<rect width="{shot.width}" height="{shot.height}" fill="none" stroke="#b9c1ba" '
            f'stroke-width="{1 / scale:.3g}"/></g>'
        )
        yield _label(shot.label, middle, y + tall + _LABEL, across)


def _label(text: str, middle: float, bottom: float, room: float) -> str:
    most = int(room / _LETTER)
    if len(text) > most:
        text = text[: most - 1] + "…"
    return (
        f'<text x="{middle:.1f}" y="{bottom - 6:.1f}" text-anchor="middle" font-size="19" '
        f'font-family="Arial,sans-serif" fill="#44514b">{escape(text)}</text>'
    )
