"""Which of our types a question is, where other formats say it with a flag or by another name."""

from interview.question_types import NAMES
from interview.reader.diagnostics import show
from interview.reader.dialects.aliases import FOREIGN_TYPES, TYPES
from interview.reader.fields.field_reader import QuestionFields
from interview.reader.scalars import normalize

CHOICES = ("", "single", "multi", "choice", "yesno")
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
    if stated == "yesno" and not fields.get("options"):
        fields.put("options", ["Yes", "No"])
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
