"""pi's own models, for the assistant. The extension makes the calls, so no key comes here."""

import re
from collections.abc import AsyncGenerator, Sequence

from interview.api.assistant import Calls, Depth, Failure, Message, Turn
from interview.hosts.pi_child.wire import Wire

# pi reports a failure only as the provider's words.
_FAILURES: dict[Failure, str] = {
    "key": r"\b40[13]\b|api.key|unauthori[sz]ed|authentication",
    "rate": r"\b429\b|rate.limit|quota",
    "unreachable": r"connection error|fetch failed|ECONNREFUSED|ENOTFOUND",
    "cut": r"terminated|stream ended|ECONNRESET",
}


class PiModel:
    """A `Model` whose replies come over the wire."""

    def __init__(self, wire: Wire, names: Sequence[str]) -> None:
        self.names = names
        self._calls = Calls(lambda message: wire.send(**message), _kind)

    def receive(self, message: Message) -> None:
        """Take a line from the extension, in any thread."""
        self._calls.receive(message)

    def stream(
        self, system: str, messages: Sequence[Turn], name: str, depth: Depth
    ) -> AsyncGenerator[str, None]:
        """Yield the reply in pieces, or raise `ModelError`."""
        return self._calls.stream(system=system, messages=messages, model=name, depth=depth)


def _kind(words: str) -> Failure:
    return next((kind for kind, signs in _FAILURES.items() if re.search(signs, words, re.I)), "other")
