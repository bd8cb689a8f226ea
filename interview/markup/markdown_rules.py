"""The parsers: GitHub's markdown, in which what looks like a path, a glob or a type stays as typed."""

import re
from functools import cache, partial
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter.index import _front_matter_rule
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from interview.markup import markdown_blocks as blocks
from interview.markup import markdown_inline as inline
from interview.markup.markdown import MAX_NESTING, MAX_PARAGRAPH
from interview.system.file_urls import path_of

_WEB = re.compile(r"https?://|mailto:|xmpp:", re.IGNORECASE)
_LOCAL = re.compile(
    r"#|data:image/|file:|[a-z]:[/\\]|(?![a-z][a-z+-]*:|//)[^#]*(/|\.[a-z]\w*([#?]|:\d|$))", re.IGNORECASE
)
_EMBEDDED = re.compile(r"data:image/[a-z+-]+;base64,[a-z\d+/]+=*", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?:#.*\n)*[\w\"'][\w\"' -]*:")
# The blocks that a rule's block may end without a blank line.
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


def file_of(href: str) -> str | None:
    """The path that a link names, with any `#L10` after it. None for a web address."""
    if _WEB.match(href):
        return None
    return path_of(href) if href[:5].lower() == "file:" else unquote(href)


def is_embedded(address: str) -> bool:
    """Whether it is only an image's bytes. Any other `data:` address may hold words, and so is shown."""
    return bool(_EMBEDDED.fullmatch(address))


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Anything but a web address, a file or a heading, such as `[0](x)`, isn't a link."""
        return bool(_WEB.match(url) or _LOCAL.match(url))

    def normalizeLink(self, url: str) -> str:
        """As typed, since it is shown. A browser encodes what it must."""
        return url

    def normalizeLinkText(self, link: str) -> str:
        """As typed: decoded, an address could pass for another."""
        return link


def _front_matter(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Not a rule with prose under it."""
    return not start and bool(_FRONT_MATTER.match(state.src)) and _front_matter_rule(state, 0, end, silent)


def _inline(state: StateCore) -> None:
    """Parse each block's text, unless it is past the limit: then it stays as typed, line by line."""
    for token in state.tokens:
        if token.type != "inline":
            continue
        token.children = []
        if len(token.content) > MAX_PARAGRAPH and len(_EMBEDDED.sub("", token.content)) > MAX_PARAGRAPH:
            token.meta["is_source"] = True
            for line in token.content.split("\n"):
                token.children += [Token("text", "", 0, content=line), Token("softbreak", "br", 0)]
            token.children.pop()
        else:
            state.md.inline.parse(token.content, state.md, state.env, token.children)


@cache
def parser(*, is_document: bool = False) -> MarkdownIt:
    """A question's own text keeps its underscores, backslashes and entities. A document doesn't."""
    options = {"alerts": True, "tasklists": True, "inline_definitions": True, "store_labels": True}
    md = _Parser("js-default", {"breaks": True, "maxNesting": MAX_NESTING, **options})
    # A footnote stays where it was written, and so shows even if nothing refers to it.
    md.use(gfm_autolink_plugin).use(footnote_plugin, inline=False, move_to_end=False)

    md.block.ruler.at("table", blocks.table, {"alt": ["paragraph", "reference"]})
    md.block.ruler.at("blockquote", blocks.blockquote, {"alt": _INTERRUPTS})
    md.block.ruler.at("heading", blocks.heading, {"alt": ["paragraph", "reference", "blockquote"]})
    md.block.ruler.before("table", "drawing", blocks.drawing, {"alt": _INTERRUPTS})
    md.block.ruler.before("table", "details", blocks.details, {"alt": _INTERRUPTS})
    md.block.ruler.before("fence", "math_block", math_block_dollar(allow_labels=False))
    md.inline.ruler.at("emphasis", inline.stars)
    md.inline.ruler.at("link", inline.link)
    md.inline.ruler.at("image", inline.image)
    md.inline.ruler.before("escape", "math", inline.math)
    for rule in (blocks.pair_details, blocks.number_items, blocks.as_fences):
        md.core.ruler.before("inline", rule.__name__, rule)
    md.core.ruler.at("inline", _inline)
    md.core.ruler.after(
        "inline", "tags", partial(inline.tags, inline.DOCUMENT_TAGS if is_document else inline.TAGS)
    )
    if not is_document:
        return md.disable(["escape", "entity"])
    md.block.ruler.before("table", "front_matter", _front_matter)
    md.inline.ruler.after("emphasis", "underscores", inline.underscores)
    md.inline.ruler.at("escape", inline.escape)
    md.inline.ruler.at("entity", inline.entity)
    return md
