"""What code is made of: coloured tokens, a diff's kinds of line, and drawings."""

import re
from collections.abc import Sequence
from typing import Literal

MAX_HIGHLIGHTED = 100_000
"""Longer code is shown plain: colouring it would keep the person waiting."""
BOX_CHARACTERS = "\u2500-\u259f"
"""Box drawing and block elements, as a range for a regular expression."""
DRAWING_START = rf"[{BOX_CHARACTERS}]|\+[-=]{{2}}"
"""A regular expression for the start of a drawing's line."""
INVISIBLE = (
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\u3164\ufeff\uffa0\U000e0000-\U000e007f]"
    # Joiners and variation selectors, but not one of them inside an emoji or a word of another script.
    r"|(?<![^\x00-\x7f\u200c\u200d\ufe00-\ufe0e\U000e0100-\U000e01ef])"
    r"[\u200c\u200d\ufe00-\ufe0e\U000e0100-\U000e01ef]"
)
"""A regular expression for what can't be seen, or reorders the text around it. Its code is shown."""

DiffKind = Literal["meta", "added", "removed", ""]

_PLAIN_LANGUAGES = ("text", "txt", "plain", "plaintext", "ascii")
_DRAWING = rf"[{BOX_CHARACTERS}]|\+[-=]{{2}}|[-=]{{2}}\+|^[ \t]*\|.*\|[ \t]*$"
_HUNK = r"@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@"
_GIT_HEADER = (
    r"index |(?:new|deleted) file mode |(?:old|new) mode |(?:dis)?similarity index "
    r"|(?:rename|copy) (?:from|to) |Binary files "
)
_CHANGES: dict[str, DiffKind] = {"+": "added", "-": "removed", "\\": "meta"}


def tokens(source: str, lang: str | None = None, file: str | None = None) -> list[tuple[str, str]]:
    """The source in pieces that join up to it, each after its colour.

    A colour is `c` (comment), `k` (keyword), `f` (function), `n` (number), `s` (string) or empty. The source
    is one plain piece if its language is unknown, or if colouring it would take too long.
    """
    if (lang or file) and (lang or "").lower() not in _PLAIN_LANGUAGES and 0 < len(source) <= MAX_HIGHLIGHTED:
        from interview.markup.highlighter import highlighter

        if pieces := highlighter.tokens(source, lang, file):
            return pieces
    return [("", source)]


def is_diff(lang: str | None, file: str | None = None) -> bool:
    """Whether the language, or else the file's name, is that of a diff."""
    if lang:
        return lang.lower() in ("diff", "patch", "udiff")
    return (file or "").lower().endswith((".diff", ".patch"))


def is_drawing(source: str) -> bool:
    """Whether it holds boxes, a tree or a table made of characters, which wrapping would spoil.

    A long file isn't a drawing for the sake of a few ruled comments.
    """
    lines = source.split("\n")
    drawn = sum(bool(re.search(_DRAWING, line)) for line in lines)
    return drawn > 0 if len(lines) <= 100 else drawn * 10 >= len(lines)


def diff_kinds(lines: Sequence[str]) -> list[DiffKind]:
    """What each line of a diff is. Hunk headers may be missing, or have the wrong counts."""
    kinds: list[DiffKind] = []
    if lines and lines[0].startswith(("commit ", "From ")):  # A commit's message, whose dashes are bullets.
        kinds += [""] * next((at for at, line in enumerate(lines) if line.startswith("diff ")), 0)
    old = new = 0  # How many more lines the hunk says that it has.
    in_changes = False
    while (at := len(kinds)) < len(lines):
        line = lines[at]
        if line.startswith(("@@", "diff ")):
            hunk = re.match(_HUNK, line)
            old, new = (int(hunk[1] or 1), int(hunk[2] or 1)) if hunk else (0, 0)
            in_changes = line.startswith("@@")
            kinds.append("meta")
        elif _is_file_header(lines[at : at + 3], in_changes, (old, new)):
            old = new = 0
            kinds += ["meta", "meta"]
        elif line.startswith("*** ") or (not in_changes and re.match(_GIT_HEADER, line)):
            kinds.append("meta")
        else:
            kinds.append(kind := _CHANGES.get(line[:1], ""))
            in_changes = in_changes or kind in ("added", "removed")
            old -= kind in ("removed", "")
            new -= kind in ("added", "")
    return kinds


def _is_file_header(lines: Sequence[str], in_changes: bool, left: tuple[int, int]) -> bool:
    """Tells a file's two names from a removed `-- comment` and an added `++ i`."""
    first, second, third, *_ = [*lines, "", ""]
    if not (first.startswith("--- ") and second.startswith("+++ ")):
        return False
    if not in_changes or first.startswith(("--- a/", "--- /dev/null")):
        return True
    return third.startswith("@@") and left != (1, 1)


def with_codes(text: str) -> str:
    """The text with its code in place of each `INVISIBLE` character."""
    return re.sub(INVISIBLE, lambda found: f"<U+{ord(found[0]):04X}>", text)
