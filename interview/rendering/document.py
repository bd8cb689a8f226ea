"""A markdown document under review. Each block names its lines in the source, and shows the first."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup

from interview.markup.code import with_codes
from interview.markup.markdown import parse
from interview.rendering.markdown_html import Renderer, render
from interview.rendering.media import Pictures

WRAPPED_FROM = 60
"""A line of this length ends because the author's editor wrapped it. A shorter one ends on purpose."""


class Heading(NamedTuple):
    """An item of the contents. `at` is its line in the source."""

    at: int
    level: int
    text: str


class Document(NamedTuple):
    """The HTML, and its headings."""

    html: Markup
    headings: list[Heading]


def document(
    lines: Sequence[str], first_number: int, prefix: str, pictures: Pictures | None = None
) -> Document | None:
    """None if it can only be shown as source. A heading's id is the prefix and its `at`."""
    # The parser would take a lone carriage return for a line's end, and editors don't.
    tokens = parse("\n".join(lines).replace("\r", " ") + "\n", is_document=True)
    if tokens is None:
        return None
    headings, anchors, seen = [], {}, Counter[str]()
    for at, token in enumerate(tokens):
        if token.type == "footnote_reference_open":
            anchors[f"^{token.meta['label']}".lower()] = f"{prefix}{_lines(token)[0]}-note"
        elif token.type == "heading_open":
            text = "".join(child.content for child in tokens[at + 1].children or ())
            slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")  # As GitHub names it.
            anchors[f"{slug}-{seen[slug]}" if seen[slug] else slug] = f"{prefix}{_lines(token)[0]}"
            seen[slug] += 1
            if token.level == 0 and text.strip():
                headings.append(Heading(_lines(token)[0], int(token.tag[1]), with_codes(text)))
    return Document(render(tokens, _Renderer(pictures, first_number - 1, prefix, anchors)), headings)


def _lines(token: Token) -> tuple[int, int]:
    start, end = token.map or (0, 0)
    return start + 1, end


class _Renderer(Renderer):
    """A block is what can be commented on alone: a paragraph, a heading, a table's row or a line of code."""

    def __init__(self, pictures: Pictures | None, offset: int, prefix: str, anchors: dict[str, str]) -> None:
        super().__init__(pictures)
        self._offset, self._prefix, self._anchors = offset, prefix, anchors

    def _block(self, first: int, last: int) -> str:
        return f' data-at="{first}"' + (f' data-to="{last}"' if last > first else "")

    def _number(self, at: int) -> str:
        return f'<span class="new">{at + self._offset}</span>'

    def _start(self, tag: str, token: Token, classes: str = "") -> str:
        first, last = _lines(token)
        start = super()._start(tag, token, classes).removesuffix(">")
        name = f' id="{self._prefix}{first}"' * (token.type == "heading_open")
        return f"{start}{name}{self._block(first, last)}>{self._number(first)}"

    def _anchor(self, name: str, hint: str) -> tuple[str, str]:
        if target := self._anchors.get(unquote(name).lower()):
            return str(Markup('<a href="#{}" title="{}">').format(target, hint)), "</a>"
        return super()._anchor(name, hint)

    def paragraph_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return self._start("p", tokens[idx], "tight" * tokens[idx].hidden) + self._box(tokens[idx - 1])

    def paragraph_close(self, *_: Any) -> str:
        return "</p>"

    def footnote_reference_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        start = super().footnote_reference_open(tokens, idx)
        return start.replace(">", f' id="{self._prefix}{_lines(tokens[idx])[0]}-note">', 1)

    def tr_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return f"<tr{self._block(*_lines(tokens[idx]))}>"

    def td_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        row = tokens[idx - 1]
        return super().td_open(tokens, idx) + (self._number(_lines(row)[0]) if row.type == "tr_open" else "")

    th_open = td_open

    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        html, (first, last) = super().fence(tokens, idx, options, env), _lines(tokens[idx])
        if not html.startswith('<div class="code"') or not tokens[idx].content:
            return f'<div class="figure"{self._block(first, last)}>{self._number(first)}{html}</div>'
        numbers = count(first + (tokens[idx].type == "fence"))

        def line(found: re.Match[str]) -> str:
            at = first if found[2] else next(numbers)
            return f"{found[1]}{self._block(at, at)}>{self._number(at)}"

        return re.sub(r'(<span class="line[^>]*|<div class="code-(title)"[^>]*)>', line, html)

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
