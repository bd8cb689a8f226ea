"""One question, from its fields."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, Literal

from interview.model.form import Question
from interview.question_types import NAMES, question_class
from interview.reader.content import read_content
from interview.reader.fields import Fields
from interview.reader.names import QUESTION, TYPES
from interview.reader.notes import Notes, show, show_some
from interview.reader.options import loosen, read_entries
from interview.reader.recommendations import recommend, references
from interview.reader.references import Index
from interview.reader.syntax import unquote
from interview.reader.values import fold

_WEIGHTS: tuple[Literal["critical", "minor"], ...] = ("critical", "minor")
_CHOICES = ("", "single", "multi", "choice", "yesno")
"""The stated types that become a single or a multi if there are options, and else a text."""


class QuestionFields(Fields):
    """The `FieldReader` that a type reads its own fields from."""

    named: Collection[str] = ()
    """The values that later conditions ask of this question, loosened."""
    index: Index | None = None

    def option_index(self, *, write_in: bool) -> Index:
        """The options, which are read only once."""
        if self.index is None:
            named = {*self.named, *map(loosen, references(self))}
            folds = write_in and self._write_in() is not False
            self.index = Index(
                read_entries(self.get("options"), self.at("options"), self.notes, write_in=folds, named=named)
            )
        return self.index

    def options(self, *, write_in: bool) -> dict[str, Any]:
        """The values of `options`, `recommended` and `conviction`, and of `write_in` if the type has one."""
        options, labels, conviction = recommend(self, self.option_index(write_in=write_in))
        values = {"options": options, "recommended": labels, "conviction": conviction}
        return {**values, "write_in": self._write_in()} if write_in else values

    def problem(self, sentence: str) -> None:
        """Refuse the form for this question."""
        self.notes.problem(self.place, sentence)

    def _write_in(self) -> bool:
        return self.flag("write_in") is not False


def question_fields(raw: Any, place: str, notes: Notes) -> QuestionFields | None:
    """The fields of one item of the list, or None if it can't be a question."""
    if isinstance(raw, str) and raw.lstrip().startswith("{"):
        raw = unquote(raw, notes, place)
    if isinstance(raw, str):
        notes.repair(place, 'read a string as {"question": "..."}.')
        raw = {"question": raw}
    if not isinstance(raw, dict):
        notes.problem(place, f'must be an object such as {{"question": "..."}}, not {show(raw)}.')
        return None
    if not QUESTION.native.issuperset(raw) and any(fold(key) == "questions" and raw[key] for key in raw):
        notes.problem(
            place, 'questions can\'t be nested. Put them all in one list, with "info" for headings.'
        )
        return None
    return QuestionFields(raw, QUESTION, place, notes)


def read_question(
    fields: QuestionFields, id_: str, named: Collection[str], folder: Path | None
) -> tuple[Question, Index] | None:
    """The question without its `when`, and its options' index. None if its type is unknown."""
    fields.named = named
    text = fields.text("question")
    if text is None:
        fields.problem('this question has no text. Add "question": "...".')
    stated = _stated_type(fields)
    if stated is None:
        return None
    if stated == "yesno" and not fields.get("options"):
        fields.values["options"] = ["Yes", "No"]
    if stated == "integer" and (fields.number("step") or 0) <= 0:
        fields.values["step"] = 1
    name = _type(fields, stated)
    for key in [key for key in fields.values if key in QUESTION.native and key not in _keys(name)]:
        if fields.get(key) in ([], "") or fields.get(key) is False:
            del fields.values[key]
        else:
            fields.ignore(key, f"it does nothing on the type {show(name)}")
    own = question_class(name).read(fields)
    if "media" in fields:
        from interview.reader.media import read_media

        own["media"] = read_media(fields, folder)
    shared: dict[str, Any] = {
        "id": id_,
        "question": text or "",
        "header": fields.text("header"),
        "context": fields.text("context"),
        "weight": fields.word("weight", _WEIGHTS),
        "content": read_content(fields),
        "required": bool(fields.flag("required")),
    }
    return question_class(name)(**(shared | own)), fields.index or Index(())


@cache
def _keys(name: str) -> set[str]:
    """The keys that suit a type. Other agents' formats put a `write_in` flag on every question."""
    kind = question_class(name)
    keys = {"type", "write_in", *kind.__struct_encode_fields__}
    if "recommended" in keys:
        keys.add("default")
    return keys if kind.takes_answer else keys - {"required"}


def _stated_type(fields: Fields) -> str | None:
    """The type, or kind in `TYPES`, that it names: "" if it names none, None if an unknown one."""
    written = fields.get("type")
    if written is None or written in ("", *NAMES):
        return written or ""
    if isinstance(written, str) and (
        kind := fold(written) if fold(written) in NAMES else TYPES.get(fold(written))
    ):
        return kind
    fields.notes.problem(fields.at("type"), f"{show(written)} is no type. Use one of {show_some(NAMES)}.")
    return None


def _type(fields: QuestionFields, stated: str) -> str:
    multi, written = fields.flag("multi"), fields.get("type")
    if stated not in _CHOICES:
        kind = "number" if stated == "integer" else stated
    elif fields.option_index(write_in=True).entries:
        kind = "multi" if stated == "multi" or (multi and stated in ("", "choice")) else "single"
        if multi is not None and multi != (kind == "multi"):
            fields.repair(f"followed the type {show(written)}, not {show(fields.keys['multi'])}.")
    else:
        if stated:
            fields.repair(f'read a {show(written)} with no options as "text".')
        return "text"
    # These two are Gemini CLI's own names.
    if stated and written not in (kind, "choice", "yesno"):
        fields.repair(f"read the type {show(written)} as {show(kind)}.")
    return kind
