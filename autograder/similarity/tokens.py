"""Reduces Python to the tokens that a disguise leaves alone. The code need not be valid."""

import keyword
from collections.abc import Iterator
from typing import NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Number, String

from autograder.similarity.libraries import FUNCTIONS, METHODS

ANY_NAME = "name"
_LEXER = PythonLexer()
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_DEFINING = ("def", "class")
_LEFT_OUT = ("(", ")", ",", ":", ".", "pass")  # formatters add brackets and commas


class Token(NamedTuple):
    text: str
    line: int  # from 1
    column: int


def blocks_of(code: str) -> list[list[Token]]:
    """One list for the top level, and one for each function and class, so order cannot matter."""
    blocks: list[list[Token]] = [[]]
    enclosing = [(-1, blocks[0])]  # each open block, and the column of its `def`
    for statement in _statements(code):
        first = statement[0]
        while first.column <= enclosing[-1][0]:
            enclosing.pop()
        if first.text in _DEFINING:
            blocks.append([])
            enclosing.append((first.column, blocks[-1]))
        if first.text not in ("import", "from"):
            enclosing[-1][1].extend(_without_names(statement))
    return blocks


def _without_names(statement: list[Token]) -> Iterator[Token]:
    """Keep only the names of library calls: `frog.body.draw(win)` becomes `draw name`."""
    texts = ["", *(token.text for token in statement), ""]
    for before, token, after in zip(texts[:-2], statement, texts[2:], strict=True):
        if token.text in _LEFT_OUT or after == ".":
            continue
        is_name = token.text.isidentifier() and not keyword.iskeyword(token.text)
        is_library = token.text in FUNCTIONS or (before == "." and token.text in METHODS)
        is_call = after == "(" and before not in _DEFINING
        yield token._replace(text=ANY_NAME) if is_name and not (is_library and is_call) else token


def _statements(code: str) -> Iterator[list[Token]]:
    """Logical lines. After a bracket that was never closed, the next `def` starts afresh."""
    statement: list[Token] = []
    depth = 0
    for token in _tokens(code):
        is_end = token.text == "\n" and depth == 0
        if statement and (is_end or token.text in _DEFINING):
            yield statement
            statement, depth = [], 0
        if token.text in _OPENING:
            depth += 1
        elif token.text in _CLOSING:
            depth = max(depth - 1, 0)
        if token.text not in ("\n", ";"):
            statement.append(token)
    if statement:
        yield statement


def _tokens(code: str) -> Iterator[Token]:
    """All but comments, strings and spaces. The end of a line is a token."""
    line, line_start = 1, 0
    for start, kind, text in _LEXER.get_tokens_unprocessed(code + "\n"):
        word = text.strip()
        if kind not in Comment and kind not in String and word != "\\":
            if kind in Number:
                yield Token(_as_value(word), line, start - line_start)
            elif word:
                yield Token(word, line, start - line_start)
            elif "\n" in text:
                yield Token("\n", line, start - line_start)
        if "\n" in text:
            line += text.count("\n")
            line_start = start + text.rindex("\n") + 1


def _as_value(number: str) -> str:
    """One spelling for .5, 0.5 and 0.50."""
    try:
        return str(float(number))
    except ValueError:  # such as 0xFF
        return number.lower()
