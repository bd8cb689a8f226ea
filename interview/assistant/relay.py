"""A caller's side of the assistant: it passes the server's calls to a model, and the replies back."""

from collections.abc import Callable, Sequence
from typing import Any

Message = dict[str, Any]


class Relay:
    """The messages are those of `calls.py`. A host that has models of its own subclasses this."""

    names: Sequence[str] = ()
    """The models on offer, the default first."""
    deliver: Callable[[Message], object] = bool
    """Takes a message to the server. The session sets it."""

    def send(self, message: Message) -> None:
        """Start or stop a call. This must not wait for the model."""
        raise NotImplementedError

    def close(self) -> None:
        """No more calls will come."""
