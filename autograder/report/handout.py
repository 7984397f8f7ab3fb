"""A lab's handout as HTML: whole, or one step's section. It is slow to import."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from autograder.report.templating import render
from autograder.report.text import safe

ReadFile = Callable[[str], bytes | None]  # given a path in the lab's folder
MOST_SECTION_BYTES = 600_000  # of pictures, in a page that a student may send to someone
_MOST_PAGE_BYTES = 5_000_000  # a pack's file can have 8 MB, and base64 adds a third
_PICTURE_TYPES = {
    ".png": "png", ".gif": "gif", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp",
    ".svg": "svg+xml",
}  # fmt: skip
_ALLOWED_TAG = re.compile(r"<(/?)(small|sub|sup|kbd|br) ?/?>")
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("html_block")


class Heading(NamedTuple):
    start: int  # the index of its first token
    level: int
    words: str
    code: str  # those of its words that are in backticks


class Entry(NamedTuple):
    """A line of the page's contents."""

    anchor: str
    words: str
    is_step: bool


def handout_page(markdown: str, title: str, steps: Sequence[str], read: ReadFile) -> str:
    """One page with its pictures inside it, and a list of its sections."""
    tokens = _parse(markdown)
    headings = _headings(tokens)
    of_steps = [_heading_of(step, headings) for step in steps]
    anchors: list[str] = []
    contents = []
    for heading in headings:
        anchor = re.sub(r"[^\w -]", "", heading.words.lower()).replace(" ", "-")  # as on GitHub
        anchors.append(anchor)
        if anchors.count(anchor) > 1:
            anchor += f"-{anchors.count(anchor) - 1}"
        tokens[heading.start].attrSet("id", anchor)
        if heading.level == 2 or heading in of_steps:
            contents.append(Entry(anchor, _without_parameters(heading.words), heading in of_steps))
    if headings and headings[0][:2] == (0, 1) and headings[0] not in of_steps:
        title = headings.pop(0).words
        tokens[0].hidden = tokens[2].hidden = True
        tokens[1].children = []
    # The list of sections comes after the introduction.
    split = next((heading.start for heading in headings if not tokens[heading.start].level), 0)
    _embed_pictures(tokens, read, _MOST_PAGE_BYTES)
    introduction, body = _html(tokens[:split]), _html(tokens[split:])
    return render("handout", title=title, introduction=introduction, contents=contents, body=body)


def section_html(markdown: str, step: str, read: ReadFile) -> Markup:
    """The step's heading and all that is under it. Empty if it has none."""
    tokens = _parse(markdown)
    headings = _headings(tokens)
    own = _heading_of(step, headings)
    if not own:
        return Markup()
    ends = [other.start for other in headings if other > own and other.level <= own.level]
    section = tokens[own.start : min(ends, default=None)]
    for token in section:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3" if token.tag == f"h{own.level}" else "h4"
    _embed_pictures(section, read, MOST_SECTION_BYTES)
    return _html(section)


def _parse(markdown: str) -> list[Token]:
    return _MARKDOWN.parse(safe(markdown.removeprefix("\ufeff")))


def _headings(tokens: list[Token]) -> list[Heading]:
    headings = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            parts = tokens[index + 1].children or []
            words = "".join(part.content for part in parts if part.type in ("text", "code_inline"))
            code = " ".join(part.content for part in parts if part.type == "code_inline")
            headings.append(Heading(index, int(token.tag[1]), words, code))
    return headings


def _heading_of(step: str, headings: list[Heading]) -> Heading | None:
    """The shortest that names it, and preferably as code: "Door" may be in the title too."""
    name = re.compile(rf"(?<![\w.]){re.escape(step)}(?!\.?\w)", re.IGNORECASE)
    as_code = [heading for heading in headings if name.search(_without_parameters(heading.code))]
    in_words = [heading for heading in headings if name.search(_without_parameters(heading.words))]
    return min(
        as_code or in_words,
        key=lambda heading: (step not in heading.words, len(heading.words)),
        default=None,
    )


def _without_parameters(words: str) -> str:
    return re.sub(r"(?<=\w)\(.*?\)", "", words)


def _embed_pictures(tokens: list[Token], read: ReadFile, room: int) -> None:
    """A picture that is elsewhere, or that there is no room for, becomes a link."""
    for token in tokens:
        for part in token.children or []:
            if part.type != "image":
                continue
            address = str(part.attrGet("src"))
            path = posixpath.normpath(unquote(address))
            kind = _PICTURE_TYPES.get(posixpath.splitext(path)[1].lower())
            data = read(path) if kind else None
            if data and len(data) <= room:
                room -= len(data)
                part.attrSet("src", f"data:image/{kind};base64,{b64encode(data).decode()}")
            elif not address.startswith("data:"):
                words = escape(part.content or path)
                part.type, part.content = "html_block", f'<a href="{escape(address)}">{words}</a>'


def _html(tokens: list[Token]) -> Markup:
    open_tags: list[str] = []
    for token in tokens:
        alignment = token.attrs.pop("style", "")  # the page's policy allows no style attribute
        if alignment:
            token.attrSet("class", str(alignment).removeprefix("text-align:"))
        for part in token.children or []:
            if part.type == "html_inline":
                part.content = _allowed(part.content, open_tags)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    html = html.replace("<table>", '<div class="wide"><table>').replace(
        "</table>", "</table></div>"
    )
    return Markup(html + "".join(f"</{tag}>" for tag in reversed(open_tags)))


def _allowed(tag: str, open_tags: list[str]) -> str:
    """A comment is dropped, and any tag but a few bare ones is shown as text."""
    found = _ALLOWED_TAG.fullmatch(tag)
    if not found:
        return "" if tag.startswith("<!--") else escape(tag)
    is_closing, name = found.groups()
    if is_closing and name in open_tags:
        open_tags.remove(name)
    elif not is_closing and name != "br":
        open_tags.append(name)
    return tag
