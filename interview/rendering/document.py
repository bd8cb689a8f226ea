"""A markdown document under review. Each block names its lines in the source, and shows the first."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup

from interview.markup.markdown import parse
from interview.markup.markdown_rules import parser
from interview.rendering.markdown_html import Renderer, render

WRAPPED_FROM = 60
"""A line of this length ends because the author's editor wrapped it. A shorter one ends on purpose."""

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[\w-]*:.*\n(?:.*\n)*?)---[ \t]*\n")


class Heading(NamedTuple):
    """An item of the contents. `at` is its line in the source."""

    at: int
    level: int
    text: str


class Document(NamedTuple):
    """The HTML, and its headings."""

    html: Markup
    headings: list[Heading]


def document(lines: Sequence[str], first_number: int, prefix: str) -> Document | None:
    """None if it can only be shown as source. A heading's id is the prefix and its `at`."""
    # The parser would take a lone carriage return for a line's end, and editors don't.
    text = "\n".join(lines).replace("\r", " ") + "\n"
    if front := _FRONT_MATTER.match(text):
        text = f"~~~yaml\n{front[1]}~~~\n{text[front.end() :]}"
    tokens = parse(text)
    if tokens is None:
        return None
    headings = [
        Heading(
            _lines(token)[0], int(token.tag[1]), "".join(x.content for x in tokens[at + 1].children or ())
        )
        for at, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0
    ]
    renderer = _Renderer(parser)
    renderer.offset, renderer.prefix = first_number - 1, prefix
    return Document(render(tokens, renderer), [heading for heading in headings if heading.text.strip()])


def _lines(token: Token) -> tuple[int, int]:
    start, end = token.map or (0, 0)
    return start + 1, end


class _Renderer(Renderer):
    """A block is what can be commented on alone: a paragraph, a heading, a table's row or a line of code."""

    offset = 0
    prefix = ""

    def _block(self, first: int, last: int) -> str:
        return f' data-at="{first}"' + (f' data-to="{last}"' if last > first else "")

    def _number(self, at: int) -> str:
        return f'<span class="new">{at + self.offset}</span>'

    def paragraph_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        first, last = _lines(tokens[idx])
        tight = ' class="tight"' * tokens[idx].hidden
        return f'<p dir="auto"{tight}{self._block(first, last)}>{self._number(first)}'

    def paragraph_close(self, *_: Any) -> str:
        return "</p>"

    def heading_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        first, last = _lines(tokens[idx])
        start = super().heading_open(tokens, idx).removesuffix(">")
        return f'{start} id="{self.prefix}{first}"{self._block(first, last)}>{self._number(first)}'

    def tr_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return f"<tr{self._block(*_lines(tokens[idx]))}>"

    def td_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        row = tokens[idx - 1]
        return super().td_open(tokens, idx) + (self._number(_lines(row)[0]) if row.type == "tr_open" else "")

    th_open = td_open

    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        html, (first, last) = super().fence(tokens, idx, options, env), _lines(tokens[idx])
        if html.startswith('<div class="diagram"') or not tokens[idx].content:
            return f'<div class="figure"{self._block(first, last)}>{self._number(first)}{html}</div>'
        numbers = count(first + (tokens[idx].type == "fence"))

        def line(found: re.Match[str]) -> str:
            at = next(numbers)
            return f"{found[1]}{self._block(at, at)}>{self._number(at)}"

        return re.sub(r'(<span class="line[^>]*)>', line, html)

    code_block = fence

    def softbreak(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        length = 0
        for at in range(idx - 1, -1, -1):
            if tokens[at].type.endswith("break"):
                break
            length += (
                len(tokens[at].content) + len(tokens[at].markup) + len(str(tokens[at].attrs.get("href", "")))
            )
        following = next((x for x in tokens[idx + 1 : idx + 3] if x.content or x.markup), None)
        starts_label = following is not None and following.type == "strong_open"  # "**Goal:** …"
        return "\n" if length >= WRAPPED_FROM and not starts_label else "<br>"
