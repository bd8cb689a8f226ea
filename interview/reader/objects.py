"""One object of the input, with its keys brought to the native names."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from interview.reader.diagnostics import Diagnostics, inside, show
from interview.reader.scalars import as_flag, as_number, as_text, as_whole, is_scalar, nearest, normalize

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


class Keys:
    """The keys that one kind of object may have.

    `foreign` maps the keys of other agents' formats to ours; they are no mistake, and nor are the
    `unused` ones. `loose` maps mistaken keys to the fields that they may fill, the first free one
    winning; the `customary` among them are some format's own. Where keys compete for a field,
    the one that is named first here has it.
    """

    def __init__(
        self,
        native: str,
        foreign: Mapping[str, str] | None = None,
        loose: Mapping[str, str] | None = None,
        unused: str = "",
        customary: str = "",
    ) -> None:
        self.native = frozenset(native.split())
        self.loose = loose or {}
        self.mistakes = self.loose.keys() - customary.split()
        self._foreign, self._unused, self._customary = foreign or {}, unused, customary
        self.targets = {
            **{name: [name] for name in native.split()},
            **{name: fields.split() for name, fields in {**(foreign or {}), **self.loose}.items()},
            **{name: [] for name in unused.split()},
        }
        self._normalized = {normalize(name): name for name in reversed(self.targets)}
        self._order = {name: index for index, name in enumerate(self.targets)}

    def extended(self, native: Iterable[str]) -> "Keys":
        """These keys and further native ones, which win over an alias of the same name."""
        own = self.native.union(native)
        foreign, loose = (
            {k: v for k, v in table.items() if k not in own} for table in (self._foreign, self.loose)
        )
        return Keys(
            " ".join(sorted(own)), foreign, loose, " ".join(set(self._unused.split()) - own), self._customary
        )

    def find(self, key: str) -> str | None:
        """The known key that `key` is, whatever its case and spacing."""
        return key if key in self.targets else self._normalized.get(normalize(key))

    def fields_for(self, key: str) -> list[str]:
        """The fields that a key may fill."""
        return self.targets.get(self.find(key) or "", [])

    def rank(self, key: str) -> tuple[int, bool]:
        """Sorts keys by their claim to a field."""
        return self._order.get(self.find(key) or "", len(self._order)), key not in self.targets


class Fields:
    """The values of one object by native name. Its readers mend a value, or ignore it and say so."""

    def __init__(self, raw: Mapping[str, Any], known: Keys, place: str, diagnostics: Diagnostics) -> None:
        self.place = place
        self.diagnostics = diagnostics
        self.values: dict[str, Any] = {}
        self.keys: dict[str, str] = {}
        for key in raw if known.native.issuperset(raw) else sorted(raw, key=known.rank):
            self._take(key, raw[key], known)

    def _take(self, key: str, value: object, known: Keys) -> None:
        name = known.find(key)
        if name is None:
            near = None if self.diagnostics.full else nearest(key[:40], known.native)
            hint = f" The nearest known one is {show(near)}." if near else ""
            self.diagnostics.ignore(self.place, f"ignored the unknown field {show(key)}.{hint}")
            return
        targets = known.targets[name]
        if not targets:
            return
        if value is None and name != "value":
            if name != "options":  # That is how Codex asks for a text.
                self.repair(f"read {show(key)}: null as absent.")
            return
        for target in targets:
            if target not in self.values:
                self.values[target], self.keys[target] = value, name
                if key != name or name in known.mistakes:
                    self.repair(f"read {show(key)} as {show(target if name in known.loose else name)}.")
                return
        if all(self.values[target] != value for target in targets):
            self.diagnostics.ignore(
                self.place, f"ignored {show(key)}, as {show(self.keys[targets[0]])} is given."
            )

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str) -> Any:
        """The value as it was written, or None."""
        return self.values.get(name)

    def put(self, name: str, value: object) -> None:
        """Set a field, as if the author had written it."""
        self.values[name], self.keys[name] = value, name

    def at(self, name: str) -> str:
        """The place of a field, under the key that the author used."""
        return inside(self.place, self.keys.get(name, name))

    def repair(self, sentence: str) -> None:
        """Record a repair of this object."""
        self.diagnostics.repair(self.place, sentence)

    def ignore(self, name: str, reason: str) -> None:
        """Leave a field out, and say why."""
        del self.values[name]
        self.diagnostics.ignore(self.place, f"ignored {show(self.keys[name])}: {reason}.")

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
            return next((word for word in words if isinstance(value, str) and normalize(value) == word), None)

        return self._read(name, convert, " or ".join(map(show, words)))


def _as_wholes(value: Any) -> list[int] | None:
    numbers = [as_whole(item) for item in ([value] if is_scalar(value) else value)]
    found = [number for number in numbers if number is not None]
    return found if found or not numbers else None
