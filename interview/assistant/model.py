"""What the assistant needs of a language model. A host that has its own implements `Model`."""

from collections.abc import AsyncGenerator, Sequence
from typing import Literal, Protocol

from interview.model.draft import Turn
from interview.system.errors import InterviewError

Depth = Literal["quick", "standard", "deep"]
"""How much thought a reply deserves. The prompt says so already; a model may also reason more or less."""
Failure = Literal["key", "rate", "unreachable", "silent", "cut", "empty", "unreadable", "other"]
"""A missing or refused key, a rate limit, no connection, no reply in time, a reply that broke off,
an empty one, one with no options in it, or anything else."""


class ModelError(InterviewError):
    """A call that failed. The person sees `detail`, so it must hold no key."""

    def __init__(self, kind: Failure, detail: str = "") -> None:
        super().__init__(detail or kind)
        self.kind: Failure = kind
        self.detail = detail


class Model(Protocol):
    """A source of replies. It is used on the server's event loop, so nothing in it may block."""

    @property
    def names(self) -> Sequence[str]:
        """The models on offer, the default first. There is at least one."""

    def stream(
        self, system: str, messages: Sequence[Turn], name: str, depth: Depth
    ) -> AsyncGenerator[str, None]:
        """Yield a reply in pieces, or raise `ModelError`. Several may run at once.

        A call that is silent for too long is given up, so yield "" as a sign of life while the model thinks.
        Closing or cancelling the generator must stop the call.
        """
