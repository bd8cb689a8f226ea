"""The result of an interview, as callers get it."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NoReturn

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


class Answers(dict[str, Any]):
    """The submitted values by question id. Read-only, always truthy, and `str()` gives text for a model.

    It is a dict because `json` and most frameworks take no other mapping.
    """

    def __init__(
        self,
        values: Mapping[str, Any] | Iterable[tuple[str, Any]],
        *,
        responses: Iterable[Mapping[str, Any]] = (),
        comment: str | None = None,
        text: str | None = None,
        round: int | None = None,
        enough: bool = False,
    ) -> None:
        super().__init__(values)
        self._text = text
        self.responses = [ResponseDict(response) for response in responses]
        self.comment = comment
        self.round = round
        self.enough = enough

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("Answers are read-only. dict(answers) makes a copy that can be changed.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        # A dict's own way would set the items one by one.
        return type(self), (dict(self),), vars(self)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"Answers({dict(self)!r})"

    def __str__(self) -> str:
        return self._text or "\n".join(f"{id}: {value}" for id, value in self.items())
