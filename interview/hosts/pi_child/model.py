"""pi's own models, for the assistant. The extension makes the calls, so no key comes here."""

import re
from collections.abc import Sequence

from interview.assistant.relay import Message, Relay
from interview.hosts.pi_child.wire import Wire

# pi reports a failure only as the provider's words.
_FAILURES = {
    "key": r"\b40[13]\b|api.key|unauthori[sz]ed|authentication",
    "rate": r"\b429\b|rate.limit|quota",
    "unreachable": r"connection error|fetch failed|ECONNREFUSED|ENOTFOUND",
    "cut": r"terminated|stream ended|ECONNRESET",
}


class PiRelay(Relay):
    """Passes calls over the wire."""

    def __init__(self, wire: Wire, names: Sequence[str]) -> None:
        self.names = names
        self._wire = wire

    def send(self, message: Message) -> None:
        """Pass a message to the extension."""
        self._wire.send(**message)

    def receive(self, message: Message) -> None:
        """Take a line from the extension, in any thread."""
        if message.get("type") == "failed":
            kinds = (kind for kind, signs in _FAILURES.items() if re.search(signs, message["text"], re.I))
            message = {"kind": next(kinds, "other"), **message}
        self.deliver(message)
