"""Which answers the person gave themselves, and the key by which a question is known again."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec

from interview.languages import Translator
from interview.model.response import Line
from interview.store.history.records import PastAnswer, PastInterview, wording


class Given(NamedTuple):
    """An answer in words, and as its response's `value`."""

    lines: list[Line]
    value: Any


def key_of(project: str, question: str, about: str) -> int:
    """64 bits that are the same whenever a project asks the same question."""
    return int.from_bytes(
        hashlib.sha256(msgspec.json.encode((project, wording(question), about))).digest()[:8]
    )


def given_in(past: PastInterview, project: str) -> dict[int, Given]:
    """By their keys. No default is among them, no secret and no file."""
    found = []
    for answer, response in past.with_responses():
        lines, value = own_lines(answer.answer), response.get("value")
        # The path of a secret or a file isn't kept. Earlier releases kept no type, nor what was reviewed.
        is_path = answer.type in ("secret", "image") or (not answer.type and lines and value in (None, []))
        is_of_unknown = not answer.type and "comments" in response
        if answer.how == "answered" and (lines or is_none(answer, value)) and not (is_path or is_of_unknown):
            asked = str(response.get("original_question") or answer.question)
            found.append((key_of(project, asked, answer.about), Given(lines, value)))
    counts = Counter(key for key, _ in found)
    return {key: given for key, given in found if counts[key] == 1}


def is_none(answer: PastAnswer, value: object) -> bool:
    """Whether the person chose none of the options, on purpose."""
    return answer.how == "answered" and value == [] and not (answer.answer or answer.remarks)


def own_lines(lines: Sequence[Line]) -> list[Line]:
    """Without a grid's rows that the person left as they were."""
    untouched = ("summary.untouched_rows", "summary.unmarked_rows")
    return [line for line in lines if not (line.label and message_of(line.label)[0] in untouched)]


def message_of(english: str) -> tuple[str, dict[str, str]]:
    """The catalogue's key and the details that a summary's label was made of. No key for other text."""
    for key, pattern in _summaries():
        if match := pattern.fullmatch(english):
            return key, match.groupdict()
    return "", {}


@cache
def _summaries() -> list[tuple[str, re.Pattern[str]]]:
    """The longest first, since "Note on X" also fits "Note on X, which is not picked"."""
    messages = sorted(Translator("en").messages.items(), key=lambda each: -len(each[1]))
    return [
        (key, re.compile(re.sub(r"\\{\\{(\w+)\\}\\}", r"(?P<\1>.+)", re.escape(text)), re.DOTALL))
        for key, text in messages
        if key.startswith("summary.")
    ]
