"""Sending a page while it is being rendered, so that the browser works at the same time."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

CHUNK = 2**15
"""Characters that are gathered before they are sent."""


class StreamedPage(StreamingResponse):
    """Its headers go out at once. It uses none of anyio, whose import would be a tenth of a start."""

    def __init__(self, pieces: Iterator[str], headers: dict[str, str]) -> None:
        super().__init__(_from_thread(pieces), headers=headers, media_type="text/html")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.stream_response(send)


async def _from_thread(pieces: Iterator[str]) -> AsyncIterator[str]:
    """Colouring code can take seconds. asyncio's own threads take no work once the main thread has ended."""
    loop, chunks = asyncio.get_running_loop(), asyncio.Queue[str | Exception | None]()

    def put(chunk: str | Exception | None) -> None:
        with suppress(RuntimeError):  # The interview has ended, and its loop is closed.
            loop.call_soon_threadsafe(chunks.put_nowait, chunk)

    def render() -> None:
        try:
            for chunk in _gathered(pieces):
                put(chunk)
        except Exception as error:
            put(error)
        put(None)

    threading.Thread(target=render, name="interview-page", daemon=True).start()
    while (chunk := await chunks.get()) is not None:
        if isinstance(chunk, Exception):
            raise chunk
        yield chunk


def _gathered(pieces: Iterator[str]) -> Iterator[str]:
    gathered, size = [], 0
    for piece in pieces:
        gathered.append(piece)
        if (size := size + len(piece)) >= CHUNK:
            yield "".join(gathered)
            gathered, size = [], 0
    yield "".join(gathered)
