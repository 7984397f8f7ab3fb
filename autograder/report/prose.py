"""Sets the code and the values in a sentence in a code font. Everything in it stays text."""

import re
from collections.abc import Iterator

from markupsafe import Markup

# A string comes first, so that a student's backticks inside one are left alone.
_STRING = r"""(?<![\w\\])b?(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")(?!\w)"""
_TOKEN = re.compile(
    rf"""(?P<string>{_STRING})
    | `(?P<ticked>[^`\n]+)`
    | (?P<opening>(?<![\w.])[^\W\d][\w.]*(?!\(s\))[(\[] | [\[{{] | \((?=[-\d'"(\[]))
    | (?P<inner>\()
    | (?P<closing>[)\]}}])
    | \b(?P<constant>True|False|None)\b(?!\ of\b)
    | \b(?:be|was|is|returns?|returned|got|given|not)[ ]
      (?P<number>-?\d+(?:\.\d+)?)(?=[.,]?(?:$|\n)|[.,]\ )
    """,
    re.VERBOSE,
)
_LIKE_CODE = re.compile(r"[\w.]+(?:[(\[].*| [-+*/<>=!]+ .+)?")
_TWO_WORDS = re.compile(r"\w [a-z]+ ?[a-z]*[)\]]\Z")


def prose(text: str, quotes_student: bool = False) -> Markup:
    """With `quotes_student`, backticks are the student's own unless they hold a name or call."""
    pieces, done = [], 0
    for start, end, code in _code_in(text, quotes_student):
        pieces += [text[done:start], Markup("<code>{}</code>").format(code)]
        done = end
    return Markup("").join([*pieces, text[done:]])


def _code_in(text: str, quotes_student: bool) -> Iterator[tuple[int, int, str]]:
    """The start and end of each piece of code, and what to show for it."""
    depth = start = 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup or ""
        if kind == "opening" or (kind == "inner" and depth):
            start = start if depth else token.start()
            depth += 1
        elif kind == "closing" and depth:
            depth -= 1
            value = text[start : token.end()]
            is_remark = value[0] in "([" and _TWO_WORDS.search(value)  # as in "(3 of them)"
            if not depth and not is_remark:
                yield start, token.end(), re.sub(r",\n +", ", ", value)  # laid out for a terminal
        elif depth or kind in ("inner", "closing"):
            continue
        elif kind != "ticked":
            yield token.start(kind), token.end(kind), token[kind]
        elif not quotes_student or _LIKE_CODE.fullmatch(token[kind]):
            yield token.start(), token.end(), token[kind]
