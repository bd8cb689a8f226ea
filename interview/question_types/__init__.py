"""The registry of question types. `docs/architecture.md` has the recipe for a new one.

A type's class is its name in title case, such as `PointSplit` for `point_split`. `model/form.py`,
`model/fields.py` and `model/answer.py` say what it can read and override. One with options derives from
`options.WithOptions`. It may also have:

- `static/css/questions/NAME.css`. Its card has the class NAME.
- `rendering/questions/NAME.py`, for data that its template or script needs. Its `subject` replaces the
  question's content and media, and its `part` answers what the script fetches late.
- A macro `snapshot` in its template. Otherwise a snapshot lists the options, and then `summary()`.
- `redacted()` and `shared()` on its entry, to keep a field off the disk, and from other pages.

If its state is more than one text, its answer derives from `Answer`, as in `rank.py`, and has:

- An `Entry` subclass as `entry_type`. Every field has a default, which the script's `blank` repeats. Keep
  what is typed as text, so that nothing half-typed is lost.
- `accept()`, which passes each text through `normalize_text`.
- `values()`, empty while it is unanswered, and `violation()` for something typed that gives no value.
- `value()`, if that is neither one of them nor their list. Build it from `given()`, which is empty for a
  question that is hidden or passed back.
- `summary()`, through `summarize()`. Pass what was typed but is no value as its `remarks`, or an
  unfinished interview's report won't show it.
- `item_for()`, by which `interview.testing` answers.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

import msgspec
from msgspec.structs import replace

from interview.model.draft import COMMENT, EMPTY, Entry, Item
from interview.model.form import Form, Question
from interview.system.errors import Refusal

NAMES = (
    "single",
    "multi",
    "text",
    "number",
    "image",
    "review",
    "info",
    "secret",
    "grid",
    "rank",
)
"""Each is a module here, with a subclass of `Question` that is tagged with that name."""


@cache
def question_class(name: str) -> type[Question]:
    """A type's class. Its module is imported only when a form has that type."""
    if name not in NAMES:
        raise msgspec.ValidationError(f"{name!r} is no question type")
    found: type[Question] = getattr(import_module(f"{__name__}.{name}"), name.title().replace("_", ""))
    return found


def answerable(form: Form) -> dict[str, Question]:
    """What a draft can have items for, by id: the questions that take an answer, and the comment box."""
    comment_box = question_class("text")(id=COMMENT, question="")
    return {question.id: question for question in (*form.questions, comment_box) if question.takes_answer}


def decode_form(data: Mapping[str, Any]) -> Form:
    """A form from the JSON data that it was encoded as. Raises `msgspec.ValidationError`."""
    listed = msgspec.convert(data.get("questions"), list[dict[str, Any]])
    questions = tuple(msgspec.convert(each, question_class(each.get("type", ""))) for each in listed)
    return replace(msgspec.convert({**data, "questions": ()}, Form), questions=questions)


def decode_entry(question: Question, data: Mapping[str, Any]) -> Entry:
    """An entry of this question's type. Refuses one that holds anything which the type has no place for."""
    kind = question.answer(EMPTY).entry_type
    try:
        return msgspec.convert({k: v for k, v in data.items() if v or k in kind.__struct_fields__}, kind)
    except msgspec.ValidationError:
        raise Refusal("refusal.does_not_fit") from None


def decode_item(question: Question, data: Mapping[str, Any]) -> Item:
    """One question's part of a draft. Raises `Refusal` or `msgspec.ValidationError`."""
    item = msgspec.convert({**data, "entry": None}, Item)
    entry = msgspec.convert(data.get("entry"), dict[str, Any] | None)
    return item if entry is None else replace(item, entry=decode_entry(question, entry))
