"""A page with files of its own, as its frame gets them."""

import base64
import mimetypes
import posixpath
import re
from html import escape
from html.parser import HTMLParser
from itertools import accumulate
from urllib.parse import unquote

from interview.model.form import Media, Site
from interview.rendering import assets

_TYPES = mimetypes.MimeTypes()  # Not the machine's own list, by which Windows may call a script plain text.
_MORE_TYPES = {".mjs": "text/javascript", ".webp": "image/webp", ".woff2": "font/woff2"}
_ADDRESS = re.compile(r"""(?i)((?:\b(?:src|href|poster)\s*=\s*["']|url\(\s*["']?))([^"'()\s?#]{1,300})""")
_VOID = frozenset(
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"]
)


def file_of(page: Media, name: str, nonce: str) -> tuple[bytes, str] | None:
    """The content and the media type of the page, or of one of its files. With a `nonce`, it is held back."""
    site = page.site or Site("", "")
    data = page.html.encode() if page.html is not None and name in ("", site.page) else site.files.get(name)
    if data is None:
        return None
    media_type = "text/html" if name in ("", site.page) else _media_type(name)
    if media_type not in ("text/html", "text/css"):
        return data, media_type

    def from_folder(found: re.Match[str]) -> str:
        """What starts at the root means the page's folder."""
        is_own = found[2][0] == "/" and unquote(found[2][1:]) in (*site.files, site.page)
        return found[1] + ("../" * name.count("/") + found[2][1:] if is_own else found[2])

    text = _ADDRESS.sub(from_folder, data.decode("utf-8-sig", "replace"))
    if media_type == "text/html":
        scripts = assets.source("js/media/inside-frame.js") + assets.source("js/media/inside-site.js")
        path = "" if name == site.page else escape(name)
        text = _with_lines(without_hints(text) if nonce else text)
        text = f'<!doctype html><script nonce="{nonce}" data-page="{path}">{scripts}</script>{text}'
    return text.encode(), media_type


def without_hints(html: str) -> str:
    """With no link but to a stylesheet, and nothing in a nested frame, where one might stand.

    Of two attributes with one name the first counts, so this holds however a browser reads the rest.
    """

    def defused(tag: re.Match[str]) -> str:
        if tag[1].lower() == "iframe":
            return f"{tag[0]} srcdoc "
        return f"{tag[0]} rel={'stylesheet' if 'stylesheet' in tag[2].lower() else 'none'} "

    return re.sub(r"(?i)<(link|iframe)(?=([\s/][^<>]*))", defused, html)


def self_contained(page: Media) -> str:
    """The page with its styles and images inside it, for a snapshot, where no script runs."""
    files = page.site.files if page.site else {}

    def inlined(text: str, folder: str) -> str:
        def as_data(found: re.Match[str]) -> str:
            name = posixpath.normpath(posixpath.join(folder, unquote(found[2]))).removeprefix("/")
            if name not in files or not _media_type(name).startswith(("image/", "font/")):
                return found[0]
            return f"{found[1]}data:{_media_type(name)};base64,{base64.b64encode(files[name]).decode()}"

        return _ADDRESS.sub(as_data, text)

    def as_style(link: re.Match[str]) -> str:
        address = _ADDRESS.search(link[0])
        name = posixpath.normpath(unquote(address[2])).removeprefix("/") if address else ""
        if not (name in files and name.endswith(".css")):
            return link[0]
        return (
            f"<style>{inlined(files[name].decode('utf-8-sig', 'replace'), posixpath.dirname(name))}</style>"
        )

    html = page.html or ""
    return without_hints(re.sub(r"(?i)<link\s[^<>]*>", as_style, inlined(html, "")) if files else html)


def _media_type(name: str) -> str:
    suffix = posixpath.splitext(name)[1].lower()
    return _MORE_TYPES.get(suffix) or _TYPES.types_map[True].get(suffix, "application/octet-stream")


def _with_lines(html: str) -> str:
    """Each start tag gets its element's first and last line, by which a comment finds it in the source."""
    finder = _Elements()
    try:
        finder.feed(html)
    except AssertionError:  # How the parser refuses some broken declarations.
        return html
    starts, pieces, end = [0, *accumulate(len(line) + 1 for line in html.split("\n"))], [], 0
    for (line, column), last in finder.found.items():
        at = starts[line - 1] + column
        pieces += [html[end:at], f' data-source-lines="{line} {last}"']
        end = at
    return "".join([*pieces, html[end:]])


class _Elements(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[tuple[int, int], int] = {}
        """By the line and the column at which a tag's name ends, the element's last line."""
        self._open: dict[str, list[tuple[int, int]]] = {}

    def handle_starttag(self, tag: str, attrs: object) -> None:
        line, column = self.getpos()
        self.found[place := (line, column + 1 + len(tag))] = line + (self.get_starttag_text() or "").count(
            "\n"
        )
        if tag not in _VOID:
            self._open.setdefault(tag, []).append(place)

    def handle_endtag(self, tag: str) -> None:
        if self._open.get(tag):
            place = self._open[tag].pop()
            self.found[place] = max(self.found[place], self.getpos()[0])
