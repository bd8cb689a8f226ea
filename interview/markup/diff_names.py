"""The names in a diff's header, which are quoted, prefixed, and written two to a line."""

import codecs
import re
from os.path import commonprefix

NO_FILE = "/dev/null"

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_MAX_PREFIX = 200
_MAX_PATH = 4096


def split(both: str, separator: str) -> tuple[str, str] | None:
    """Two names on one line. Where they hold the separator too, they are told apart by ending alike."""
    if quoted := re.fullmatch(rf"({_QUOTED}){separator}({_QUOTED})", both):
        return quoted[1], quoted[2]
    if both.startswith(NO_FILE + separator):
        return NO_FILE, both.removeprefix(NO_FILE + separator)
    if both.endswith(separator + NO_FILE):
        return both.removesuffix(separator + NO_FILE), NO_FILE
    middle = (len(both) - len(separator)) // 2
    near = range(max(middle - _MAX_PREFIX, 0), middle + _MAX_PREFIX)
    cuts = sorted((at for at in near if both.startswith(separator, at)), key=lambda at: abs(at - middle))
    cuts = cuts if len(both) <= 4 * _MAX_PATH else cuts[:1]
    pairs = ((both[:at], both[at + len(separator) :]) for at in cuts)
    return max(pairs, key=lambda pair: len(_common_end(*pair)), default=None)


def unquote(name: str) -> str:
    """Without the time that follows it, and without git's C-style quoting."""
    if name.endswith("\t(nonexistent)"):  # svn
        return NO_FILE
    name = name.partition("\t")[0] if "\t" in name else name.rstrip()
    if not re.fullmatch(_QUOTED, name):
        return name
    try:
        return codecs.decode(name[1:-1].encode(), "unicode_escape").encode("latin-1").decode(errors="replace")
    except (UnicodeError, DeprecationWarning):
        return name


def without_prefixes(old: str, new: str, git_names: tuple[str, str] | None) -> tuple[str, str]:
    """Without `a/` and `b/`, or git's other prefixes. Where both start alike, that is a real folder."""
    first, second = map(unquote, git_names) if git_names else (old, new)
    if first == second:  # As with `--no-prefix`.
        return old, new
    named = [name for name in (old, new) if name != NO_FILE]
    if first[:2] != second[:2] and all(
        re.match(r"[abciow12]/.", name) for name in (*named, first, second) if name != NO_FILE
    ):
        return old if old == NO_FILE else old[2:], new if new == NO_FILE else new[2:]
    # Git names the same file twice, so what differs is `--src-prefix` and `--dst-prefix`.
    shared = _common_end(*(f"/{name}".replace(":", "/") for name in (first, second))).partition("/")[2]
    if git_names and shared:
        name = second[-len(shared) :]
        return old if old == NO_FILE else name, new if new == NO_FILE else name
    return old, new


def _common_end(first: str, second: str) -> str:
    return commonprefix([name[-_MAX_PATH:][::-1] for name in (first, second)])[::-1]  # noqa: RUF071
