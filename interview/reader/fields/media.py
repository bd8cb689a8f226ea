"""The media blocks of a question or an option.

A block that can't be shown is kept without its payload, and with what the author wrote in `alt`,
so that the page can show that in its place. Only an HTML file that can't be read refuses the form.
"""

import json
import re
from collections.abc import Callable
from typing import Any, Literal

from interview.model.form import Media, Scalar, Site, Table
from interview.reader.diagnostics import show
from interview.reader.fields.context import Context
from interview.reader.fields.files import count_included
from interview.reader.fields.paths import image_source
from interview.reader.keys import MEDIA, TABLE
from interview.reader.objects import Fields
from interview.reader.repair import unquote_if_valid
from interview.reader.scalars import as_number, as_text, is_scalar, normalize, scalar
from interview.system.errors import QuestionsError

MediaType = Literal["image", "table", "chart", "mermaid", "html"]

_PAYLOADS: dict[MediaType, str] = {
    "image": "src",
    "table": "table",
    "chart": "chart",
    "mermaid": "mermaid",
    "html": "html",
}
_NEEDS = {
    "image": '"src": a path, a data: URI or an http(s) URL',
    "table": '"table": {"headers": [...], "rows": [[...]]}',
    "chart": '"chart": {"type": "bar", "data": {...}}',
    "mermaid": '"mermaid": the source of the diagram',
    "html": '"html": the markup, or "src": a file that holds it',
}
_FRAME = frozenset(("type", "alt", "caption", "position", "maxHeight"))
_POSITIONS: tuple[Literal["above", "below", "side"], ...] = ("above", "below", "side")
_LENGTH = r"(?:\d+(?:\.\d+)?|\.\d+)(?:px|r?em|[sld]?vh|vw|vmin|vmax|%|ch|ex|lh|pt|cm|mm|in)"
_FORMULA = rf"(?:calc|min|max|clamp)\((?:{_LENGTH}|[\d.]++|[-+*/,] | )++\)"


def read_media(owner: Fields, context: Context) -> tuple[Media, ...]:
    """Every block of `media`."""
    place, diagnostics = owner.at("media"), owner.diagnostics
    raw = unquote_if_valid(owner.get("media"), diagnostics, place)
    blocks = (
        {f"{place}[{i}]": block for i, block in enumerate(raw)} if isinstance(raw, list) else {place: raw}
    )
    return tuple(_block(block, at, context) for at, block in blocks.items() if block)


def _block(raw: Any, place: str, context: Context) -> Media:
    diagnostics = context.diagnostics
    if not isinstance(raw, dict):
        diagnostics.repair(place, 'read a bare value as {"type": "image", "src": "..."}.')
        raw = {"type": "image", "src": raw}
    fields = Fields(raw, MEDIA, place, diagnostics)
    site = context.stored(raw.get("site"), Site, place)
    origin = raw.get("origin") if context.saved else None
    kind = _kind(fields)
    payload: Any = kind and _payload(kind, fields, context)
    if isinstance(payload, Media):
        site = payload.site
        payload = payload.html
    alt = fields.text("alt")
    if payload is None:
        needs = _NEEDS[kind] if kind else f'a "type" out of {", ".join(map(show, _PAYLOADS))}'
        fields.repair(f"this block can't be shown, so its source is. It needs {needs}.")
        if not (kind and _FRAME.issuperset(raw)):
            alt = json.dumps(raw, ensure_ascii=False)
    return Media(
        kind or "image",
        alt=alt,
        caption=fields.text("caption"),
        position=fields.word("position", _POSITIONS),
        max_height=_max_height(fields),
        origin=origin if isinstance(origin, str) else None,
        site=site,
        **{_PAYLOADS[kind or "image"]: payload},
    )


def _kind(fields: Fields) -> MediaType | None:
    stated = fields.get("type")
    if normalize(str(stated)) in _PAYLOADS:
        return fields.word("type", tuple(_PAYLOADS))
    found: list[MediaType] = [kind for kind, name in _PAYLOADS.items() if name in fields]
    if "rows" in fields and not found:
        found = ["table"]
    if found == ["image"] and stated is None and str(fields.get("src")).lower().endswith((".html", ".htm")):
        found = ["html"]
    # A "video" has a `src` too, and is no image.
    if len(found) != 1 or (
        found == ["image"] and stated is not None and normalize(str(stated)) not in ("img", "svg")
    ):
        return None
    fields.repair(f"read this block's type as {show(found[0])}.")
    return found[0]


def _payload(kind: MediaType, fields: Fields, context: Context) -> Any:
    own = _PAYLOADS[kind]
    name = own if own in fields else "source"
    if kind == "html" and name not in fields and not context.saved and fields.text("src"):
        name = "src"
    for other in (*_PAYLOADS.values(), "source"):
        if other != name and other in fields:
            fields.ignore(other, f"a block of type {show(kind)} shows its {show(own)}")
    readers: dict[MediaType, Callable[[], object]] = {
        "image": lambda: image_source(fields, name, context.folder),
        "table": lambda: _table(fields, name),
        "chart": lambda: _chart(fields, name),
    }
    if kind == "html" and name == "src":
        return _html_file(fields, context)
    return readers[kind]() if kind in readers else fields.verbatim(name)


def _html_file(block: Fields, context: Context) -> Media | str:
    from interview.reader.disk.site import describe_missing, read_page

    try:
        page, watches = read_page(block.text("src") or "", context.folder)
    except QuestionsError as error:
        block.diagnostics.problem(block.at("src"), str(error))
        return ""
    context.watches += watches
    context.included += sum(map(len, page.site.files.values())) if page.site else 0
    count_included(page.html or "", context)
    for sentence in describe_missing(page):
        block.repair(sentence)
    return page


def _chart(block: Fields, name: str) -> object:
    chart = unquote_if_valid(block.get(name), block.diagnostics, block.at(name))
    if isinstance(chart, dict) and isinstance(chart.get("type"), str) and not is_scalar(chart.get("data")):
        # The round trip leaves only the exact types that the model holds.
        return json.loads(json.dumps(chart))
    return None


def _table(block: Fields, name: str) -> Table | None:
    raw = unquote_if_valid(block.get(name), block.diagnostics, block.at(name))
    fields = Fields(raw, TABLE, block.at(name), block.diagnostics) if isinstance(raw, dict) else block
    headers, rows = fields.get("headers") or [], fields.get("rows")
    if not isinstance(headers, list) or not isinstance(rows, list):
        return None
    if rows and all(isinstance(row, dict) for row in rows):
        keys = list(dict.fromkeys(key for row in rows for key in row))
        # Rows that share few keys would make a table far larger than the input.
        if len(keys) * len(rows) > 4 * sum(map(len, rows)):
            return None
        fields.repair("read rows that are objects as lists of cells.")
        if set(keys) == set(map(as_text, headers)) and len(keys) == len(headers):
            keys = [as_text(header) for header in headers]
        headers = headers if len(headers) == len(keys) else keys
        rows = [[row.get(key) for key in keys] for row in rows]
    highlights = fields.wholes("highlights") if "highlights" in fields else block.wholes("highlights")
    return Table(_cells(headers, fields), tuple(_cells(row, fields) for row in rows), highlights)


def _cells(row: Any, fields: Fields) -> tuple[Scalar, ...]:
    cells = row if isinstance(row, list) else [row]
    if cells is not row or not all(map(is_scalar, cells)):
        fields.repair("read each row as a list of plain cells.")
    return tuple(scalar(cell) if is_scalar(cell) else json.dumps(cell, ensure_ascii=False) for cell in cells)


def _max_height(fields: Fields) -> str | None:
    height = fields.get("maxHeight")
    if height is None:
        return None
    pixels = as_number(height)
    text = f"{pixels:g}px" if pixels else str(height).strip().lower()
    if len(text) < 100 and re.fullmatch(_FORMULA, text, re.ASCII):
        return text
    if len(text) < 100 and re.fullmatch(_LENGTH, text := text.replace(" ", ""), re.ASCII):
        return text
    fields.ignore("maxHeight", f'it must be a CSS length such as "300px", not {show(height)}')
    return None
