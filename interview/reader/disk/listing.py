"""Several files and folders as one content: a diff in which no line changes."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from interview.markup.markdown import is_markdown_name
from interview.model.form import Content, Version, Watch
from interview.reader.diagnostics import show_path
from interview.reader.disk.pictures import MAX_PICTURE_BYTES, as_uri, named_in
from interview.reader.disk.repository import GitError, Repository
from interview.reader.fields.files import read_regular, storable
from interview.reader.limits import MAX_BYTES, MAX_FILE_BYTES, MAX_FILES
from interview.system import images
from interview.system.errors import QuestionsError
from interview.system.text import decode, digest, well_formed


class Listing(NamedTuple):
    """Images are apart, since a comment on one marks a spot."""

    content: Content | None
    images: list[Path]
    watch: Watch


def listing(folder: Path, names: Sequence[str]) -> Listing:
    """The files of these names, which start at `folder`. Raises `QuestionsError`."""
    found = dict.fromkeys(each for name in names for each in _files(folder, Path(name).expanduser()))
    if not found:
        raise QuestionsError(f"{show_path(names[0])} holds no files, so there is nothing to review.")
    pictures, sections, versions, size, room = [], [], [], 0, MAX_PICTURE_BYTES
    for name, is_link in found:
        path = folder / name
        if not is_link and images.sniff(path):
            pictures.append(Path(storable(path)))
            continue
        section, state, text = _section(name.as_posix(), path, is_link=is_link)
        beside = _pictures(folder, name, text, room) if is_markdown_name(name.name) and not is_link else {}
        room -= sum(map(len, beside.values()))
        sections.append(section)
        versions.append(Version(state, pictures=tuple(beside.items())))
        if (size := size + len(section)) > MAX_BYTES:
            raise QuestionsError(
                f"With {show_path(str(name))}, the files are larger than the limit of {MAX_BYTES >> 20} MB."
            )
    content = Content("".join(sections), "diff", versions=tuple(versions)) if sections else None
    state = digest(repr((versions, pictures)).encode())
    return Listing(content, pictures, Watch("files", storable(folder), state, tuple(map(storable, names))))


def _files(folder: Path, name: Path) -> list[tuple[Path, bool]]:
    """Each with whether it is a link inside a folder. That isn't followed, since it may lead anywhere."""
    path = folder / name
    if not path.is_dir():
        return [(name, False)]
    inside: list[Path] = []
    with suppress(GitError):
        repository = Repository(path)
        listed = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        repository.root = path
        inside = [Path(each) for each in repository.names(*listed) if os.path.lexists(path / each)]
    if len(inside) > MAX_FILES:
        raise _too_many(name)
    # Git names a repository inside another as a whole. With no names, the folder is in none, or is ignored.
    found = [x for each in inside or [Path()] for x in _walk(path, each)]
    if len(found) > MAX_FILES:
        raise _too_many(name)
    return [(name / each, (path / each).is_symlink()) for each in sorted(found)]


def _walk(root: Path, start: Path) -> Iterator[Path]:
    waiting, count = [start], 0
    while waiting and count <= MAX_FILES:
        path = root / (name := waiting.pop())
        if path.is_file() or (name.name and path.is_symlink()):
            count += 1
            yield name
        elif path.is_dir():
            try:
                waiting += [name / each.name for each in path.iterdir() if each.name != ".git"]
            except OSError as error:
                raise QuestionsError(f"{show_path(str(path))} can't be read: {error.strerror}.") from None


def _too_many(name: Path) -> QuestionsError:
    return QuestionsError(f"{show_path(str(name))} holds more than the limit of {MAX_FILES:,} files.")


def _pictures(folder: Path, name: Path, text: str, room: int) -> dict[str, str]:
    """Those that lie in the working folder or the document's own, once links are followed."""
    found, allowed = {}, (folder.resolve(), (folder / name).resolve().parent)
    for written, path in named_in(name.as_posix(), text).items():
        real = Path(os.path.realpath(folder / path))
        with suppress(OSError):
            fits = (
                any(map(real.is_relative_to, allowed)) and images.sniff(real) and real.stat().st_size <= room
            )
            if fits and (uri := as_uri(real.read_bytes())):
                found[written], room = uri, room - len(uri)
    return found


def _section(name: str, path: Path, *, is_link: bool) -> tuple[str, str, str]:
    """With its digest, and the file's text."""
    try:
        data = os.fsencode(path.readlink()) if is_link else read_regular(path.resolve(), show_path(name))
    except OSError as error:
        raise QuestionsError(f"{show_path(name)} can't be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise QuestionsError(
            f"{show_path(name)} is larger than the limit of {MAX_FILE_BYTES >> 20} MB for a file."
        )
    quoted = re.sub(rb'[^ -~]|["\\]', lambda x: b"\\%03o" % x[0][0], os.fsencode(name)).decode()
    old, new = f'"a/{quoted}"', f'"b/{quoted}"'
    head = f"diff --git {old} {new}\nindex 0..0 {120000 if is_link else 100644}\n"
    text = "\0"
    with suppress(UnicodeDecodeError):
        text = well_formed(decode(data, "surrogateescape"))
    if "\0" in text or (b"\0" in data and re.search(r"[\x01-\x06]", text)):
        head += f"Binary files {old} and {new} differ\n"
    elif text:
        end = "\n" if "\n" in text else "\r"
        lines = text.removesuffix(end).split(end)
        head += f"@@ -1,{len(lines)} +1,{len(lines)} @@\n" + "".join(f" {line}\n" for line in lines)
    return head, digest(head.encode() + data), text
