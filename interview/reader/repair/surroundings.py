"""Finds the JSON in a text that isn't only JSON: a code fence, a sentence, tags."""

import json
import re

from interview.reader.diagnostics import Diagnostics, show
from interview.reader.repair.cursor import BARE_KEY, QUOTES, SPACE, Cursor
from interview.reader.repair.parser import Parser
from interview.system.errors import QuestionsError

# A bracket that starts data, unlike those of a markdown link or a {placeholder}.
_START = re.compile(
    rf"""\{{{{1,2}}{SPACE}*+(?:\\?[{QUOTES}]|\\n|/[/*]|\#\s|(?:{BARE_KEY})"?\s*+:)"""
    rf"""|\[{SPACE}*+(?:\\?[{QUOTES}]|\\n|[{{\[]|/[/*]|\#\s)"""
)
_SHORT_DATA = re.compile(r"\s*+(?:\[[\d\s.,+-]*+(?:\]\s*+)?|\[\s*+(?:true|false|null)\b.*+|\{\s*+\}?\s*+)\Z")
# Text with one of these keys is never skipped as prose: it may be a question.
_ASKS = "questions?|prompt|requestedSchema"
_QUESTION_KEY = re.compile(
    rf"[{{,]\s*+\\?[{QUOTES}](?:{_ASKS}|label|text|title|options|choices)\\?[{QUOTES}]?\s*+[:：]"
    rf'|\{{\s*+(?:{_ASKS})"?\s*+:|,\s*+(?:{_ASKS})"?: *+[{QUOTES}\[]',
    re.IGNORECASE,
)
_ESCAPED = re.compile(r'(?:[\[{\s]++|\\n)++\\"')
_TAG = re.compile(r"<(?:ask_followup_question|suggest)\b", re.IGNORECASE)
_MAX_FALSE_STARTS = 20
_OTHER_LANGUAGES = {
    "YAML": r"\s*+(?:- |[\w-]++:(?: |\s*+$))",
    "TOML": r"\s*+(?:\[\[?[A-Za-z_][\w.-]*+\]\]?\s*+$|[\w-]++ *+= )",
}
_JSON_FORM = re.compile(
    rf"(?m)(?<!- )\{{\s*+\\?[{QUOTES}]?(?:{_ASKS})\b|[{QUOTES}]questions\\?[{QUOTES}]\s*+:"
    rf"|^\{{|^\[\s*+[{{{QUOTES}]|^<"
)


def holds_data(text: str) -> bool:
    """Whether a string holds JSON or tags, and not just words that start with a bracket or a quote."""
    text = text.strip()
    if text.startswith('"'):
        return re.match(r'"(?:\s|\\+[n"])*+[\[{]', text) is not None
    if text.startswith(("```", "<")):
        return bool(_TAG.search(text) or _QUESTION_KEY.search(text) or re.match(r"```(?:json)?\s*+\[", text))
    return bool(_START.match(text) or _SHORT_DATA.match(text))


def extract(text: str, diagnostics: Diagnostics, place: str, counted: str | None) -> object:
    """The data in a text that the strict decoder didn't take."""
    cursor = Cursor(text, place)
    cursor.skip()
    if language := _other_language(text):
        raise cursor.error(
            f'this looks like {language}. Send JSON: {{"questions": [{{"question": "..."}}]}}.'
        )
    if (inner := _unescaped(cursor)) is not None:
        return inner
    first = _START.search(text, cursor.at)
    if _TAG.search(text, cursor.at, first.start() if first else len(text)):
        from interview.reader.repair.tags import read_tags

        return read_tags(cursor, diagnostics)
    parser, data = _parse_payload(cursor, counted)
    _check_rest(parser.cursor)
    cursor.report(diagnostics)
    parser.cursor.report(diagnostics)
    for key in parser.repeated:
        diagnostics.ignore(place, f"kept only the last value of the repeated key {show(key)}.")
    return data


def _other_language(text: str) -> str | None:
    """ "YAML" or "TOML", for a text in which a bracket would otherwise be taken for the start of JSON."""
    sample = re.sub(r"\A\s*+```(?:ya?ml|toml)", "", text[:4000])
    lines = [
        line for line in sample.splitlines() if line.strip() not in ("", "---") and line.lstrip()[0] != "#"
    ]
    for language, pattern in _OTHER_LANGUAGES.items():
        fits = [re.match(pattern, line) is not None for line in lines]
        if sum(fits) > max(1, len(lines) // 3) and fits[0] and re.search(r"\w(?::| ?=)\s", sample):
            # Lines of prose with a colon may stand before the JSON.
            return None if _JSON_FORM.search(text) else language
    return None


def _unescaped(cursor: Cursor) -> str | None:
    """The text of a JSON string, even one without its outer quotes."""
    text = cursor.text[cursor.at :].strip() if cursor.peek() == '"' else None
    if _ESCAPED.match(cursor.text, cursor.at):
        text = f'"{cursor.text[cursor.at :].strip()}"'
    try:
        return None if text is None else str(json.loads(text, strict=False))
    except ValueError:
        return None


def _parse_payload(cursor: Cursor, counted: str | None) -> tuple[Parser, object]:
    """Parse the first value that can be the questions, passing over brackets in the prose before it."""
    text, at = cursor.text, cursor.at
    key = _QUESTION_KEY.search(text, at)
    for _ in range(_MAX_FALSE_STARTS):
        if at == cursor.at and _SHORT_DATA.match(text, at):
            start = at
        elif (found := _START.search(text, at)) and not (key and found.start() > key.start()):
            start = found.start()
        else:
            break
        parser = Parser(Cursor(text, cursor.place, start), counted)
        in_prose = not _starts_line(text, start)
        try:
            data = parser.parse()
        except QuestionsError:
            if not (key and in_prose and parser.cursor.at < key.start()):
                raise
        else:
            is_prose = key and parser.cursor.at <= key.start() and parser.cursor.peek() not in QUOTES
            if not is_prose:
                if start > cursor.at:
                    cursor.repair("skipped the text or code fence around the JSON.")
                return parser, data
        at = max(parser.cursor.at, start + 1)
    # Nothing is quoted, since this may be any file that a tool's caller has named.
    raise cursor.error('found no JSON object or list. Send {"questions": [{"question": "..."}]}.')


def _starts_line(text: str, at: int) -> bool:
    return not text[text.rfind("\n", 0, at) + 1 : at].strip()


def _check_rest(cursor: Cursor) -> None:
    """Pass over what follows the JSON, unless it may be more of the questions."""
    text, at = cursor.text, cursor.at
    if at == len(text):
        return
    more = _START.match(text, at) or _QUESTION_KEY.search(text, at) or _TAG.search(text, at)
    if more or re.compile(rf"[{QUOTES}][^{QUOTES}]*+[{QUOTES}]\s*+[,:\]}}]").match(text, at):
        raise cursor.error(
            'more data follows the end of the JSON. Send one object, with every question in its "questions".',
            more.start() if more else at,
        )
    cursor.repair("skipped the text or code fence around the JSON.")
