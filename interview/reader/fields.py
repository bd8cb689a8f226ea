"""One object of the input, with its keys brought to the native names."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from interview.reader.notes import Notes, inside, show
from interview.reader.values import as_flag, as_number, as_text, as_whole, fold, is_scalar, nearest

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


class Names:
    """The keys that one kind of object may have.

    `foreign` maps the keys of other agents' formats to ours; they are no mistake, and nor are the
    `unused` ones. `loose` maps mistaken keys to the fields that they may fill, the first free one
    winning. Where keys compete for a field, the one that is named first here has it.
    """

    def __init__(
        self,
        native: str,
        foreign: Mapping[str, str] | None = None,
        loose: Mapping[str, str] | None = None,
        unused: str = "",
    ) -> None:
        self.native = frozenset(native.split())
        self.loose = loose or {}
        self.targets = {
            **{name: [name] for name in native.split()},
            **{name: fields.split() for name, fields in {**(foreign or {}), **self.loose}.items()},
            **{name: [] for name in unused.split()},
        }
        self._folded = {fold(name): name for name in reversed(self.targets)}
        self._order = {name: index for index, name in enumerate(self.targets)}

    def find(self, key: str) -> str | None:
        """The known key that `key` is, whatever its case and spacing."""
        return key if key in self.targets else self._folded.get(fold(key))

    def rank(self, key: str) -> tuple[int, bool]:
        """Sorts keys by their claim to a field."""
        return self._order.get(self.find(key) or "", len(self._order)), key not in self.targets


class Fields:
    """The values of one object by native name. Its readers mend a value, or ignore it and say so."""

    def __init__(self, raw: Mapping[str, Any], names: Names, place: str, notes: Notes) -> None:
        self.place = place
        self.notes = notes
        self.values: dict[str, Any] = {}
        self.keys: dict[str, str] = {}
        for key in raw if names.native.issuperset(raw) else sorted(raw, key=names.rank):
            self._take(key, raw[key], names)

    def _take(self, key: str, value: object, names: Names) -> None:
        name = names.find(key)
        if name is None:
            hint = (
                ""
                if self.notes.full
                else f" The nearest known one is {show(nearest(key[:40], names.native))}."
            )
            self.notes.ignore(self.place, f"ignored the unknown field {show(key)}.{hint}")
            return
        targets = names.targets[name]
        if not targets:
            return
        if value is None and name != "value":
            self.repair(f"read {show(key)}: null as absent.")
            return
        for target in targets:
            if target not in self.values:
                self.values[target], self.keys[target] = value, name
                if key != name or name in names.loose:
                    self.repair(f"read {show(key)} as {show(target if name in names.loose else name)}.")
                return
        if all(self.values[target] != value for target in targets):
            self.notes.ignore(self.place, f"ignored {show(key)}, as {show(self.keys[targets[0]])} is given.")

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str) -> Any:
        """The value as it was written, or None."""
        return self.values.get(name)

    def at(self, name: str) -> str:
        """The place of a field, under the key that the author used."""
        return inside(self.place, self.keys.get(name, name))

    def repair(self, sentence: str) -> None:
        """Record a repair of this object."""
        self.notes.repair(self.place, sentence)

    def ignore(self, name: str, reason: str) -> None:
        """Leave a field out, and say why."""
        del self.values[name]
        self.notes.ignore(self.place, f"ignored {show(self.keys[name])}: {reason}.")

    def _read(self, name: str, convert: Callable[[object], T | None], expected: str) -> T | None:
        value = self.values.get(name)
        if value is None:
            return None
        result = convert(value)
        if result is None:
            self.ignore(name, f"it must be {expected}, not {show(value)}")
        elif result != value or isinstance(result, bool) != isinstance(value, bool):
            self.repair(f"read {show(self.keys[name])} as {expected}.")
        return result

    def verbatim(self, name: str, joint: str = "\n") -> str | None:
        """A text in which white space counts. A list is its lines."""
        return self._read(name, lambda value: as_text(value, joint), "a string")

    def text(self, name: str) -> str | None:
        """A text, or None if it is blank. A list is its paragraphs."""
        if name not in self.values:
            return None
        text = self.verbatim(name, "\n\n")
        return text if text and not text.isspace() else None

    def flag(self, name: str) -> bool | None:
        """A boolean."""
        return self._read(name, as_flag, "true or false")

    def number(self, name: str) -> int | float | None:
        """A finite number."""
        return self._read(name, as_number, "a number")

    def whole(self, name: str) -> int | None:
        """A count."""
        return self._read(name, as_whole, "a whole number")

    def wholes(self, name: str) -> tuple[int, ...]:
        """A list of line or row numbers."""
        return tuple(self._read(name, _as_wholes, "a list of whole numbers") or ())

    def word(self, name: str, words: tuple[Word, ...]) -> Word | None:
        """One of a few words."""
        if name not in self.values:
            return None

        def convert(value: object) -> Word | None:
            return next((word for word in words if isinstance(value, str) and fold(value) == word), None)

        return self._read(name, convert, " or ".join(map(show, words)))


def _as_wholes(value: Any) -> list[int] | None:
    numbers = [as_whole(item) for item in ([value] if is_scalar(value) else value)]
    found = [number for number in numbers if number is not None]
    return found if found or not numbers else None
