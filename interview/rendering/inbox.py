"""The inbox's page. Its script fills in the rows."""

from typing import Any

from interview.languages import Translator
from interview.rendering import assets
from interview.rendering.environment import environment
from interview.system.settings import Theme


def render_inbox(t: Translator, theme: Theme, data: dict[str, Any], nonce: str) -> str:
    """The whole document. `data` is handed to its scripts."""
    words = {name: text for name, text in t.messages.items() if name.startswith(("inbox.", "script."))}
    styles = assets.styles("theme", "base", "inbox", *([] if theme.name == "default" else [theme.name]))
    template = environment().get_template("inbox.html")
    return template.render(t=t, theme=theme, styles=styles, data={**data, "words": words}, nonce=nonce)
