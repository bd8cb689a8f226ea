"""The templates, and what they can call."""

from functools import cache, lru_cache
from pathlib import Path

import jinja2
import msgspec
from markupsafe import Markup

from interview.markup.code import with_codes
from interview.markup.markdown import is_document
from interview.question_types.option_keys import OptionKey
from interview.rendering import assets, charts, code, markdown, media, sites, tables

LONG_TEXT = 20_000
"""From this many characters on, `direction.js` sets a text area's direction, and says why."""


def auto_direction(text: str) -> Markup:
    """The `dir` attribute of a text area that holds this text."""
    return Markup(' dir="auto"' if len(text) < LONG_TEXT else "")


@lru_cache(maxsize=64)
def key_attribute(key: OptionKey) -> Markup:
    """What tells an option's script and its style which key picks it."""
    name = "data-own-number" if key.is_own else "data-digit"
    return Markup(' {}="{}"').format(name, key.text) if key.text else Markup()


def to_json(data: object) -> Markup:
    """JSON that is safe in a `<script>` element, and in an attribute between single quotes."""
    text = msgspec.json.encode(data).decode()
    return Markup(text.replace("&", "\\u0026").replace("<", "\\u003c").replace("'", "\\u0027"))


@cache
def environment() -> jinja2.Environment:
    """The one environment of this process."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent.parent / "templates"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters.update(
        markdown=markdown.markdown,
        preview=markdown.preview,
        is_document=is_document,
        remote_link=media.remote_link,
        label=markdown.label,
        highlight=code.highlight,
        with_codes=with_codes,
        self_contained=sites.self_contained,
        payload=media.payload,
        image_address=media.image_address,
        json=to_json,
        auto_direction=auto_direction,
        key_attribute=key_attribute,
        modules=assets.modules,
        inline=markdown.inline,
        heading_and_body=markdown.heading_and_body,
        cards_across=media.cards_across,
        chart_picture=charts.chart_picture,
        cell=tables.cell,
        table_rows=tables.table_rows,
    )
    templates.globals.update(source=assets.source, static=assets.root)
    return templates


def load_templates() -> None:
    """Compile them all now."""
    for name in environment().list_templates():
        environment().get_template(name)
