"""The inbox's page, whose script fills in the rows, and what a selected row shows."""

import re
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup, escape

from interview.languages import Translator
from interview.model.alerts import HIDDEN_CODE, Block, mark_hidden
from interview.rendering import assets
from interview.rendering.environment import environment
from interview.rendering.markdown import markdown
from interview.system.settings import Theme

_LINE_CLASSES = {"+": "added", "-": "removed", "@": "meta", "\\": "meta"}


def render_inbox(t: Translator, theme: Theme, data: dict[str, Any], nonce: str) -> str:
    """The whole document. `data` is handed to its scripts."""
    words = {name: text for name, text in t.messages.items() if name.startswith(("inbox.", "script."))}
    sheets = ("theme", "base", "content", "inbox", "inbox-pane", "history")
    styles = assets.styles(*sheets, *([] if theme.name == "default" else [theme.name]))
    template = environment().get_template("inbox.html")
    return template.render(t=t, theme=theme, styles=styles, data={**data, "words": words}, nonce=nonce)


def render_doorway(t: Translator, nonce: str) -> str:
    """The page that leads from a notification to its row."""
    styles = assets.styles("theme", "base", "inbox")
    return environment().get_template("doorway.html").render(t=t, styles=styles, nonce=nonce)


def render_joined(t: Translator, theme: Theme, data: dict[str, Any], sandbox: str, nonce: str) -> str:
    """The page around a joined machine's form."""
    data = {**data, "words": {name: text for name, text in t.messages.items() if name.startswith("script.")}}
    styles, template = assets.styles("theme", "base", "joined"), environment().get_template("joined.html")
    return template.render(t=t, theme=theme, styles=styles, data=data, sandbox=sandbox, nonce=nonce)


def render_blocks(blocks: Iterable[Block]) -> Markup:
    """Safe HTML, whoever made the blocks. It fetches nothing, and only markdown can hide a character."""
    return Markup().join(
        Markup("<figure>{}{}</figure>").format(
            Markup("<figcaption>{}</figcaption>").format(_exact(block.label)) if block.label else "",
            _body(block),
        )
        for block in blocks
    )


def _body(block: Block) -> Markup:
    if block.style == "markdown":
        return Markup('<div class="prose">{}</div>').format(markdown(block.text))
    if block.style == "text":
        return Markup('<p class="plain" dir="auto">{}</p>').format(_exact(block.text))
    if block.style == "code":
        return Markup('<pre class="code" dir="ltr">{}</pre>').format(_exact(block.text))
    lines = (
        f'<span class="line {_LINE_CLASSES.get(line[:1], "")}">{line}\n</span>'
        for line in str(_exact(block.text)).split("\n")
    )
    return Markup(f'<pre class="code" dir="ltr">{"".join(lines)}</pre>')


def _exact(text: str) -> Markup:
    parts = re.split(f"({HIDDEN_CODE})", mark_hidden(text))
    return Markup("".join(f"<mark>{escape(x)}</mark>" if at % 2 else escape(x) for at, x in enumerate(parts)))
