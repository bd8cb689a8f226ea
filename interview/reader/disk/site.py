"""The files that a page names, as far as they lie in its own folder."""

import os
import posixpath
import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from interview.model.form import Media, Site, Watch
from interview.reader.diagnostics import show_path, show_some
from interview.reader.fields.files import read_content_file, read_regular
from interview.reader.fields.paths import local_path
from interview.reader.limits import MAX_BYTES, MAX_FILE_BYTES
from interview.system.errors import QuestionsError
from interview.system.text import digest

_TEXTS = (".html", ".htm", ".css", ".js", ".mjs", ".json", ".svg", ".webmanifest")
# A script names its files in strings, so whatever looks like a file's name is tried.
_NAMES = (
    re.compile(r"""(?<![^"'`(=,\s])[^"'`()<>=,\s?#]{1,300}\.\w{1,11}(?![^"'`),>\s?#])"""),
    re.compile(r"""(?<=["'])[^"'\n?#]{1,300}\.\w{1,11}(?=["'?#])"""),
)
_NEEDED = re.compile(
    r"""(?i)<(?:script|img)\s[^<>]*?\bsrc=["']([^"'<>]+)"""
    r"""|<link\s(?=[^<>]*stylesheet)[^<>]*?\bhref=["']([^"'<>]+)"""
)


def read_page(name: str, folder: Path | None, *, anywhere: bool = False) -> tuple[Media, list[Watch]]:
    """An HTML file with what it needs, by the rules of `read_content_file`. Raises `QuestionsError`."""
    html = read_content_file(name, folder=folder, anywhere=anywhere).source
    path = local_path(name, folder) or name
    site, watches = _site(Path(path).resolve(), name, html)
    return Media("html", html=html, site=site), [Watch("text", path, digest(html.encode())), *watches]


def describe_missing(page: Media) -> list[str]:
    """A repair, if the page is shown without something that it needs."""
    missing = list(page.site.missing if page.site else ())
    reason = "A page gets only the files in its own folder, and no network."
    return [f"the page is shown without {show_some(missing)}. {reason}"] if missing else []


def _site(path: Path, name: str, html: str) -> tuple[Site, list[Watch]]:
    root, files, watches = path.parent, dict[str, bytes](), []
    waiting, tried, size = [(path.name, html)], {path.name}, 0
    while waiting:
        owner, text = waiting.pop()
        written = dict.fromkeys(each for pattern in _NAMES for each in pattern.findall(text))
        # What a script fetches starts at the page, and what it imports at itself.
        for key in (_resolved(each, start) for each in written for start in {posixpath.dirname(owner), ""}):
            real = None if key in tried else _inside(root, key)
            tried.add(key)
            if real is None:
                continue
            data = files[key] = _read(real, key)
            watches.append(Watch("bytes", str(root / key), digest(data)))
            if (size := size + len(data)) > MAX_BYTES:
                raise QuestionsError(
                    f"With {show_path(key)}, the page's files are over the limit of {MAX_BYTES >> 20} MB."
                )
            if key.lower().endswith(_TEXTS):
                waiting.append((key, data.decode(errors="replace")))
    needed = dict.fromkeys(unescape("".join(each)) for each in _NEEDED.findall(html))
    missing = (x for x in needed if not x.startswith("data:") and _resolved(x, "") not in files)
    return Site(name, path.name, dict(sorted(files.items())), tuple(missing)), watches


def _resolved(address: str, start: str) -> str:
    name = unquote(re.split("[?#]", address)[0])
    return posixpath.normpath(posixpath.join(start, name)).removeprefix("/")


def _inside(root: Path, key: str) -> Path | None:
    """The file, unless it is hidden or a link leads out of the folder."""
    if re.search(r"(?:^|/)\.|^/|[\0:\\]", key) or not os.path.isfile(root / key):  # noqa: PTH113
        return None
    real = (root / key).resolve()
    is_inside = real.is_relative_to(root) and not any(x[0] == "." for x in real.relative_to(root).parts)
    return real if is_inside else None


def _read(path: Path, key: str) -> bytes:
    try:
        data = read_regular(path, show_path(key))
    except OSError as error:
        raise QuestionsError(f"{show_path(key)} can't be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise QuestionsError(
            f"{show_path(key)} is larger than the limit of {MAX_FILE_BYTES >> 20} MB for a file."
        )
    return data
