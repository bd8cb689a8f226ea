"""The templates, and what they can call."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
import msgspec
from markupsafe import Markup

from interview.rendering import code, markdown, media, tables


class _Cache(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes longer than all the rest of a page. Doing without is no error."""

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError, EOFError, ValueError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def to_json(data: object) -> Markup:
    """JSON that is safe in a `<script>` element, and in an attribute between single quotes."""
    text = msgspec.json.encode(data).decode()
    return Markup(text.replace("&", "\\u0026").replace("<", "\\u003c").replace("'", "\\u0027"))


@cache
def environment() -> jinja2.Environment:
    """The one environment of this process."""
    try:
        bytecode_cache = _Cache(
            pattern="agent-interview-%s.cache"
        )  # In Jinja's private folder for this user.
    except (OSError, RuntimeError):
        bytecode_cache = None
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent.parent / "templates"),
        bytecode_cache=bytecode_cache,
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters.update(
        markdown=markdown.markdown,
        label=markdown.label,
        highlight=code.highlight,
        payload=media.payload,
        image_address=media.image_address,
        json=to_json,
        inline=markdown.inline,
        heading_and_body=markdown.heading_and_body,
        cards_across=media.cards_across,
        cell=tables.cell,
        table_rows=tables.table_rows,
    )
    return templates
