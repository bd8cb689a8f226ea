r"""Text that was escaped twice, so that the person would read `Gr\u00f6\u00dfe` or `\n\n`.

A question may also be about an escape. So the form is decoded only as a whole: where some text can hardly
be meant as it stands, and none shows that its author escaped only once.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from interview.reader.diagnostics import Diagnostics
from interview.reader.scalars import normalize
from interview.system.text import well_formed

_ESCAPE = r'\\(?:u[0-9a-fA-F]{4}|[nrt"\\/])'
_NOT_ASCII = r"\\u(?!00[0-7])[0-9a-fA-F]{4}"
# An escape in a word, or a run of them. A surrogate pair is one character, and no run.
_IN_WORD = (
    rf"[^\W\d_](?<!\\[nrt])(?<!\\u....){_NOT_ASCII}"
    rf"|\\u(?!00[0-7]|[dD][89abAB])[0-9a-fA-F]{{4}}(?:[^\W\d_]|{_NOT_ASCII})"
)
# A line break between two sentences, or before an item of a list.
_BETWEEN_LINES = r"""[^\s"'\\(=](?:\\r)?\\n(?:\\n)?(?:[A-Z]|[-*] |\d+\. |```|[^\x00-\x7f])|[.?!:]\\n\\n\w"""
_ABOUT_ESCAPES = r"(?i)escap|backslash|unicode|code.?point|new.?line|literal|regex|encod|separator|delimiter"
_PROSE = frozenset(
    ("question", "prompt", "title", "header", "context", "description", "message", "questions")
)
_LABELS = frozenset(("label", "text", "options", "choices", "followup"))
# A backslash in these is their own.
_VERBATIM = frozenset(("file", "src", "path", "url", "pattern"))


def unescape_throughout(data: dict[str, Any], diagnostics: Diagnostics) -> dict[str, Any]:
    """The data with each text decoded once more, if all of it was escaped twice. Else the data itself."""
    if "\\\\" not in json.dumps(data) or not _is_escaped_twice(list(_texts(data, ""))):
        return data
    diagnostics.repair("", "decoded text that was escaped twice. Escape it once, or not at all.")
    return {key: _decoded(value, key) for key, value in data.items()}


def _is_text(value: str, key: str) -> bool:
    # JSON inside a string has escapes of its own, which are decoded when it is parsed.
    return normalize(key) not in _VERBATIM and not re.match(r'\s*+(?:\[\s*+[{"]|\{\s*+")', value)


def _texts(value: Any, key: str) -> Iterator[tuple[str, str]]:
    """Each text, with the key that it stands under."""
    if isinstance(value, str):
        if "\\" not in value or _is_text(value, key):
            yield key, value
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _texts(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, key)


def _is_escaped_twice(texts: list[tuple[str, str]]) -> bool:
    everything = " ".join(text for _, text in texts)
    if "\n" in everything or "\\" in re.sub(_ESCAPE, "", everything):
        return False
    if not everything.isascii() and re.search(_NOT_ASCII, everything):
        return False
    if re.search(r"""(["'`])(?:\\u[0-9a-fA-F]{4}|\\[nrt]){1,2}\1""", everything):
        return False
    prose, labels = (
        [re.sub(r"`[^`]++`", "`` ", text) for key, text in texts if normalize(key) in keys]
        for keys in (_PROSE, _LABELS)
    )
    words = " ".join(prose)
    # Whatever it is about, a text that is mostly escapes can't be read.
    if 12 * len(re.findall(_NOT_ASCII, words)) > len(words) > 48:
        return True
    if re.search(_ABOUT_ESCAPES, words):
        return False
    in_labels = sum(bool(re.search(_IN_WORD, label)) for label in labels)
    return in_labels > 1 or re.search(f"{_IN_WORD}|{_BETWEEN_LINES}", words) is not None


def _decoded(value: Any, key: str) -> Any:
    if isinstance(value, dict):
        return {name: _decoded(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_decoded(item, key) for item in value]
    if not isinstance(value, str) or "\\" not in value or not _is_text(value, key):
        return value
    if normalize(key) not in _PROSE | _LABELS and re.search(r'(?<!\\)"', value):
        return value  # Code whose quotes aren't escaped, such as printf("\n").
    return well_formed(re.sub(f"(?:{_ESCAPE})++", lambda run: json.loads(f'"{run[0]}"'), value))
