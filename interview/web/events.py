"""A page's one stream: the interview's state, and whatever others change in the draft."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response

from interview.web.requests import interview_of
from interview.web.responses import HEARTBEAT, event, stream
from interview.web.state import items_of, state_of


async def events(request: Request) -> Response:
    """Server-sent events, until the interview ends or the page goes."""
    return stream(_updates(request))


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
            yield event(update)
            if is_last:
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await wake.wait()
