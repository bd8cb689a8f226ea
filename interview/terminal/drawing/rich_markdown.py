"""Parsed markdown, drawn by Rich.

Rich styles the text and lays out lists, quotes and links. Line breaking stays ours, since Rich takes a
Chinese or Japanese sentence for one word, and so do code and tables, of which it crops what doesn't fit.
"""

from collections.abc import Iterable, Iterator
from io import StringIO
from typing import ClassVar

from markdown_it.token import Token
from rich import markdown
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from rich.theme import Theme

from interview.model.form import Content
from interview.terminal.drawing.code import MAX_DRAWING_WIDTH, code_lines
from interview.terminal.drawing.lines import ACCENT, DIM, Line, prefixed, styled, width_of, wrap
from interview.terminal.drawing.markdown_tokens import adapted
from interview.terminal.drawing.tables import table

_SPARE = MAX_DRAWING_WIDTH + 20
"""Rich is told of this many columns more than there are, so that it crops no drawing in a list."""
_THEME = {
    "code": ACCENT,
    "link": "underline",
    "link_url": DIM,
    "block_quote": "none",
}
_console = Console(
    file=StringIO(), theme=Theme({f"markdown.{name}": style for name, style in _THEME.items()}), height=1
)


def draw(tokens: list[Token], width: int) -> list[Line]:
    """Blocks, as lines of at most this width."""
    segments = _console.render(_Document(tokens), _console.options.update_width(width + _SPARE))
    lines = [_without_padding(_line(line)) for line in Segment.split_lines(segments)]
    # Rich puts an empty line before a list even at the start.
    return lines[next((at for at, line in enumerate(lines) if line), 0) :]


def draw_inline(tokens: list[Token]) -> Line:
    """Inline tokens, as one unwrapped line."""
    return _line(_console.render(_Document([Token("span", "", 1), *tokens, Token("span", "", -1)])))


class _Span(markdown.TextElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return self.text.render(console)


class _Paragraph(markdown.TextElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return _segments(wrap(_runs(self.text), _width(options)))


class _Heading(markdown.TextElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return _segments(wrap(styled(_runs(self.text), "bold"), _width(options)))


class _Rule(markdown.MarkdownElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return _segments([[(DIM, "─" * _width(options))]])


class _Code(markdown.TextElement):
    words = ""

    @classmethod
    def create(cls, markdown: markdown.Markdown, token: Token) -> "_Code":
        block = cls()
        block.words = token.info.strip()
        return block

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        title = wrap([(DIM, self.words)], _width(options)) if self.words else []
        content = Content(self.text.plain, lang=next(iter(self.words.split()), None))
        return _segments(title + code_lines(content, _width(options)))


class _Item(markdown.ListItem):
    marker = "•"

    @classmethod
    def create(cls, markdown: markdown.Markdown, token: Token) -> "_Item":
        item = cls()
        item.marker = str(token.attrs.get("value", cls.marker))
        return item


class _List(markdown.ListElement):
    """Each item after its own number, where Rich would count them."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        items = [item for item in self.items if isinstance(item, _Item)]
        size = max(len(item.marker) for item in items)
        for item in items:
            marker = [(DIM, f" {item.marker:>{size}} ")]
            inner = options.update(width=options.max_width - width_of(marker))
            lines = [_line(line) for line in console.render_lines(item.elements, inner, pad=False)]
            yield from _segments(prefixed(marker, lines or [[]]))


class _Table(markdown.TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows = [self.header.row if self.header else None, *(self.body.rows if self.body else [])]
        head, *body = ([_runs(cell.content) for cell in row.cells] if row else [] for row in rows)
        return _segments(table(head, body, _width(options)))


class _Document(markdown.Markdown):
    elements: ClassVar = markdown.Markdown.elements | {
        "span": _Span,
        "paragraph_open": _Paragraph,
        "heading_open": _Heading,
        "hr": _Rule,
        "fence": _Code,
        "code_block": _Code,
        "table_open": _Table,
        "list_item_open": _Item,
        "bullet_list_open": _List,
        "ordered_list_open": _List,
    }
    inlines = markdown.Markdown.inlines | {"link", "link_url"}

    def __init__(self, tokens: list[Token]) -> None:
        # Not Rich's own __init__, which would build a parser with other rules for each table cell.
        self.parsed = list(adapted(tokens))
        self.style, self.justify, self.hyperlinks = "none", None, True
        self.code_theme = self.inline_code_theme = ""
        self.inline_code_lexer = None


def _width(options: ConsoleOptions) -> int:
    return max(2, options.max_width - _SPARE)


def _runs(text: Text) -> Line:
    return _line(text.render(_console))


def _line(segments: Iterable[Segment]) -> Line:
    return [(str(segment.style) if segment.style else "", segment.text) for segment in segments]


def _segments(lines: list[Line]) -> Iterator[Segment]:
    for line in lines:
        yield from (Segment(text, Style.parse(style)) for style, text in line)
        yield Segment.line()


def _without_padding(line: Line) -> Line:
    while line and not line[-1][1].strip():
        line.pop()
    return line
