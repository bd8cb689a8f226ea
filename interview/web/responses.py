"""The responses that an interview's server and the inbox both make."""

from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

import msgspec
from starlette.responses import Response, StreamingResponse

from interview.system.settings import Theme

HEARTBEAT = 15.0
"""The most seconds between two messages of a stream, since proxies close one that stays silent."""


def reply(data: object = None, status: int = 200) -> Response:
    """A JSON response."""
    return Response(msgspec.json.encode(data or {}), status, media_type="application/json")


def stream(chunks: AsyncIterator[bytes], media_type: str = "text/event-stream") -> Response:
    """A response that a proxy should pass on as it comes."""
    return StreamingResponse(chunks, headers={"x-accel-buffering": "no"}, media_type=media_type)


def event(data: object) -> bytes:
    """One server-sent event, as JSON."""
    return b"data: " + msgspec.json.encode(data) + b"\n\n"


def theme_file(theme: Theme, scheme: str) -> Response:
    """The custom stylesheet for "light" or "dark". An empty one leaves the built-in theme as it is."""
    if path := {"light": theme.light_path, "dark": theme.dark_path}.get(scheme):
        with suppress(OSError):
            return Response(Path(path).read_bytes(), media_type="text/css")
    return Response(media_type="text/css")
