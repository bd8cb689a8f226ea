"""Markdown's blocks: the parser's own rules, mended where they would drop or misread text."""

import re

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from interview.markup.code import BOX_CHARACTERS, DRAWING_START
from interview.markup.markdown import NUMBER_OF

_COMPARISON = re.compile(r">=|> ?[$€£¥]?\d++(?![.)] )")
_NUMBER_OF = re.compile(NUMBER_OF)
_DRAWING_START = re.compile(DRAWING_START)
_DRAWING_PART = re.compile(rf"[{BOX_CHARACTERS}|←-↓▲▼]|\+[-=]|^  ")
_CODE_SPAN = re.compile(r"(?<!`)(`{1,3})[^`]+\1")
_DETAILS = re.compile(
    r"<details(?: open)?>\s*(?:<summary>(.*?)</summary>(.*?)(</details>)?)?\s*+\Z", re.DOTALL
)
_SUMMARY_LINES = 6
"""How far below `<details>` its summary may end."""


def _starts_with(pattern: re.Pattern[str], state: StateBlock, line: int) -> bool:
    return bool(pattern.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line]))


def blockquote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Not `> 100 users`."""
    return not _starts_with(_COMPARISON, state, start) and rules_block.blockquote(state, start, end, silent)


def heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Not `# of replicas`."""
    return not _starts_with(_NUMBER_OF, state, start) and rules_block.heading(state, start, end, silent)


def drawing(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A box drawing or a tree of two lines or more is a code block, though it has no fence."""

    def continues(line: int) -> bool:
        if line >= end or state.isEmpty(line) or state.sCount[line] < state.blkIndent:
            return False
        return bool(_DRAWING_PART.search(state.getLines(line, line + 1, state.blkIndent, False)))

    if not (_starts_with(_DRAWING_START, state, start) and continues(start + 1)):
        return False
    if not silent:
        state.line = start + 2
        while continues(state.line):
            state.line += 1
        token = state.push("code_block", "code", 0)
        token.content = state.getLines(start, state.line, state.blkIndent, False) + "\n"
        token.map = [start, state.line]
    return True


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A row keeps the cells that the header has no column for, and a `|` in its code spans."""
    first = len(state.tokens)
    if not rules_block.table(state, start, end, silent):
        return False
    made, state.tokens[first:] = state.tokens[first:], []
    row = first
    for token in made:
        if token.type == "tr_open":
            row = len(state.tokens)
        elif token.type == "tr_close":
            _mend_row(state, row)
        state.tokens.append(token)
    return True


def _mend_row(state: StateBlock, at: int) -> None:
    """The tokens end with the row that opens at this index: three for each cell."""
    row, made = state.tokens[at], state.tokens[at + 1 :]
    line = getLine(state, (row.map or [0])[0]).strip()
    if len(_cells(line)) == len(made) // 3:
        return
    guarded = _CODE_SPAN.sub(lambda span: re.sub(r"(?<!\\)\|", r"\\|", span[0]), line)
    for column, text in enumerate(_cells(guarded)):
        if 3 * column >= len(made):
            state.tokens += [made[0].copy(attrs={}), made[1].copy(children=[]), made[2].copy()]
        state.tokens[at + 3 * column + 2].content = text.strip()
    for token in state.tokens[at + 3 * len(_cells(guarded)) + 2 :: 3]:
        token.content = ""


def _cells(line: str) -> list[str]:
    cells = escapedSplit(line)
    return cells[not cells[0] : len(cells) - (not cells[-1])]


def details(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`<details>` with its `<summary>`, or `</details>`, on lines of their own. `pair_details` follows."""
    if not state.src.startswith(("<details", "</details>"), state.bMarks[start] + state.tShift[start]):
        return False
    lines = [getLine(state, at).rstrip() for at in range(start, min(end, start + _SUMMARY_LINES))]
    count = next((at + 1 for at, line in enumerate(lines) if "</summary>" in line), 1)
    found = _DETAILS.match("\n".join(lines[:count])) or _DETAILS.match(lines[0])
    if state.is_code_block(start) or not (found or lines[0] == "</details>"):
        return False
    if silent:
        return True
    state.line = start + (count if found and found[1] is not None else 1)
    if found:
        state.push("details_open", "details", 0)
        _push_text(state, "summary", found[1] or "", [start, state.line])
        if (found[2] or "").strip():
            _push_text(state, "paragraph", found[2], [state.line - 1, state.line])
    if not found or found[3]:
        state.push("details_close", "details", 0).map = [state.line - 1, state.line]
    return True


def _push_text(state: StateBlock, kind: str, text: str, lines: list[int]) -> None:
    state.tokens += _text_block(kind, text.strip(), lines, state.level)


def _text_block(kind: str, text: str, lines: list[int] | None, level: int) -> list[Token]:
    tag = "p" if kind == "paragraph" else kind
    return [
        Token(f"{kind}_open", tag, 1, map=lines, level=level, block=True),
        Token("inline", "", 0, map=lines, level=level + 1, content=text, children=[]),
        Token(f"{kind}_close", tag, -1, level=level, block=True),
    ]


def pair_details(state: StateCore) -> None:
    """One that is left open ends with the block that holds it. An end with no start is text."""
    paired: list[Token] = []
    levels: list[int] = []
    for token in state.tokens:
        while levels and token.level < levels[-1]:
            paired.append(Token("details_close", "details", 0, level=levels.pop()))
        if token.type == "details_open":
            levels.append(token.level)
        elif token.type == "details_close":
            if levels[-1:] != [token.level]:
                paired += _text_block("paragraph", "</details>", token.map, token.level)
                continue
            levels.pop()
        paired.append(token)
    state.tokens = paired + [Token("details_close", "details", 0, level=level) for level in levels]


def number_items(state: StateCore) -> None:
    """An item's `value` is the number that its author gave it. Only a list that is all ones counts up."""
    lists: list[list[Token]] = []
    for token in state.tokens:
        if token.type == "ordered_list_open":
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type == "ordered_list_close":
            items = lists.pop()
            counts = all(item.info == "1" for item in items)
            for position, item in enumerate(items, 1):
                item.attrSet("value", position if counts else item.info)


def as_fences(state: StateCore) -> None:
    """Front matter is YAML, and `$$` is the fence `math`. A link's definition has its words as `content`."""
    for token in state.tokens:
        if token.type in ("front_matter", "math_block"):
            token.info = "math" if token.type == "math_block" else "yaml"
            token.type, token.hidden, token.content = "fence", False, token.content.strip("\n") + "\n"
        elif token.type == "definition":
            token.content = "{label}: {url} {title}".format_map(token.meta).strip()
