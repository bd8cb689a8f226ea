"""Inline markdown for text about code: the parser's own rules, but not on a path, a glob or a call."""

import re
from collections.abc import Iterator
from itertools import chain

from markdown_it import rules_inline
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline.state_inline import Delimiter, StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_inline_dollar

MAX_LINK_TEXT = 2000
"""A `[` that isn't closed within this many characters starts no link, and so costs no search for its end."""

_STARS = re.compile(r"\*+")
_LETTER = r"0-9A-Za-z\u00c0-\u058f"  # Of scripts that have spaces between words.
_CANNOT_PRECEDE = re.compile(rf"[{_LETTER}/\\._)\]^]")
_CANNOT_FOLLOW = re.compile(rf"[{_LETTER}_]")
_ENCLOSING = ('""', "''", "[]", "{}", "<>", "“”", "‘’")
_SUBSCRIPT = re.compile(r"(?:(?<=[A-Za-z0-9_)\]])|(?<=\?\.)|(?<=[A-Za-z0-9_]!))\[(?![^\]]{0,200}\]\(https?:)")
_NAME = re.compile(r"(?<![\w./\\-])_++(?!\w*+(?:[(/\\]|\.\w|-\w*\.\w))|(?<!_)_++(?![\w(/\\]|\.\w)")
_DUNDER = re.compile(r"__(\w+)__")
_MORE_DUNDERS = """main all file path spec version author future slots enter exit aenter aexit await aiter
anext next del getattr missing debug import cause context traceback package loader metaclass pycache tests
mocks snapshots fixtures proto dirname filename typename tablename attribute declspec asm func"""
_DUNDERS = {
    *(name.strip("_") for name in chain(*map(dir, (type, int, dict, property, type(lambda: 0))))),
    *_MORE_DUNDERS.split(),
}
_ESCAPE = re.compile(r"\\[*_`\[\]<>#~$!&]|(?<![^\n])\\[-+]|(?<=\d)\\[.)](?!\S)|(?<=\S)\\\n")
_PATH_OR_PATTERN = re.compile(r"[A-Za-z]:\\|\\[\w\\](?<!_)|\w\\\*\.")
_MATH = re.compile(
    r"(?<![A-Za-z0-9$])(?:\$`[^`]{1,2000}`\$|\$\$[^$`]{1,2000}\$\$"
    r"|\$(?![^$\\]{0,200} [a-z]{3,} |[\d.,]+ [a-z]{2})[^$`\"]{1,2000}\$)"
    r"(?![A-Za-z0-9_({$])"
)
_math = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)
_BREAK = r"(?P<br><br ?/?>)"
_PAIR = r"<(?P<tag>kbd|sub|sup|b|i|strong|em|code|ins|del)>(?P<text>[^<]+)</(?P=tag)>"
_PICTURE = r'(?P<img><img(?: +(?:src|alt|width|height)="[^"<>]*")+ */?>)'
TAGS = re.compile(_BREAK)
DOCUMENT_TAGS = re.compile(f"{_BREAK}|{_PAIR}|{_PICTURE}")


def stars(state: StateInline, silent: bool) -> bool:
    """Not those of `src/*.py`, `a*b*c` or `V^*(s)`. Unlike CommonMark's, they may close before Chinese."""
    run = None if silent else _STARS.match(state.src, state.pos, state.posMax)
    if run is None:
        return False
    before = state.src[run.start() - 1] if run.start() else " "
    after = state.src[run.end()] if run.end() < state.posMax else " "
    is_lone, is_named = len(run[0]) == 1, before + after in _ENCLOSING
    opens = not (after.isspace() or after in "./\\,)" + "_-=" * is_lone or _CANNOT_PRECEDE.match(before))
    closes = not (
        before.isspace() or before in "/\\(^" or _CANNOT_FOLLOW.match(after) or (is_lone and after == "(")
    )
    for _ in run[0]:
        state.push("text", "", 0).content = "*"
        if not is_named:
            state.delimiters.append(
                Delimiter(ord("*"), len(run[0]), len(state.tokens) - 1, -1, opens, closes)
            )
    state.pos = run.end()
    return True


def underscores(state: StateInline, silent: bool) -> bool:
    """Not those of `__init__`, `self._x` or `_layout.tsx`."""
    if silent or state.src[state.pos] != "_":
        return False
    dunder = _DUNDER.match(state.src, state.pos, min(state.posMax, state.pos + 100))
    if dunder and (dunder[1] in _DUNDERS or "_" in dunder[1] or dunder[1].isupper()):
        state.append_pending(dunder[0])
        state.pos = dunder.end()
        return True
    return bool(_NAME.match(state.src, state.pos, state.pos + 100)) and rules_inline.emphasis.tokenize(
        state, silent
    )


def link(state: StateInline, silent: bool) -> bool:
    """Not `handlers["save"](req.body)`."""
    return (
        _is_closed(state, "[")
        and not _SUBSCRIPT.match(state.src, state.pos)
        and rules_inline.link(state, silent)
    )


def image(state: StateInline, silent: bool) -> bool:
    """Not `vec![a](b.c)`."""
    is_macro = bool(state.pos and _CANNOT_FOLLOW.match(state.src, state.pos - 1))
    return _is_closed(state, "![") and not is_macro and rules_inline.image(state, silent)


def _is_closed(state: StateInline, opening: str) -> bool:
    return (
        state.src.startswith(opening, state.pos)
        and state.src.find("]", state.pos, state.pos + MAX_LINK_TEXT) > 0
    )


def escape(state: StateInline, silent: bool) -> bool:
    r"""Only where there is markup to escape, and not in `C:\Users\_x` or `\d+\.\*`."""
    if not _ESCAPE.match(state.src, state.pos):
        return False
    before, after = state.src[max(0, state.pos - 200) : state.pos + 1], state.src[state.pos : state.pos + 200]
    word = before.split()[-1][:-1] + after.split()[0]
    return not _PATH_OR_PATTERN.search(word) and rules_inline.escape(state, silent)


def entity(state: StateInline, silent: bool) -> bool:
    """A token of its own, which keeps what was typed."""
    found = rules_inline.entity(state, silent)
    if found and not silent:
        state.tokens[-1].type = "entity"
    return found


def math(state: StateInline, silent: bool) -> bool:
    """Not `$HOME/$USER`, or two prices."""
    return bool(_MATH.match(state.src, state.pos, state.posMax)) and _math(state, silent)


def tags(pattern: re.Pattern[str], state: StateCore) -> None:
    """The few HTML tags that markdown has no marks for become tokens. No HTML is ever passed on."""
    for at, token in enumerate(state.tokens):
        if token.children and "<" in token.content and not token.meta.get("is_source"):
            in_cell = state.tokens[at - 1].tag in ("td", "th")
            token.children = [
                part
                for child in token.children
                for part in (_split(child.content, pattern, in_cell) if child.type == "text" else [child])
            ]


def _split(text: str, pattern: re.Pattern[str], in_cell: bool) -> Iterator[Token]:
    end = 0
    for found in pattern.finditer(text):
        if found["br"] and not in_cell and text.endswith(" ", 0, found.start()):  # "Use <br> here"
            continue
        yield Token("text", "", 0, content=text[end : found.start()])
        end = found.end()
        if found["br"]:
            yield Token("hardbreak", "br", 0)
        elif found["tag"]:
            yield Token("tag_open", found["tag"], 1)
            yield Token("text", "", 0, content=found["text"])
            yield Token("tag_close", found["tag"], -1)
        else:
            named = dict(re.findall(r'(\w+)="([^"]*)"', found[0]))
            source = unescapeAll(named.get("src", ""))
            yield Token("image", "img", 0, {"src": source}, content=named.get("alt", ""), markup=found[0])
    yield Token("text", "", 0, content=text[end:])
