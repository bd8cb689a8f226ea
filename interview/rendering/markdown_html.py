"""Markdown tokens as HTML."""

import re
from collections.abc import Sequence
from typing import Any
from unicodedata import bidirectional

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup

from interview.markup.code import with_codes
from interview.markup.markdown import is_long_cell
from interview.markup.markdown_rules import file_of, is_embedded, parser
from interview.model.form import Content
from interview.rendering.code import highlight, visible
from interview.rendering.media import Pictures, remote_link

LONG_RUN = 500
"""Tokens, in one paragraph."""

_CHIP = Markup('<button type="button" class="chip" data-path="{}" title="{}">')


class Renderer(RendererHTML):
    """Each public method renders the tokens of its name. A subclass may change some.

    For `review/lines.js`: an `aside` is no part of the running text, and `data-typed` is an element's source.
    """

    def __init__(self, pictures: Pictures | None = None) -> None:
        super().__init__()
        self._pictures = pictures

    def renderInline(self, tokens: Sequence[Token], options: OptionsDict, env: EnvType) -> str:
        """A long run states its direction: under `dir="auto"`, Chromium takes quadratic time to read it."""
        html = super().renderInline(tokens, options, env)
        if len(tokens) < LONG_RUN:
            return html
        kinds = (bidirectional(character) for token in tokens for character in token.content)
        first = next((kind for kind in kinds if kind in ("L", "R", "AL")), "L")
        return f'<span dir="{"ltr" if first == "L" else "rtl"}">{html}</span>'

    def text(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """With a mark for each character that can't be seen."""
        return visible(tokens[idx].content)

    def code_inline(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """See `text`."""
        return f"<code>{visible(tokens[idx].content)}</code>"

    def entity(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """The character that it names."""
        return f'<span data-typed="{Markup.escape(tokens[idx].markup)}">{self.text(tokens, idx)}</span>'

    def math_inline(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """As typed, until a script draws it."""
        typed = tokens[idx].markup + tokens[idx].content + tokens[idx].markup
        return f'<span class="math" data-typed="{Markup.escape(typed)}">{visible(typed)}</span>'

    math_inline_double = math_inline

    def link_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """A web link opens outside the form. A file's is a chip that copies its path."""
        token, picture = tokens[idx], ""
        if "link_end" in env:  # As in `[<https://a.test>](b.md)`.
            env["inner"] = True
            return ""
        href, title = str(token.attrs["href"]), token.attrs.get("title")
        if [each.type for each in tokens[idx + 1 : idx + 3]] == ["image", "link_close"]:
            picture = self.image(tokens, idx + 1, options, env)  # Beside the link: it takes its own click.
        hint, file = _hint(token, href), file_of(href)
        if href.startswith("#"):
            start, end = self._anchor(href[1:], hint)
        elif file is None:
            link = Markup('<a href="{}" title="{}" target="_blank" rel="noopener noreferrer">')
            start, end = link.format(href, hint), "</a>"
        else:
            start, end = _CHIP.format(re.sub(r"#L?\d[-\dLC]*$", "", file), hint), "</button>"
        env["link_end"] = end + _aside(title)
        return picture + str(start)

    def _anchor(self, name: str, hint: str) -> tuple[str, str]:
        """The tags around a link to a place in the same text."""
        return str(Markup('<span title="{}">').format(hint)), "</span>"

    def link_close(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """The end of whichever was opened."""
        return "" if env.pop("inner", False) else str(env.pop("link_end"))

    def image(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """With its words under it. A remote one waits for a click, and a missing one is its path."""
        token, in_link = tokens[idx], "link_end" in env
        if in_link and (tokens[idx - 1].type, tokens[idx + 1].type) == ("link_open", "link_close"):
            return '<span class="aside">↗</span>'
        src = str(token.attrs["src"])
        is_data = is_embedded(src)
        address = src if is_data else self._pictures and self._pictures(src)
        hint = token.markup or _hint(token, src.partition(",")[0] if is_data else src)
        words = f"<span>{visible(token.content)}</span>" if token.content else ""
        if address:
            shown = str(Markup('<img src="{}" alt="">').format(address))
        elif not in_link and (remote := remote_link(src)):
            shown = f'{remote}<img hidden alt="" referrerpolicy="no-referrer">'
        else:
            words += f"<code>{visible(src)}</code>"
            shown = ""
        start = Markup('<span class="picture" title="{}">').format(with_codes(hint))
        return f"{start}{shown}{words}</span>{_aside(token.attrs.get('title'))}"

    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """Highlighted code, under the words of its first line. A script draws Mermaid's, and math."""
        token = tokens[idx]
        lang, *more = token.info.split() or [""]
        title = f'<div class="code-title" dir="auto">{visible(token.info.strip())}</div>' if more else ""
        label = Markup(' data-lang="{}"').format(with_codes(lang)) if lang and not more else ""
        if lang in ("mermaid", "math"):
            kind = "diagram" if lang == "mermaid" else "math"
            code = highlight(Content(token.content))
            return f'{title}<div class="{kind}"><div class="code"{label}>{code}</div></div>'
        return f'<div class="code"{label}>{title}{highlight(Content(token.content, lang or None))}</div>'

    code_block = fence

    def softbreak(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """With no line feed after it, which would be a second break where white space is kept."""
        return "<br>"

    hardbreak = softbreak

    def _start(self, tag: str, token: Token, classes: str = "") -> str:
        """The start of a block of text, in that text's own direction."""
        return f'<{tag} class="{classes}" dir="auto">' if classes else f'<{tag} dir="auto">'

    def paragraph_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """A tight list's items have none."""
        return ("" if tokens[idx].hidden else self._start("p", tokens[idx])) + self._box(tokens[idx - 1])

    def _box(self, item: Token) -> str:
        """A task's is a character, since a checkbox would pass for one of the form's own."""
        if (done := item.meta.get("checked")) is None:
            return ""
        return f'<span class="task-box{" ticked" * done}">{"☑" if done else "☐"}</span> '

    def list_item_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """With its number, if it has one."""
        return f"<li{self.renderAttrs(tokens[idx])}>"

    def heading_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """A paragraph, since the author's headings would muddle the page's outline for a screen reader."""
        return self._start("p", tokens[idx], f"heading {tokens[idx].tag}")

    def heading_close(self, *_: Any) -> str:
        """See `heading_open`."""
        return "</p>"

    def alert_title_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """It stands for the alert's first line."""
        line = (tokens[idx - 1].map or [0])[0]
        return self._start("p", tokens[idx].copy(map=[line, line + 1]), "markdown-alert-title")

    def definition(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """In small print. Unused, it is a common way to hide a comment."""
        return f"{self._start('p', tokens[idx], 'definition')}{self.text(tokens, idx)}</p>"

    def details_open(self, *_: Any) -> str:
        """Open, since nobody should approve what is folded away."""
        return "<details open>"

    def details_close(self, *_: Any) -> str:
        """See `details_open`."""
        return "</details>"

    def summary_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """One with no words would have no name."""
        return self._start("summary", tokens[idx]) + '<span class="aside">…</span>' * (
            not tokens[idx + 1].content
        )

    def footnote_ref(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """With the author's own label."""
        label = tokens[idx].meta["label"]
        start, end = ("", "") if "link_end" in env else self._anchor(f"^{label}", with_codes(label))
        return f'<sup data-typed="[^{Markup.escape(label)}]">{start}{visible(label)}{end}</sup>'

    def footnote_reference_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """Where it was written."""
        return f'<div class="footnote"><sup>{visible(tokens[idx].meta["label"])}</sup><div>'

    def footnote_reference_close(self, *_: Any) -> str:
        """See `footnote_reference_open`."""
        return "</div></div>"

    def table_open(self, *_: Any) -> str:
        """In a box that scrolls sideways."""
        return '<div class="table" tabindex="0"><table>'

    def table_close(self, *_: Any) -> str:
        """See `table_open`."""
        return "</table></div>"

    def td_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """Only a long cell wraps. An empty one is no header."""
        token, text = tokens[idx], tokens[idx + 1].content
        wraps = ' class="wraps"' if is_long_cell(text) else ""
        return f'<{token.tag if text else "td"} dir="auto"{wraps}{self.renderAttrs(token)}>'

    th_open = td_open

    def th_close(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """See `td_open`."""
        return "</th>" if tokens[idx - 1].content else "</td>"


def _hint(token: Token, address: str) -> str:
    """An address, after the name by which the text refers to it."""
    label = token.meta.get("label")
    return with_codes(f"{label.lower()}: {address}" if label else address)


def _aside(title: object) -> str:
    return f'<span class="aside hint"> ({visible(str(title))})</span>' if title else ""


_renderer = Renderer()


def render(tokens: Sequence[Token], renderer: Renderer = _renderer) -> Markup:
    """The tokens as HTML."""
    return Markup(renderer.render(tokens, parser().options, {}).rstrip("\n"))
