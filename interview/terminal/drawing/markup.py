"""The author's markdown and code, drawn from the page's own HTML so that both read them alike."""

from collections.abc import Iterator
from functools import lru_cache
from html.parser import HTMLParser
from itertools import groupby
from typing import NamedTuple

from interview.rendering import markdown
from interview.terminal.drawing.lines import (
    ACCENT,
    BAD,
    DIM,
    GOOD,
    WARNING,
    Line,
    apart,
    clean,
    hang,
    styled,
    wrap,
)
from interview.terminal.drawing.tables import table

_BLOCKS = {"p", "div", "pre", "ul", "ol", "blockquote", "table", "hr"}
_TAGS = {"strong": "bold", "em": "italic", "s": "strike", "code": ACCENT, "a": "underline"}
_CLASSES = {
    "heading": "bold",
    "chip": "underline",
    "added": GOOD,
    "removed": BAD,
    "meta": ACCENT,
    "marked": "bold",
    "c": DIM,
    "k": "ansimagenta",
    "f": ACCENT,
    "n": WARNING,
    "s": GOOD,
}


class _Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: "list[_Element | str]"

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    def parts(self) -> "list[_Element]":
        return [child for child in self.children if isinstance(child, _Element)]


class _Tree(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.root = _Element("div", {}, [])
        self._open = [self.root]
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, {name: value or "" for name, value in attrs}, [])
        self._open[-1].children.append(element)
        # A hundred stars nest as deep, and drawing recurses.
        if tag not in ("br", "hr") and len(self._open) < 100:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if len(self._open) > 1 and self._open[-1].tag == tag:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self._open[-1].children.append(data)


def prose(text: str, width: int, lead: Line | None = None) -> list[Line]:
    """Markdown. `lead` goes before its first words."""
    root = _Tree(markdown.markdown(clean(text))).root
    if lead and root.parts() and root.parts()[0].tag == "p":
        first = root.children.pop(0)
        return apart([wrap([*lead, *_inline(first)], width), *_blocks(root, width)])
    return apart([wrap(lead, width) if lead else [], *_blocks(root, width)])


@lru_cache(maxsize=4096)
def gist(text: str) -> str:
    """The first line of some markdown, as plain text."""
    return "".join(part for line in prose(text[:1000], 1000)[:1] for _, part in line)


def label(text: str) -> Line:
    """Plain text, but for `code spans`."""
    return list(_inline(_Tree(markdown.label(clean(text))).root)) if "`" in text else [("", clean(text))]


def markup(html: str, width: int) -> list[Line]:
    """HTML that `rendering` made."""
    return apart(_blocks(_Tree(html).root, width))


def _blocks(parent: _Element, width: int) -> Iterator[list[Line]]:
    for is_block, group in groupby(parent.children, lambda c: isinstance(c, _Element) and c.tag in _BLOCKS):
        run = _Element("", {}, list(group))
        if is_block:
            yield from (_block(element, width) for element in run.parts())
        else:
            yield [line for line in wrap(list(_inline(run)), width) if line]


def _block(element: _Element, width: int) -> list[Line]:
    match element.tag:
        case "p":
            return wrap(list(_inline(element)), width)
        case "pre":
            return _code(element.parts()[0].parts(), width)
        case "hr":
            return [[(DIM, "─" * width)]]
        case "blockquote":
            return hang([(DIM, "▎ ")], apart(_blocks(element, width - 2)), [(DIM, "▎ ")])
        case "table":
            rows = (row for section in element.parts() for row in section.parts())
            head, *body = [[list(_inline(cell)) for cell in row.parts()] for row in rows]
            return table(head, body, width)
        case "ul" | "ol":
            lines = []
            for number, item in enumerate(element.parts(), int(element.attributes.get("start", 1))):
                bullet = "• " if element.tag == "ul" else f"{number}. "
                inner = [line for block in _blocks(item, width - len(bullet)) for line in block]
                lines += hang([(DIM, bullet)], inner or [[]])
            return lines
    return apart(_blocks(element, width))


def _code(rows: list[_Element], width: int) -> list[Line]:
    digits = len(rows[-1].attributes.get("data-number", "")) if rows else 0
    lines = []
    for row in rows:
        number = f"{row.attributes['data-number']:>{digits}} " if digits else ""
        bar = (WARNING, "▸ ") if "marked" in row.classes else (DIM, "│ ")
        text = [(style, part.removesuffix("\n")) for style, part in _inline(row)]
        wrapped = wrap(text, width - len(number) - 2, exact=True)
        lines += hang([(DIM, number), bar], wrapped, [(DIM, " " * len(number) + "┆ ")])
    return lines


def _inline(node: _Element | str) -> Line:
    if isinstance(node, str):
        return [("", node)]
    # A <br> needs nothing: the line break that it stands for follows it in the text.
    line = [run for child in node.children for run in _inline(child)]
    target = node.attributes.get("href") or node.attributes.get("title")
    shown = "".join(text for _, text in line) if target else ""
    line = styled(line, " ".join([_TAGS.get(node.tag, ""), *(_CLASSES.get(c, "") for c in node.classes)]))
    return [*line, (f"nobold {DIM}", f" ({target})")] if target and target != shown else line
