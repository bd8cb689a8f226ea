"""Which of our types a question is, where other formats say it with a flag or by another name."""

import re
from typing import Any

from interview.question_types import NAMES
from interview.reader.diagnostics import show
from interview.reader.dialects.aliases import FOREIGN_TYPES, TYPES
from interview.reader.fields.field_reader import QuestionFields
from interview.reader.repair import unquote_if_valid
from interview.reader.scalars import as_flag, normalize

CHOICES = ("", "single", "multi", "choice", "yesno", "boolean")
"""The stated types that become a single or a multi if there are options, and else a text."""


def stated_type(written: object) -> str | None:
    """The type, or kind in `TYPES`, that a `type` names: "" if it names none, None if an unknown one."""
    if written is None or written == "":
        return ""
    if written in NAMES:
        return str(written)
    name = normalize(written) if isinstance(written, str) else ""
    kind = next((each for each in NAMES if normalize(each) == name), TYPES.get(name))
    return kind if name and kind in (*NAMES, *CHOICES, "integer") else None


def settle_type(fields: QuestionFields, stated: str) -> str:
    """Our type for a stated one, given the question's flags and options. Fills in what a kind implies."""
    if stated in ("yesno", "boolean") and not fields.get("options"):
        fields.put("options", ["Yes", "No"])
    if stated == "boolean":
        _make_boolean(fields)
    if stated == "integer" and (fields.number("step") or 0) <= 0:
        fields.put("step", 1)
    multi, written = fields.flag("multi"), fields.get("type")
    if fields.flag("is_secret"):
        return stated
    if stated not in CHOICES:
        kind = "number" if stated == "integer" else stated
    elif fields.option_index(write_in=True).entries:
        kind = "multi" if stated == "multi" or (multi and stated in ("", "choice")) else "single"
        if multi is not None and multi != (kind == "multi"):
            fields.repair(f"followed the type {show(written)}, not {show(fields.keys['multi'])}.")
    else:
        if stated:
            fields.repair(f'read a {show(written)} with no options as "text".')
        return "text"
    if stated and written != kind and written not in FOREIGN_TYPES:
        fields.repair(f"read the type {show(written)} as {show(kind)}.")
    return kind


def _make_boolean(fields: QuestionFields) -> None:
    """Yes yields true and No false. There is no write-in, since any text would pass for a Yes."""
    if fields.get("write_in") not in (None, False):
        fields.ignore("write_in", "the answer is true or false")
    fields.put("write_in", False)
    written = unquote_if_valid(fields.get("options"), fields.diagnostics, fields.at("options"))
    options = (
        [each if isinstance(each, dict) else {"label": each} for each in written]
        if isinstance(written, list)
        else []
    )
    meanings = list(map(_meaning, options))
    if meanings in ([True, False], [False, True]):
        fields.put("options", [each | {"value": x} for each, x in zip(options, meanings, strict=True)])
    else:
        # To go by their order would make "Cancel, OK" a Yes and a No.
        fields.repair(
            'answers with its own options, as they are no Yes and No. Give them "value": true and false.'
        )


def _meaning(option: dict[str, Any]) -> bool | None:
    """By its value, or by the first word of its label, as in "Yes, drop it"."""
    if (by_value := as_flag(option.get("value"))) is not None:
        return by_value
    word = re.match(r"(?i)\W*(yes|no|true|false)\b", str(option.get("label")))
    return as_flag(word[1]) if word else None
