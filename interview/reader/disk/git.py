"""A repository's changes as a diff with all of each file for its context, so that it holds both sides."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from interview.markup import diff, whole_diff
from interview.markup.line_changes import opcodes
from interview.markup.markdown import is_markdown_name
from interview.model.form import Content, Version, Watch
from interview.reader.diagnostics import show, show_some
from interview.reader.disk import lfs
from interview.reader.disk.pictures import MAX_PICTURE_BYTES, as_uri, named_in
from interview.reader.disk.repository import GitError, Repository
from interview.reader.fields.files import storable
from interview.reader.limits import MAX_BYTES, MAX_FILE_BYTES, MAX_FILES
from interview.system.text import digest, well_formed

_FORMAT = (
    *("--no-color", "--no-ext-diff", "--no-textconv", "--submodule=short", "--ignore-submodules=dirty"),
    *("--src-prefix=a/", "--dst-prefix=b/", "--full-index", "--find-renames", f"-O{os.devnull}"),
)
_WHOLE = f"-U{2**29}"
_HASHES = re.compile(rb"(?m)^index (\w+)\.\.(\w+)")
_MAX_UNCHANGED = 4 * 2**20
"""Bytes of files that have only got another name or mode. Further ones have no lines to open."""


def changes(folder: Path, wanted: bool | str, *, whole: bool) -> tuple[Content, Watch]:
    """All that is uncommitted for True, the index for "staged", or else a range. Raises `QuestionsError`.

    Only with `whole` has it more than the usual context.
    """
    repository = Repository(folder.absolute())
    output = _diff(repository, wanted, _WHOLE if whole else "-U3")
    sections = re.split(rb"(?m)^(?=diff --git )", output)[1:]
    if output.startswith(b"diff --cc "):
        raise GitError(f"{show(wanted)} is a merge. Compare it with one parent, as in COMMIT^..COMMIT.")
    if not sections:
        what = "uncommitted" if wanted is True else "staged" if wanted == "staged" else None
        reason = f"nothing is {what}" if what else f"{show(wanted)} has no changes"
        raise GitError(f"There is nothing to review: {reason} in {repository.root}.")
    if len(output) > MAX_BYTES:
        largest = _header(max(sections, key=len)).name
        raise GitError(
            f"The changed files are larger than the limit of {MAX_BYTES >> 20} MB, with {show(largest)} "
            "among the largest. Have git ignore what doesn't belong, or stage a part and review that."
        )
    if len(sections) > MAX_FILES:
        raise GitError(f"{len(sections):,} files have changed, which is over the limit of {MAX_FILES:,}.")
    watch = Watch(
        "git", storable(repository.root), digest(output), () if wanted is True else (storable(str(wanted)),)
    )
    versions = _versions(repository, wanted, sections) if whole else ()
    source = well_formed(b"".join(sections).decode(errors="surrogateescape"))
    return Content(source, "diff", git=wanted, versions=versions), watch


def fingerprint(watch: Watch) -> str:
    """The digest of those changes as they are now."""
    return digest(_diff(Repository(Path(watch.path)), next(iter(watch.arguments), True), _WHOLE))


def _diff(repository: Repository, wanted: bool | str, context: str) -> bytes:
    command = ("diff", *_FORMAT, context)
    if isinstance(wanted, str) and wanted != "staged":
        if wanted.startswith("-"):
            raise GitError(f"{show(wanted)} is no revision. Give a range such as main...HEAD.")
        if ".." in wanted:
            return repository.run(*command, wanted, "--")
        with _index(repository) as index:  # One revision is compared with the work tree.
            return repository.run(*command, wanted, "--", index=index)
    if conflicts := [each.partition("\t")[2] for each in repository.names("ls-files", "-z", "--unmerged")]:
        raise GitError(
            f"A merge has left conflicts in {show_some(list(dict.fromkeys(conflicts)))}. "
            "Resolve them, and `git add` those files."
        )
    if wanted == "staged":
        return repository.run(*command, "--cached", "--")
    empty_tree = repository.line("hash-object", "-t", "tree", "--stdin")
    base = repository.line("rev-parse", "--quiet", "--verify", "HEAD", may_fail=True) or empty_tree
    # `git add` would write objects. These entries have no times, so git reads the files themselves.
    entries = (
        f"{160000 if name.endswith('/') else 100644} {empty_tree}\t{name.rstrip('/')}\0"
        for name in _untracked(repository)
    )
    with _index(repository, "".join(entries)) as index:
        return repository.run(*command, base, "--", index=index)


def _untracked(repository: Repository) -> list[str]:
    names = repository.names("ls-files", "-z", "--others", "--exclude-standard")
    if len(names) > MAX_FILES:
        raise GitError(
            f"{len(names):,} files are untracked, which is over the limit of {MAX_FILES:,}. "
            f"Have git ignore those that don't belong, such as {show(names[len(names) // 2])}."
        )
    for name in (each for each in names if each.endswith("/")):
        if not Repository(repository.root / name).line("rev-parse", "-q", "--verify", "HEAD", may_fail=True):
            raise GitError(f"{show(name)} is a repository with no commit, which git can't add.")
    return names


@contextmanager
def _index(repository: Repository, added: str = "") -> Iterator[Path | None]:
    """A copy of the index with more entries, which trusts the LFS files that have only been touched.

    None if the repository's own will do.
    """
    touched = "".join(f"{name}\0" for name in lfs.only_touched(repository))
    if not added and not touched:
        yield None
        return
    with tempfile.TemporaryDirectory() as scratch:
        index = Path(scratch, "index")
        with suppress(FileNotFoundError):  # With its time, by which git knows which entries to distrust.
            shutil.copy2(repository.root / repository.line("rev-parse", "--git-path", "index"), index)
        if added:
            repository.run("update-index", "-z", "--index-info", stdin=os.fsencode(added), index=index)
        if touched:
            trust = ("update-index", "-z", "--assume-unchanged", "--stdin")
            repository.run(*trust, stdin=os.fsencode(touched), index=index)
        yield index


def _header(section: bytes) -> diff.File:
    return diff.parse(section.partition(b"\n@@ ")[0].decode(errors="replace"))[0]


def _versions(repository: Repository, wanted: bool | str, sections: list[bytes]) -> tuple[Version, ...]:
    """What the rows don't tell of each file. Text that an attribute calls binary gets its rows."""
    files = list(map(_header, sections))
    names = [file.name or "" for file in files]
    marks = repository.names("check-attr", "-z", "--stdin", "linguist-generated", stdin=names)[2::3]
    _add_unchanged_rows(repository, wanted, files, sections)
    room, versions = MAX_BYTES - sum(map(len, sections)), []
    for at, (file, name, mark) in enumerate(zip(files, names, marks, strict=True)):
        hashes, is_too_large = _HASHES.search(sections[at]), False
        pictures: tuple[str | None, str | None] = (None, None)
        if hashes and (file.binary or name.lower().endswith(".svg")):
            old, new = (_blob(repository, each.decode(), name) for each in hashes.groups())
            is_too_large = old is None or new is None or 2 * (len(old) + len(new)) > room
            if old is not None and new is not None and not is_too_large:
                pictures = as_uri(old), as_uri(new)
                size = len(sections[at])
                if file.binary and b"\0" not in old + new:
                    sections[at] = sections[at].rpartition(b"Binary files ")[0] + _hunk(old, new)
                room -= len(sections[at]) - size + sum(len(each or "") for each in pictures)
        is_generated = mark in ("set", "true")
        versions.append(Version(digest(sections[at]), is_generated, is_too_large and file.binary, *pictures))
    _add_pictures(repository, wanted, files, sections, versions, min(room // 2, MAX_PICTURE_BYTES))
    return tuple(versions)


def _unchanged(repository: Repository, wanted: bool | str, names: list[str], room: int) -> dict[str, bytes]:
    """Files whose content both sides have, so that either will do."""
    if not names:
        return {}
    revisions = "HEAD" if wanted in (True, "staged") else repository.line("rev-parse", str(wanted), "--")
    side = revisions.partition("\n")[0].removeprefix("^")
    blobs = repository.blobs((f"{side}:{name}" for name in names), room)
    return {key.removeprefix(f"{side}:"): data for key, data in blobs.items()}


def _add_unchanged_rows(
    repository: Repository, wanted: bool | str, files: list[diff.File], sections: list[bytes]
) -> None:
    """Git prints no line of a file that has only got another name or mode."""
    bare = {at: file for at, file in enumerate(files) if not _HASHES.search(sections[at])}
    # Each side has just one of a renamed file's names.
    names = [name for file in bare.values() for name in (file.name, file.old_name) if name]
    room = min((MAX_BYTES - sum(map(len, sections))) // 4, _MAX_UNCHANGED)
    blobs = _unchanged(repository, wanted, names, room)
    for at, file in bare.items():
        data = blobs.get(file.name or "") or blobs.get(file.old_name or "")
        if data and b"\0" not in data:
            sections[at] += _hunk(data, data)


def _add_pictures(
    repository: Repository,
    wanted: bool | str,
    files: list[diff.File],
    sections: list[bytes],
    versions: list[Version],
    room: int,
) -> None:
    """A markdown file gets its pictures as the new side has them, whatever the work tree has."""
    named = {}
    for at, file in enumerate(files):
        if is_markdown_name(file.name) and re.search(rb"!\[|<img", sections[at]):
            rows = whole_diff.parse(sections[at].decode(errors="replace"))[0].rows
            named[at] = named_in(file.name or "", "\n".join(row.text for row in rows if row.new))
    uris = dict.fromkeys((file.old_name for file in files if file.status == "renamed"), None)
    uris |= {file.name: version.new_image for file, version in zip(files, versions, strict=True)}
    others = [x for paths in named.values() for x in paths.values() if x not in uris and x[:3] != "../"]
    uris |= {name: as_uri(data) for name, data in _unchanged(repository, wanted, others, room).items()}
    for at, paths in named.items():
        found = ((written, uri) for written, path in paths.items() if (uri := uris.get(path)))
        kept = tuple(each for each in found if (room := room - len(each[1]) * 3 // 4) >= 0)
        versions[at] = replace(versions[at], pictures=kept)


def _blob(repository: Repository, id: str, name: str) -> bytes | None:
    """One side of a file. None if it is past the limit. What git doesn't have is in the work tree."""
    if not id.strip("0"):
        return b""
    if size := repository.line("cat-file", "-s", id, may_fail=True):
        return repository.run("cat-file", "blob", id) if int(size) <= MAX_FILE_BYTES else None
    path = repository.root / name
    with suppress(OSError):
        if path.is_symlink():
            return os.fsencode(path.readlink())
        if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            return path.read_bytes()
    return None


def _hunk(old: bytes, new: bytes) -> bytes:
    """What git would have printed, had it taken the two for text."""
    before, after = (re.findall(rb".*\n|.+", each) for each in (old, new))
    if not (before or after):
        return b""
    lines = [b"@@ -%d,%d +%d,%d @@\n" % (bool(before), len(before), bool(after), len(after))]
    for is_equal, removed, added in opcodes(before, after):
        lines += [(b" " if is_equal else b"-") + before[at] for at in removed]
        lines += [] if is_equal else [b"+" + after[at] for at in added]
    return b"".join(x if x.endswith(b"\n") else x + b"\n\\ No newline at end of file\n" for x in lines)
