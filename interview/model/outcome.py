"""The result of an interview, as callers get it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

import msgspec

Status = Literal["completed", "cancelled", "timeout", "aborted"]


class ResponseDict(dict[str, Any]):
    """A response as callers get it: a plain dict, whose keys can also be read as attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class Outcome(msgspec.Struct):
    """How an interview ended. Only a `completed` one has `answers` and `responses`."""

    id: str
    status: Status
    answers: dict[str, Any] | None
    responses: list[dict[str, Any]]
    comment: str | None
    draft: list[dict[str, Any]]
    recovery: str | None
    snapshot: str | None
    repairs: list[str]
    text: str
    round: int | None = None
    enough: bool = False

    def __post_init__(self) -> None:
        self.responses = [ResponseDict(response) for response in self.responses]
        self.draft = [ResponseDict(response) for response in self.draft]

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, fit for JSON."""
        data: dict[str, Any] = msgspec.to_builtins(self)
        return data


class Answers(Mapping[str, Any]):
    """The submitted values by question id. Always truthy, and `str()` gives text for a model."""

    def __init__(
        self,
        values: Mapping[str, Any],
        *,
        responses: Iterable[Mapping[str, Any]] = (),
        comment: str | None = None,
        text: str | None = None,
        round: int | None = None,
        enough: bool = False,
    ) -> None:
        self._values = dict(values)
        self._text = text
        self.responses = [ResponseDict(response) for response in responses]
        self.comment = comment
        self.round = round
        self.enough = enough

    def __getitem__(self, id: str) -> Any:
        return self._values[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"Answers({self._values!r})"

    def __str__(self) -> str:
        return self._text or "\n".join(f"{id}: {value}" for id, value in self._values.items())
