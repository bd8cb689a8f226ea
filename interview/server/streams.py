"""A browser has six connections for an origin, and saving must always find a free one.

So only the tabs that were used last hold a stream. The others are told to poll.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.requests import Request

from interview.server.requests import hub_of

MAX_STREAMS = 3


class Streams:
    """The open streams of each browser, oldest first."""

    def __init__(self) -> None:
        self._held: dict[str, list[object]] = {}

    @contextmanager
    def hold(self, request: Request) -> Iterator[Callable[[], bool]]:
        """Gives a function that says whether this stream has to end, for its tab to poll."""
        browser = request.query_params.get("browser", "")
        is_full = len(self._held.get(browser, ())) >= MAX_STREAMS
        if "hidden" in request.query_params:
            yield lambda: True
            return
        if not browser or (is_full and "poll" in request.query_params):
            yield lambda: is_full
            return
        held = self._held.setdefault(browser, [])
        held.append(own := object())
        hub_of(request).dispatcher.wake()
        try:
            yield lambda: own not in held[-MAX_STREAMS:]
        finally:
            held.remove(own)
            if not held:
                del self._held[browser]
