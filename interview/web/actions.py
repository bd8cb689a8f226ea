"""What a page or the picker can ask of the interview."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from interview.question_types import decode_entry
from interview.runtime import events
from interview.system.errors import Refusal
from interview.web.requests import body_of, interview_of, translator_for
from interview.web.responses import reply
from interview.web.state import items_of, state_of


class _Message(Struct, forbid_unknown_fields=True):
    page: str
    entries: list[tuple[str, dict[str, Any]]] = []
    reason: str = ""
    to: str | None = None
    enough: bool = False
    viewer: str | None = None


async def change(request: Request) -> Response:
    """Save entries. A reply means that each is on disk, or is listed with the reason why not."""
    return await _reply(request, *await _enter(request))


async def submit(request: Request) -> Response:
    """Save the last entries, and complete the interview."""
    message, refused = await _enter(request)
    interview, viewer = interview_of(request), message.viewer
    # A quick submit beats the page's stream. Uncounted, its window would be closed and not waited for.
    with nullcontext() if viewer is None else interview.connected(message.page[:64], viewer):
        problems = {} if refused else await interview.submit(enough=message.enough)
    return await _reply(request, message, refused, problems)


async def cancel(request: Request) -> Response:
    """Save the last entries, and cancel."""
    message, refused = await _enter(request)
    interview_of(request).cancel(message.reason)
    return await _reply(request, message, refused)


async def goodbye(request: Request) -> Response:
    """Save the last entries of a page that is going away."""
    message, _ = await _enter(request)
    interview_of(request).dispatch(events.PageLeft(message.page, message.to))
    await interview_of(request).settled()
    return reply()


async def active(request: Request) -> Response:
    """Reset the clock."""
    await body_of(request, _Message)
    interview_of(request).dispatch(events.Active())
    return reply()


async def claim(request: Request) -> Response:
    """Go on editing in this page."""
    interview_of(request).dispatch(events.Claimed((await body_of(request, _Message)).page))
    return reply()


async def restore(request: Request) -> Response:
    """Bring back the draft that is on offer."""
    await _enter(request)
    await interview_of(request).restore()
    return reply()


async def snapshot(request: Request) -> Response:
    """Write a snapshot."""
    await _enter(request)
    return reply({"path": await interview_of(request).save_snapshot()})


async def _enter(request: Request) -> tuple[_Message, dict[str, Refusal]]:
    message, draft = await body_of(request, _Message), interview_of(request).draft
    refused = {}
    for id, entry in message.entries:
        try:
            draft.enter(id, decode_entry(draft.answer(id).original, entry), by=message.page)
        except Refusal as refusal:
            refused[id] = refusal
    return message, refused


async def _reply(
    request: Request, message: _Message, refused: Mapping[str, Refusal], problems: Mapping[str, Refusal] = {}
) -> Response:
    interview, t = interview_of(request), translator_for(request)
    await interview.settled()
    return reply(
        {
            "problems": [(id, t.explain(refusal)) for id, refusal in {**refused, **problems}.items()],
            "state": state_of(interview),
            "items": items_of(request, [id for id, _ in message.entries if id not in refused]),
        }
    )
