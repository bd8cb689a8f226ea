"""Tables, whose columns keep a readable width in any script."""

import msgspec
from markupsafe import Markup

from interview.markup.markdown import is_long_cell
from interview.model.form import Table
from interview.rendering.markdown import inline


def cell(value: object, tag: str = "td", scope: str = "col") -> Markup:
    """A `<td>` or a `<th>` that shows any JSON value."""
    text = value if isinstance(value, str) else "" if value is None else msgspec.json.encode(value).decode()
    if not text:
        return Markup("<td></td>")
    attributes = f' scope="{scope}"' * (tag == "th") + ' class="wraps"' * is_long_cell(text)
    return Markup(f'<{tag} dir="auto"{attributes}>{inline(text)}</{tag}>')


def table_rows(table: Table) -> Markup:
    """The rows of a table's body."""
    marked = dict.fromkeys(table.highlights, ' class="marked"')
    rows = (f"<tr{marked.get(at, '')}>{''.join(map(cell, row))}</tr>" for at, row in enumerate(table.rows))
    return Markup("\n".join(rows))
