"""What a page, a window or a command can ask of the interview."""

import asyncio
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from interview.errors import Refusal
from interview.question_types import decode_entry
from interview.web.messages import body_of, interview_of, reply, translator_for
from interview.web.state import items_of, state_of


class _Message(Struct, forbid_unknown_fields=True):
    page: str
    entries: list[tuple[str, dict[str, Any]]] = []
    reason: str = ""
    to: str | None = None


async def change(request: Request) -> Response:
    """Save entries. A reply means that each is on disk, or is listed with the reason why not."""
    message, problems = await _enter(request)
    return _told(request, problems, [id for id, _ in message.entries if id not in problems])


async def submit(request: Request) -> Response:
    """Save the last entries, and complete the interview."""
    _, problems = await _enter(request)
    return _told(request, problems or interview_of(request).submit())


async def cancel(request: Request) -> Response:
    """Save the last entries, and cancel."""
    message, _ = await _enter(request)
    interview_of(request).cancel(message.reason)
    return _told(request, {})


async def goodbye(request: Request) -> Response:
    """Save the last entries of a page that is going away."""
    message, _ = await _enter(request)
    interview_of(request).goodbye(message.page, message.to)
    return reply()


async def active(request: Request) -> Response:
    """Reset the clock."""
    await body_of(request, _Message)
    interview_of(request).active()
    return reply()


async def claim(request: Request) -> Response:
    """Go on editing in this page."""
    interview_of(request).claim((await body_of(request, _Message)).page)
    return reply()


async def restore(request: Request) -> Response:
    """Bring back the draft that is on offer."""
    await _enter(request)
    await asyncio.to_thread(interview_of(request).restore)
    return reply()


async def snapshot(request: Request) -> Response:
    """Write a snapshot."""
    await _enter(request)
    return reply({"path": await asyncio.to_thread(interview_of(request).save_snapshot)})


async def closed(request: Request) -> Response:
    """The person closed our window."""
    interview_of(request).viewer_closed(request.query_params.get("viewer", "window"))
    return reply()


async def abort(request: Request) -> Response:
    """`interview cancel`."""
    interview_of(request).abort()
    return reply()


async def link(request: Request) -> Response:
    """A one-time link, for `interview open`."""
    return reply({"link": request.app.state.access.one_time_link()})


async def visits(request: Request) -> Response:
    """How often the page has been served, by which `interview open` knows that its launcher worked."""
    return reply({"visits": interview_of(request).visits})


async def _enter(request: Request) -> tuple[_Message, dict[str, Refusal]]:
    message = await body_of(request, _Message)
    problems = {}
    for id, entry in message.entries:
        try:
            draft = interview_of(request).draft
            draft.enter(id, decode_entry(draft.answer(id).original, entry), by=message.page)
        except Refusal as refusal:
            problems[id] = refusal
    return message, problems


def _told(request: Request, problems: dict[str, Refusal], ids: Iterable[str] = ()) -> Response:
    words = translator_for(request)
    listed = [(id, words.explain(refusal)) for id, refusal in problems.items()]
    return reply(
        {
            "problems": listed,
            "state": state_of(interview_of(request)),
            "items": items_of(interview_of(request), ids),
        }
    )
