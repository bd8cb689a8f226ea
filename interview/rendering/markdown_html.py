"""Markdown tokens as HTML."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup

from interview.markup.markdown import is_long_cell
from interview.markup.markdown_rules import file_of, parser
from interview.model.form import Content
from interview.rendering.code import highlight


class Renderer(RendererHTML):
    """Each public method renders the tokens of its name. A subclass may change some."""

    def link_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """A web link opens outside the form. A file's is a chip that copies its path."""
        href = str(tokens[idx].attrs["href"])
        file = file_of(href)
        env["link_close"] = "</a>" if file is None else "</button>"
        if file is None:
            return str(Markup('<a href="{}" target="_blank" rel="noopener noreferrer">').format(href))
        chip = Markup('<button type="button" class="chip" data-path="{}" title="{}">')
        return str(chip.format(re.sub(r"#L?\d[-\dLC]*$", "", file), file))

    def link_close(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """The end of whichever was opened."""
        return str(env["link_close"])

    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """Highlighted code. A script draws Mermaid's in its place."""
        token = tokens[idx]
        lang = next(iter(token.info.split()), None)
        if lang == "mermaid":
            return f'<div class="diagram"><div class="code">{highlight(Content(token.content))}</div></div>'
        return f'<div class="code">{highlight(Content(token.content, lang))}</div>'

    code_block = fence

    def softbreak(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """With no line feed after it, which would be a second break where white space is kept."""
        return "<br>"

    hardbreak = softbreak

    def paragraph_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """In the direction of its own text."""
        return "" if tokens[idx].hidden else '<p dir="auto">'

    def heading_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """A paragraph, since the author's headings would muddle the page's outline for a screen reader."""
        return f'<p class="heading {tokens[idx].tag}" dir="auto">'

    def heading_close(self, *_: Any) -> str:
        """See `heading_open`."""
        return "</p>"

    def task(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """A character, since a checkbox would pass for one of the form's own."""
        token = tokens[idx]
        return f'<span class="task-box{" ticked" * token.meta["done"]}">{token.content}</span>'

    def table_open(self, *_: Any) -> str:
        """In a box that scrolls sideways."""
        return '<div class="table" tabindex="0"><table>'

    def table_close(self, *_: Any) -> str:
        """See `table_open`."""
        return "</table></div>"

    def td_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """Only a long cell wraps."""
        token = tokens[idx]
        wraps = ' class="wraps"' if is_long_cell(tokens[idx + 1].content) else ""
        return f'<{token.tag} dir="auto"{wraps}{self.renderAttrs(token)}>'

    th_open = td_open


_renderer = Renderer(parser)


def render(tokens: Sequence[Token], renderer: Renderer = _renderer) -> Markup:
    """Block or inline tokens as HTML."""
    return Markup(renderer.render(tokens, parser.options, {}).rstrip("\n"))
