"""Finds the option that a recommendation or a `when` refers to."""

from collections.abc import Sequence
from functools import cached_property

from interview.model.form import Option
from interview.reader.fields.labels import loosen
from interview.reader.fields.options import WrittenOption
from interview.reader.scalars import identity, is_scalar

_YES_NO = {"true": "yes", "false": "no"}


class OptionIndex:
    """The options of one question, by label and by value."""

    def __init__(self, entries: Sequence[WrittenOption]) -> None:
        self.entries = entries

    @cached_property
    def _labels(self) -> dict[tuple[bool, object], Option]:
        written = {identity(entry.written): entry.option for entry in reversed(self.entries)}
        return {**written, **{identity(entry.option.label): entry.option for entry in self.entries}}

    @cached_property
    def _answers(self) -> dict[tuple[bool, object], Option]:
        return {identity(entry.option.answer): entry.option for entry in reversed(self.entries)}

    @cached_property
    def _loose(self) -> dict[str, Option | None]:
        found: dict[str, Option | None] = {}
        for option, *_ in self.entries:
            for name in {loosen(option.label), loosen(option.answer)} - {""}:
                found[name] = None if name in found else option
        return found

    def exactly(self, reference: object, *, prefer_value: bool = False) -> Option | None:
        """The option with just this label or value."""
        if not is_scalar(reference):
            return None
        key = identity(reference)
        if prefer_value:
            return self._answers.get(key) or self._labels.get(key)
        return self._labels.get(key) or self._answers.get(key)

    def loosely(self, reference: object) -> Option | None:
        """The only option that matches but for letter case, spaces, a mark or the JSON type."""
        name = loosen(reference.get("label") if isinstance(reference, dict) else reference)
        return self._loose.get(name) or self._loose.get(_YES_NO.get(name, ""))
