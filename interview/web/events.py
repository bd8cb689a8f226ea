"""The one stream that a page holds: the state, and whatever others change in the draft."""

import asyncio
from contextlib import suppress

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from interview.runtime.interview import Interview
from interview.web.messages import interview_of
from interview.web.state import items_of, state_of

HEARTBEAT = 15.0
"""Proxies close a stream that stays silent."""


async def events(request: Request) -> Response:
    """Server-sent events, until the interview ends or the page goes."""
    query = request.query_params
    return _Stream(interview_of(request), query.get("page", "")[:64], query.get("viewer", ""))


class _Stream(Response):
    def __init__(self, interview: Interview, page: str, viewer: str) -> None:
        self._interview, self._page, self._viewer = interview, page, viewer
        self._changed: set[str] = set()
        self._wake = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()

        def listener(id: str | None, by: str | None) -> None:
            loop.call_soon_threadsafe(self._note, None if by == self._page else id)

        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        headers = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        gone = asyncio.create_task(until_gone())
        gone.add_done_callback(lambda _: self._wake.set())
        try:
            with self._interview.connected(self._page, self._viewer), self._interview.listen(listener):
                await self._tell(send, gone)
        finally:
            gone.cancel()

    def _note(self, id: str | None) -> None:
        if id is not None:
            self._changed.add(id)
        self._wake.set()

    async def _tell(self, send: Send, gone: asyncio.Task[None]) -> None:
        items = items_of(self._interview)
        while not gone.done():
            state = state_of(self._interview)
            is_open = state["status"] == "open"
            body = b"data: " + msgspec.json.encode({"state": state, "items": items}) + b"\n\n"
            await send({"type": "http.response.body", "body": body, "more_body": is_open})
            if not is_open:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), HEARTBEAT)
            self._wake.clear()
            changed, self._changed = self._changed, set()
            items = items_of(self._interview, changed)
