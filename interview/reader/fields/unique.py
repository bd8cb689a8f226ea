"""Numbers the repeats among ids or labels."""

from collections.abc import Iterable


class Unique:
    """Hands out each name once. A repeat gets a number, by `pattern`, that no other name has."""

    def __init__(self, names: Iterable[str], pattern: str) -> None:
        self._reserved = set(names)
        self._pattern = pattern
        self._last: dict[str, int] = {}

    def claim(self, name: str) -> str:
        """The name itself the first time, and a numbered one after that."""
        if name not in self._last:
            self._last[name] = 1
            return name
        return self.invent(name)

    def invent(self, name: str) -> str:
        """The name, numbered if need be, so that it is none of the given ones."""
        candidate, number = name, self._last.get(name, 1)
        while candidate in self._reserved:
            number += 1
            candidate = self._pattern.format(name, number)
        if number > 1 and name in self._last:
            self._last[name] = number
        self._reserved.add(candidate)
        return candidate
