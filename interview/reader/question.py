"""One question, from its fields."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal

from interview.model.form import Question, QuestionType
from interview.reader.bounds import count_bounds, number_bounds
from interview.reader.content import read_content
from interview.reader.fields import Fields
from interview.reader.names import QUESTION, TYPES
from interview.reader.notes import Notes, show, show_some
from interview.reader.options import loosen, read_entries
from interview.reader.recommendations import recommend, references
from interview.reader.references import Index
from interview.reader.syntax import unquote
from interview.reader.values import fold

_CHOICE = {"options", "recommended", "conviction", "default", "placeholder", "required"}
# The fields that only some types have.
_FIELDS: dict[QuestionType, set[str]] = {
    "single": _CHOICE,
    "multi": _CHOICE | {"min", "max"},
    "text": {"default", "placeholder", "required"},
    "number": {"default", "placeholder", "required", "min", "max", "step", "unit"},
    "image": {"required"},
    "info": set(),
}
_TYPED = frozenset().union(*_FIELDS.values())
_WEIGHTS: tuple[Literal["critical", "minor"], ...] = ("critical", "minor")


def question_fields(raw: Any, place: str, notes: Notes) -> Fields | None:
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
    return Fields(raw, QUESTION, place, notes)


def read_question(
    fields: Fields, id_: str, named: Collection[str], folder: Path | None
) -> tuple[Question, Index] | None:
    """The question without its `when`, and its options' index. None if its type is unknown.

    `named` holds, loosened, the values that later conditions ask of it.
    """
    text = fields.text("question")
    if text is None:
        fields.notes.problem(fields.place, 'this question has no text. Add "question": "...".')
    stated = _stated_type(fields)
    write_in = fields.flag("write_in") is not False
    entries = []
    if stated in (None, "", "single", "multi", "choice", "yesno"):
        raw = fields.get("options") or (["Yes", "No"] if stated == "yesno" else fields.get("options"))
        named = {*named, *map(loosen, references(fields))}
        entries = read_entries(raw, fields.at("options"), fields.notes, write_in=write_in, named=named)
    if stated is None:
        return None
    index, kind = Index(entries), _type(fields, stated, has_options=bool(entries))
    for name in [name for name in fields.values if name in _TYPED and name not in _FIELDS[kind]]:
        if fields.get(name) in ([], "") or fields.get(name) is False:
            del fields.values[name]
        else:
            fields.ignore(name, f"it does nothing on the type {show(kind)}")
    particular: dict[str, Any] = {}
    if entries:
        options, labels, conviction = recommend(fields, index)
        particular = {
            "options": options,
            "recommended": labels,
            "conviction": conviction,
            "write_in": write_in,
        }
    if kind == "multi":
        particular |= count_bounds(fields, len(entries) + write_in)
    elif kind == "number":
        particular = number_bounds(fields, whole=stated == "integer")
    elif kind == "text":
        particular = {"default": fields.verbatim("default") or None}
    if "media" in fields:
        from interview.reader.media import read_media

        particular["media"] = read_media(fields, folder)
    question = Question(
        id_,
        kind,
        text or "",
        header=fields.text("header"),
        context=fields.text("context"),
        weight=fields.word("weight", _WEIGHTS),
        content=read_content(fields),
        placeholder=fields.text("placeholder"),
        required=bool(fields.flag("required")),
        **particular,
    )
    return question, index


def _stated_type(fields: Fields) -> str | None:
    """The kind in `TYPES` that the question names: "" if it names none, None if an unknown one."""
    written = fields.get("type")
    if written is None or written in ("", *_FIELDS):
        return written or ""
    if isinstance(written, str) and (kind := TYPES.get(fold(written))):
        return kind
    fields.notes.problem(fields.at("type"), f"{show(written)} is no type. Use one of {show_some(_FIELDS)}.")
    return None


def _type(fields: Fields, stated: str, *, has_options: bool) -> QuestionType:
    multi, written = fields.flag("multi"), fields.get("type")
    kind: QuestionType
    if has_options:
        kind = "multi" if stated == "multi" or (multi and stated in ("", "choice")) else "single"
        if multi is not None and multi != (kind == "multi"):
            fields.repair(f"followed the type {show(written)}, not {show(fields.keys['multi'])}.")
    elif stated in ("single", "multi", "choice", "yesno"):
        fields.repair(f'read a {show(written)} with no options as "text".')
        return "text"
    else:
        kind = next((name for name in _FIELDS if name == stated), "number" if stated == "integer" else "text")
    # These two are Gemini CLI's own names.
    if stated and written not in (kind, "choice", "yesno"):
        fields.repair(f"read the type {show(written)} as {show(kind)}.")
    return kind
