"""Markdown for text about code: what looks like a path, a glob or a type stays as it was written."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Delimiter, StateInline
from markdown_it.token import Token
from markupsafe import Markup

from interview.model.form import Content
from interview.rendering.code import highlight

_MAX_NESTING = 20
_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)
_FILE = re.compile(r"file:|[a-z]:(/|%5c)|(?![a-z][a-z+-]*:|//)[^#]*(/|\.[a-z]\w*(#|:\d|$))", re.IGNORECASE)
_STARS = re.compile(r"\*+")
_CANNOT_PRECEDE = re.compile(r"[A-Za-z0-9/\\._)\]]")
_CANNOT_FOLLOW = re.compile(r"[A-Za-z0-9_]")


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


def _link_open(_: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, str]) -> str:
    href = str(tokens[index].attrs["href"])
    if _WEB.match(href):
        env["closer"] = "</a>"
        return str(Markup('<a href="{}" target="_blank" rel="noopener noreferrer">').format(href))
    env["closer"] = "</button>"
    target = unquote(re.sub(r"(?i)^file:(//(localhost)?)?(/(?=[a-z]:))?", "", href))
    chip = Markup('<button type="button" class="chip" data-path="{}" title="{}">')
    return str(chip.format(re.sub(r"#L?\d[-\dLC]*$", "", target), target))


def _code(_: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    content = Content(token.content.removesuffix("\n"), lang=next(iter(token.info.split()), None))
    return f'<div class="code">{highlight(content)}</div>'


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Anything but a web address or a file, such as `items[0](x)`, isn't a link."""
        return bool(_WEB.match(url) or _FILE.match(url))


parser = _Parser("js-default", {"breaks": True, "maxNesting": _MAX_NESTING})
parser.disable(["escape", "entity", "reference", "lheading", "image"])
parser.inline.ruler.at("emphasis", _emphasis)
parser.add_render_rule("link_open", _link_open)
parser.add_render_rule("link_close", lambda _, tokens, index, options, env: env["closer"])
parser.add_render_rule("fence", _code)
parser.add_render_rule("code_block", _code)
parser.add_render_rule(
    "paragraph_open", lambda _, tokens, at, *rest: "" if tokens[at].hidden else '<p dir="auto">'
)
# The author's headings would muddle the page's own outline for a screen reader.
parser.add_render_rule("heading_open", lambda *_: '<p class="heading" dir="auto">')
parser.add_render_rule("heading_close", lambda *_: "</p>")
parser.add_render_rule("table_open", lambda *_: '<div class="table" tabindex="0"><table>')
parser.add_render_rule("table_close", lambda *_: "</table></div>")


def render(text: str) -> Markup:
    """The text as HTML. What is nested too deep for the parser, which would drop it, is shown as written."""
    tokens = parser.parse(text)
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        return Markup('<div class="code">{}</div>').format(highlight(Content(text)))
    return Markup(parser.renderer.render(tokens, parser.options, {}).rstrip())
