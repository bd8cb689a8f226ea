"""A page's one stream: the interview's state, and whatever others change in the draft."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from interview.web.messages import interview_of
from interview.web.state import items_of, state_of

HEARTBEAT = 15.0
"""Proxies close a stream that stays silent."""
UNBUFFERED = {"x-accel-buffering": "no"}


async def events(request: Request) -> Response:
    """Server-sent events, until the interview ends or the page goes."""
    return StreamingResponse(_updates(request), media_type="text/event-stream", headers=UNBUFFERED)


async def _updates(request: Request) -> AsyncIterator[bytes]:
    interview, query = interview_of(request), request.query_params
    page, wake = query.get("page", "")[:64], asyncio.Event()
    changed = set(interview.draft.items())

    def note(id: str | None, by: str | None) -> None:
        if id is not None and by != page:
            changed.add(id)
        wake.set()

    with interview.connected(page, query.get("viewer", "")), interview.listen(note):
        while True:
            update = {"state": state_of(interview), "items": items_of(request, changed)}
            is_last = interview.status != "open"
            changed.clear()
            wake.clear()
            yield b"data: " + msgspec.json.encode(update) + b"\n\n"
            if is_last:
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await wake.wait()
