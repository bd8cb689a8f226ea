"""The author's markdown as tokens. The parser is imported on first use, since most text needs none."""

import re
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from interview.markup.code import DRAWING_START
from interview.model.form import Content, Question

if TYPE_CHECKING:
    from markdown_it.token import Token

MAX_NESTING = 20
MAX_LENGTH = 500_000
"""Longer markdown is shown as its source: drawing it would keep the person waiting."""
MAX_PARAGRAPH = 20_000
"""So is a longer paragraph, heading or cell. The bytes of an embedded picture don't count."""
MAX_UNWRAPPED_CELL = 20
"""A table's cell of up to this many columns of text stays on one line."""

NUMBER_OF = r"# (?:of |[a-z].*\?)"
"""A `#` that stands for "number", and so starts no heading: `# of replicas`, `# users a day?`."""

_HEADING_MARK = rf"^(?!{NUMBER_OF})#{{1,6}} +"
_INLINE_MARK = re.compile(r"[*`\r\0]|\]\(|~~|<\w+:|\w@\w|://|www\.|<br|\$[^$]*\$")
_BLOCK_MARK = re.compile(r"[|~\n]|^\s*(?:[-+#>_\[]|<details|\d+[.)])|^\s")
_CODE_SPAN = r"(?s)(?<!`)(`{1,3})(?!`)([^`]|[^`].{0,500}?[^`])\1(?!`)"
_BLOCK_START = rf"(?m)^[ \t]*(?:```[^`\n]*$|[-*] \[[ xX]\] |{DRAWING_START})"
_FIRST_LINE_OF_BLOCK = re.compile(
    rf"\s*+(?:(?:```[^`\n]*|~~~[^~\n]*|(?:{DRAWING_START}).*)\n\s*\S|.*\n(?=.*\|)[ |:]*-[- |:]*+\r?\n)"
)


def is_plain(text: str, *, inline: bool = False) -> bool:
    """Whether `parse`, or with `inline` `parse_inline`, would find nothing but the text itself."""
    if len(text) > MAX_LENGTH:
        return inline
    return not (_INLINE_MARK.search(text) or (not inline and _BLOCK_MARK.search(text)))


def has_blocks(text: str) -> bool:
    """Whether a description or a cell holds a fence, a drawing or tasks, which `parse_inline` would spoil."""
    return "\n" in text and bool(re.search(_BLOCK_START, text))


def split_question(question: Question) -> tuple[str, str]:
    """Its heading and its body. A lone line keeps every character.

    A question that opens with a fence, a table or a drawing has no heading.
    """
    if _FIRST_LINE_OF_BLOCK.match(question.question):
        return "", question.question
    return re.sub(_HEADING_MARK, "", question.heading) if question.body else question.heading, question.body


def parse(text: str, *, is_document: bool = False) -> "list[Token] | None":
    """Block tokens, each with its lines in `map`.

    None if it is too long, or nested so deep that the parser would drop text: show it as written.
    """
    from interview.markup.markdown_rules import parser

    if len(text) > MAX_LENGTH:
        return None
    tokens = parser(is_document=is_document).parse(text)
    return None if any(token.level >= MAX_NESTING - 1 for token in tokens) else tokens


def parse_inline(text: str) -> "list[Token]":
    """Emphasis, code spans and links. What would start a block, such as `>` or `#`, stays text."""
    from interview.markup.markdown_rules import parser

    return parser().parseInline(text)


def is_document(content: Content) -> bool:
    """Whether it is markdown to be rendered."""
    return (content.lang or "").lower() in ("md", "markdown") and not content.show_source


def is_markdown_name(name: str | None) -> bool:
    """Whether a file of this name is markdown."""
    return (name or "").lower().endswith((".md", ".markdown", ".mdx"))


def pictures_in(document: str) -> list[str]:
    """The addresses of its pictures, as written."""
    tokens = parse(document, is_document=True) if "![" in document or "<img" in document else None
    children = (child for token in tokens or () for child in token.children or ())
    return list(dict.fromkeys(str(child.attrs["src"]) for child in children if child.type == "image"))


def code_spans(label: str) -> list[tuple[bool, str]]:
    """A label's parts, each with whether it is a `code span`."""
    parts = re.split(_CODE_SPAN, label)
    return [(at % 3 == 2, part) for at, part in enumerate(parts) if part and at % 3 != 1]


def is_long_cell(text: str) -> bool:
    """Whether a cell may wrap. If all may, Chinese and Japanese shrink to one character a line."""
    columns = sum(1 + (east_asian_width(character) in "WF") for character in text[: MAX_UNWRAPPED_CELL + 1])
    return columns > MAX_UNWRAPPED_CELL
