"""Markdown for text about code: what looks like a path, a glob, a type or a drawing stays as written."""

import re
from itertools import pairwise
from urllib.parse import unquote

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline.state_inline import Delimiter, StateInline
from markdown_it.token import Token

from interview.markup.code import BOX_CHARACTERS, DRAWING_START
from interview.markup.markdown import MAX_NESTING, NUMBER_OF
from interview.system.file_urls import path_of

_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)
_FILE = re.compile(r"file:|[a-z]:(/|%5c)|(?![a-z][a-z+-]*:|//)[^#]*(/|\.[a-z]\w*(#|:\d|$))", re.IGNORECASE)
_STARS = re.compile(r"\*+")
_CANNOT_PRECEDE = re.compile(r"[A-Za-z0-9/\\._)\]]")
_CANNOT_FOLLOW = re.compile(r"[A-Za-z0-9_]")
_COMPARISON = re.compile(r">=|> ?[$€£¥]?\d++(?![.)] )")
_NUMBER_OF = re.compile(NUMBER_OF)
_DRAWING_START = re.compile(DRAWING_START)
_DRAWING_PART = re.compile(rf"[{BOX_CHARACTERS}|←-↓▲▼]|\+[-=]|^  ")
_TASK = re.compile(r"\[([ xX])\][ \t]+")
# The blocks that a rule's block may end without a blank line.
_INTERRUPTS = ["paragraph", "blockquote", "list"]


def file_of(href: str) -> str | None:
    """The path that a link names, with any `#L10` after it. None for a web address."""
    if _WEB.match(href):
        return None
    return path_of(href) if href[:5].lower() == "file:" else unquote(href)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Only asterisks, and not those of `src/*.py`, `a*b*c` or `**/x`."""
    stars = None if silent else _STARS.match(state.src, state.pos, state.posMax)
    if stars is None:
        return False
    before = state.src[stars.start() - 1] if stars.start() else " "
    after = state.src[stars.end()] if stars.end() < state.posMax else " "
    opens = not (after.isspace() or after in "./\\,)" or _CANNOT_PRECEDE.match(before))
    closes = not (before.isspace() or before in "/\\(" or _CANNOT_FOLLOW.match(after))
    for _ in stars[0]:
        state.push("text", "", 0).content = "*"
        state.delimiters.append(Delimiter(ord("*"), len(stars[0]), len(state.tokens) - 1, -1, opens, closes))
    state.pos = stars.end()
    return True


def _starts_with(pattern: re.Pattern[str], state: StateBlock, line: int) -> bool:
    return bool(pattern.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line]))


def _blockquote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Not `> 100 users`."""
    return not _starts_with(_COMPARISON, state, start) and rules_block.blockquote(state, start, end, silent)


def _heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Not `# of replicas`."""
    return not _starts_with(_NUMBER_OF, state, start) and rules_block.heading(state, start, end, silent)


def _drawing(state: StateBlock, start: int, end: int, silent: bool) -> bool:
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


def _tasks(state: StateCore) -> None:
    """An item's `[ ]` or `[x]` becomes a `task` token, whose content is a ballot box."""
    for (item, _), (paragraph, text) in zip(pairwise(state.tokens), pairwise(state.tokens[1:]), strict=False):
        if (item.type, paragraph.type) != ("list_item_open", "paragraph_open") or not text.children:
            continue
        first = text.children[0]
        if first.type == "text" and (box := _TASK.match(first.content)):
            first.content = first.content[box.end() - 1 :]
            done = box[1] != " "
            text.children.insert(0, Token("task", "", 0, content="☑" if done else "☐", meta={"done": done}))
            item.attrSet("class", "task")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Anything but a web address or a file, such as `items[0](x)`, isn't a link."""
        return bool(_WEB.match(url) or _FILE.match(url))


parser = _Parser("js-default", {"breaks": True, "maxNesting": MAX_NESTING})
parser.disable(["escape", "entity", "reference", "lheading", "image"])
parser.inline.ruler.at("emphasis", _emphasis)
parser.block.ruler.at("blockquote", _blockquote, {"alt": _INTERRUPTS})
parser.block.ruler.at("heading", _heading, {"alt": ["paragraph", "blockquote"]})
parser.block.ruler.before("table", "drawing", _drawing, {"alt": _INTERRUPTS})
parser.core.ruler.push("tasks", _tasks)
