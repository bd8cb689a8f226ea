"""The keys and the scalar values of broken JSON."""

import re

from interview.reader.repair.cursor import BARE_KEY, BLANK, QUOTES, Cursor
from interview.reader.repair.strings import ends_string, read_string, unescape
from interview.reader.scalars import decimal

KEY = re.compile(
    rf"""(?:"(?P<strict>(?:[^"\\]++|\\.)*+)"|[{QUOTES}](?P<quoted>[^{QUOTES}\n]*+)[{QUOTES}]"""
    rf"""|(?P<bare>{BARE_KEY}|\d++)(?P<half>")?){BLANK}[:：]"""
)
UNCLOSED_KEY = re.compile(rf'"(?P<bare>{BARE_KEY}):(?=\s*+["\[{{\dtfn-])')

_END = r"(?=[\s\u200b\ufeff]*+(?:[,，\]}\#]|/[/*]|`{3}|\Z)|[ \t\r]*+\n)"
_NUMBER = re.compile(rf"[-+]?(?:[0-9]++(\.[0-9]*+)?|(\.[0-9]++))([eE][-+]?[0-9]++)?{_END}")
_WORD = re.compile(rf"-?[^\W\d][\w-]*+{_END}")
# A string without its opening quote, by whether it is in a list. The bound keeps the search linear.
_UNOPENED = {
    True: re.compile(r'[^"\n\[\]{},:]{1,1000}+"'),
    False: re.compile(r'[^"\n\[\]{}]{1,1000}+"'),
}
_JSON_WORDS = {"true": True, "false": False, "null": None}
_OTHER_WORDS = {
    **{"True": True, "False": False, "None": None, "undefined": None},
    **{word: float(word) for word in ("NaN", "nan", "Infinity", "-Infinity", "inf", "-inf")},
}


def key_text(match: re.Match[str]) -> str:
    """The key that `KEY` matched, as written."""
    return match["strict"] or match["quoted"] or match["bare"] or ""


def read_key(cursor: Cursor) -> str:
    """Read a key and its colon."""
    start = cursor.at
    if match := cursor.take(KEY):
        if match[0].endswith("："):
            cursor.repair("read a full-width comma or colon as a plain one.", cursor.at - 1)
        if match["strict"] is not None:
            return unescape(cursor, *match.span("strict"))
        if match["quoted"] is not None:
            cursor.repair("read single or curly quotes as double quotes.", start)
            return unescape(cursor, *match.span("quoted"))
        cursor.repair("added a missing quote." if match["half"] else "put quotes around a key.", start)
        return match["bare"]
    if match := cursor.take(UNCLOSED_KEY):
        cursor.repair("added a missing quote.", start, guess=True)
        return match["bare"]
    if cursor.peek() and cursor.peek() in QUOTES:
        key = read_string(cursor)
        cursor.skip()
        if cursor.peek() == ":":
            cursor.at += 1
            return key
        raise cursor.expected('":" after the key')
    raise cursor.expected("a key in double quotes")


def read_scalar(cursor: Cursor, *, in_list: bool) -> object:
    """Read a string, a number, a boolean or a null."""
    start = cursor.at
    if cursor.peek() and cursor.peek() in QUOTES:
        return read_string(cursor)
    if match := cursor.take(_NUMBER):
        # int() refuses thousands of digits, and 007 is a spelling to keep.
        whole = not any(match.groups()) and len(match[0]) < 400 and str(int(match[0])) == match[0]
        return int(match[0]) if whole else decimal(match[0])
    word = _WORD.match(cursor.text, start)
    if word and word[0] in _JSON_WORDS:
        cursor.at = word.end()
        return _JSON_WORDS[word[0]]
    if word and word[0] in _OTHER_WORDS:
        cursor.repair("read True, False, None and the like as JSON's true, false and null.")
        cursor.at = word.end()
        return _OTHER_WORDS[word[0]]
    match = _UNOPENED[in_list].match(cursor.text, start)
    if (
        match
        and not match[0][:-1].rstrip().endswith((",", ":"))
        and ends_string(cursor.text, match.end() - 1)
    ):
        cursor.repair("added a missing quote.", guess=True)
        cursor.at = match.end()
        return unescape(cursor, start, cursor.at - 1)
    if word and word.end() < len(cursor.text):
        cursor.repair("put quotes around a word.", guess=True)
        cursor.at = word.end()
        return word[0]
    raise cursor.expected("a value (text goes in double quotes)")
