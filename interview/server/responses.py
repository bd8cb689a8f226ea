"""The responses that several routes make."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

import msgspec
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from interview.store.record import Preferences

HEARTBEAT = 15.0
"""The most seconds between two messages of a stream, since proxies close one that stays silent."""


class Stream(StreamingResponse):
    """Each message as JSON, for a proxy to pass on as it comes. Its generator ends with the connection."""

    def __init__(self, messages: AsyncGenerator[object, None], *, as_events: bool = True) -> None:
        start, end = (b"data: ", b"\n\n") if as_events else (b"", b"\n")
        super().__init__(
            (start + msgspec.json.encode(message) + end async for message in messages),
            headers={"x-accel-buffering": "no"},
            media_type="text/event-stream" if as_events else "application/x-ndjson",
        )
        self._messages = messages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._messages):
            await super().__call__(scope, receive, send)


def reply(data: object = None, status: int = 200) -> Response:
    """A JSON response."""
    return Response(msgspec.json.encode(data or {}), status, media_type="application/json")


def page(html: str | bytes, nonce: str, *, frames: str = "'none'", images: Sequence[str] = ()) -> Response:
    """A page of ours, with its content security policy. `frames` and `images` are sources for those."""
    policy = (
        f"default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'unsafe-inline'; "
        f"connect-src 'self'; frame-src {frames}; font-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        f"img-src 'self' data: {' '.join(images)}"
    )
    return Response(html, headers={"content-security-policy": policy.rstrip()}, media_type="text/html")


def theme_file(preferences: Preferences, scheme: str) -> Response:
    """The custom stylesheet for "light" or "dark". An empty one leaves the built-in theme as it is."""
    return Response(preferences.styles.get(scheme, ""), media_type="text/css")
