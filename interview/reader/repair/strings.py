"""Where a string of broken JSON ends, and what it holds.

A quote ends its string if what follows could follow a string. That is always so in valid JSON, so
a well-formed string is never read otherwise than strictly.
"""

import json
import re

from interview.reader.repair.cursor import BARE_KEY, QUOTES, SPACE, Cursor

_LITERAL = r"(?:[-+.\d][\w.+-]*+|true|false|null|True|False|None|NaN|Infinity)\s*+(?:[,\]}/\#]|\Z)"
_ITEM = rf"""[{QUOTES}\[\]{{}},\#]|/[/*]|`{{3}}|{_LITERAL}|(?:{BARE_KEY})"?\s*+[:/]|[\w.+-]*+\s*+\Z"""
_ENDING = re.compile(
    rf"{SPACE}*+(?:[:\]}}]|：\s*+(?:[{QUOTES}\[{{]|{_LITERAL})|\Z|`{{3}}|[,，]{SPACE}*+(?:{_ITEM}))"
    rf"|{SPACE}++(?:[{QUOTES}{{\#]|/[/*]|(?:{BARE_KEY}):)"
    rf"|(?://|/\*)[^{QUOTES}\n]*+(?:\n|\Z)|/\*[^{QUOTES}*]*+\*/"
)
_CLOSERS = {'"': '"', "'": "'", "‘": "‘’'", "’": "‘’'", **dict.fromkeys("“”„", '“”"')}
_BODY = {opener: re.compile(rf"(?:[^{ends}\\]++|\\.)*+", re.DOTALL) for opener, ends in _CLOSERS.items()}
_PUNCTUATION = re.compile(r"\s*+[,:\]}]")
_COMMA = re.compile(r"\s*+[,，]")
_BEFORE_ITEM = re.compile(r"[\s\]}]*+,[\s\[{]*+\Z")
_ESCAPE = re.compile(
    r"(?P<path>\b[A-Za-z]:(?:\\[\w.$-]++)++)"
    r"""|(?P<valid>\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}))"""
    r"|\\(?P<python>x[0-9a-fA-F]{2}|U000[0-9a-fA-F]{5})"
    rf"""|\\(?P<quote>[{QUOTES}])|\\|"|\r\n?"""
)
_NO_ESCAPE = re.compile(r"\\(?![bfnrt]|u[0-9a-fA-F]{4})")
_MAX_INNER_QUOTES = 40


def read_string(cursor: Cursor) -> str:
    """Read the string whose opening quote is next."""
    start, opener = cursor.at, cursor.peek()
    end = _next_quote(cursor, opener, start + 1)
    if end is None:
        raise cursor.cut_off(f"inside the string that starts at {cursor.where(start)}")
    if opener != '"':
        cursor.repair("read single or curly quotes as double quotes.")
        end = _other_end(cursor, end)
        cursor.at = end + 1
    elif ends_string(cursor.text, end):
        cursor.at = end + 1
    elif (outer := _end_after_inner_quotes(cursor, end)) is not None:
        cursor.repair('kept quotes inside a string as text; write them as \\".', end, guess=True)
        end, cursor.at = outer, outer + 1
    elif _COMMA.match(cursor.text, end + 1):
        # The fault is in the next item, which is mended or refused in its turn.
        cursor.at = end + 1
    else:
        end = cursor.at = _end_without_quote(cursor, end)
    return unescape(cursor, start + 1, end, python=opener == "'")


def ends_string(text: str, quote: int) -> bool:
    """Whether the quote at this position is followed by something that can follow a string."""
    ending = _ENDING.match(text, quote + 1)
    if ending is None:
        return False
    mark, follower = text[quote], ending[0]
    if follower.endswith(("#", "//")):
        # In 'the users' #1 wish', what looks like a comment holds the string's real end.
        line = text[ending.end() : ending.end() + 500].partition("\n")[0]
        return not re.match(rf"[^{mark}]*+{mark}\s*+(?:[,\]}}]|\Z)", line)
    # With no comma between them, only a like string on the same line is the next item.
    return mark in "”’" or follower.lstrip(" ") not in tuple(QUOTES.replace(mark, ""))


def _next_quote(cursor: Cursor, opener: str, at: int) -> int | None:
    body = _BODY[opener].match(cursor.text, at)
    end = body.end() if body else at
    return None if cursor.text[end : end + 1] in ("", "\\") else end


def _starts_item(text: str, quote: int) -> bool:
    return text[max(quote - 200, 0) : quote].rstrip().endswith((",", ":", "[", "{"))


def _other_end(cursor: Cursor, quote: int) -> int:
    """The end of a string in single or curly quotes, which may hold apostrophes and quotations."""
    text, opener = cursor.text, cursor.peek()
    open_inside: list[str] = []
    previous = None
    while True:
        mark = text[quote]
        if open_inside and open_inside[-1] == mark:
            open_inside.pop()
        elif ends_string(text, quote):
            # In ['a, 'b'] this quote belongs to the next string.
            if previous is not None and _starts_item(text, previous):
                break
            return quote
        elif mark in '“‘"':
            open_inside.append({"“": "”", "‘": "’", '"': '"'}[mark])
        elif _starts_item(text, quote):
            open_inside.clear()
        if previous is not None and _starts_item(text, previous) and text.startswith(":", quote + 1):
            break
        following = _next_quote(cursor, opener, quote + 1)
        if following is None:
            raise cursor.cut_off(f"inside the string that starts at {cursor.where(cursor.at)}")
        previous, quote = quote, following
    raise cursor.error("this string isn't closed. End it with a quote.")


def _end_after_inner_quotes(cursor: Cursor, quote: int) -> int | None:
    """The end of a string that quotes something without escaping it, if that is what this is."""
    text, start = cursor.text, cursor.at + 1
    for _ in range(_MAX_INNER_QUOTES):
        before = text[start:quote]
        half_curly = max(before.rfind("„"), before.rfind("“")) > before.rfind("”")
        inches = before[-1:].isdigit() and text[quote + 1] == " "
        if not (half_curly or inches):
            close = _next_quote(cursor, '"', quote + 1)
            if close is None or not _is_quotation(text, quote, close):
                return None
            quote = close
        start = quote + 1
        following = _next_quote(cursor, '"', start)
        if following is None or ends_string(text, following):
            return following
        quote = following
    return None


def _is_quotation(text: str, opening: int, closing: int) -> bool:
    words = text[opening + 1 : closing]
    if words != words.strip() or words.startswith((",", "]", "}")) or words.endswith((",", "[", "{")):
        return False
    return not (_starts_item(text, opening) and _PUNCTUATION.match(text, closing + 1))


def _end_without_quote(cursor: Cursor, quote: int) -> int:
    """The end of a string that lost its closing quote, so that `quote` opens the next one."""
    text = cursor.text
    if gap := _BEFORE_ITEM.search(text, max(cursor.at + 1, quote - 200), quote):
        end = gap.start()
        # Brackets that the text itself opened are its own.
        own = text[cursor.at : end]
        for opening, closing in ("[]", "{}"):
            if text.startswith(closing, end) and own.count(opening) > own.count(closing):
                end += 1
        cursor.repair("added a missing quote.", end, guess=True)
        return end
    raise cursor.error('a quote is missing, or one inside a string must be written as \\".', quote)


def unescape(cursor: Cursor, start: int, end: int, *, python: bool = False) -> str:
    """The text of a string's body. A backslash that starts no escape stays a backslash."""
    body = cursor.text[start:end]
    if not body.isprintable() and re.search(r"[\x00-\x1f]", body):
        cursor.repair("kept a raw line break or tab inside a string; write it as \\n or \\t.", start)
    if "\\" not in body and "\r" not in body:
        return body

    def as_json(match: re.Match[str]) -> str:
        found = match[0]
        if match["valid"] or (match["path"] and not _NO_ESCAPE.search(found)):
            return found
        if match["python"] and python:
            return json.dumps(chr(int(found[2:], 16)))[1:-1]
        if found == '"' or match["quote"]:
            return json.dumps(found[-1])[1:-1]
        if found[0] == "\r":
            return "\\n"
        # In C:\Users\new, the \U shows that the \n is no line break either.
        cursor.repair("kept a lone backslash as text; write it as \\\\.", start + match.start())
        return found.replace("\\", "\\\\")

    try:
        return str(json.loads(f'"{body}"'))
    except ValueError:
        return str(json.loads(f'"{_ESCAPE.sub(as_json, body)}"', strict=False))
