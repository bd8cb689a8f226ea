"""What a page, the picker or our window can ask of the interview."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from anyio import to_thread
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from interview.model.draft import normalize_text
from interview.model.report import Ending
from interview.question_types import decode_entry
from interview.runtime import events
from interview.server.forms.requests import interview_of, page_of, translator_for
from interview.server.forms.updates import items_of, state_of
from interview.server.requests import body_of, hub_of, port_of
from interview.server.responses import reply
from interview.system.errors import Refusal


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
    interview, dispatcher = interview_of(request), hub_of(request).dispatcher
    with ExitStack() as stack:
        # A quick submit beats the page's stream. Uncounted, its window would be closed and not waited for.
        if message.viewer is not None:
            page = page_of(request, message.page, message.viewer)
            ends = (
                events.Connected(interview.id, page),
                events.Disconnected(interview.id, page.id, will_poll=True),
            )
            stack.enter_context(dispatcher.between(*ends))
        problems = {} if refused else await interview.submit(enough=message.enough)
        return await _reply(request, message, refused, problems)


async def cancel(request: Request) -> Response:
    """Save the last entries, and cancel."""
    message, refused = await _enter(request)
    interview_of(request).end(Ending("cancelled", normalize_text(message.reason)))
    return await _reply(request, message, refused)


async def goodbye(request: Request) -> Response:
    """Save the last entries of a page that is going away."""
    message, _ = await _enter(request)
    interview = interview_of(request)
    # Through the inbox, leaving cancels nothing: a phone says goodbye whenever it discards a tab.
    if not page_of(request, message.page, "").in_inbox:
        hub_of(request).dispatch(events.PageLeft(interview.id, message.page, message.to))
    await interview.settled()
    return reply()


async def active(request: Request) -> Response:
    """Reset the clock."""
    await body_of(request, _Message)
    hub_of(request).dispatch(events.Active(interview_of(request).id))
    return reply()


async def claim(request: Request) -> Response:
    """Go on editing in this page."""
    message = await body_of(request, _Message)
    hub_of(request).dispatch(events.Claimed(interview_of(request).id, message.page))
    return reply()


async def snapshot(request: Request) -> Response:
    """Write a snapshot."""
    await _enter(request)
    interview = interview_of(request)
    if interview.draft.closed:
        raise Refusal("refusal.ended")
    return reply({"path": await interview.save_snapshot(interview.draft.items())})


async def closed(request: Request) -> Response:
    """The person closed a window."""
    interview = interview_of(request)
    hub_of(request).dispatch(events.ViewerClosed(interview.id, request.query_params.get("viewer", "other")))
    await interview.settled()
    return reply()


async def link(request: Request) -> Response:
    """A one-time link, by which our window hands the form to a browser."""
    key = hub_of(request).access.new_link(f"{interview_of(request).record.token}/?viewer=other")
    return reply({"link": f"http://127.0.0.1:{port_of(request)}/launch/{key}"})


async def _enter(request: Request) -> tuple[_Message, dict[str, Refusal]]:
    message, interview = await body_of(request, _Message), interview_of(request)
    draft, refused = interview.draft, {}
    for id, data in message.entries:
        try:
            answer = draft.answer(id)
            entry = decode_entry(answer.original, data)
            if interview.renderer.is_large:  # Its first comment has a diff parsed, which takes seconds.
                await to_thread.run_sync(answer.accept, entry)
            draft.enter(id, entry, by=message.page)
        except Refusal as refusal:
            refused[id] = refusal
    if interview.draft.closed and not interview.state.is_completed:
        raise Refusal("refusal.ended")  # Its successor is about to take this page's requests.
    return message, refused


async def _reply(
    request: Request, message: _Message, refused: Mapping[str, Refusal], problems: Mapping[str, Refusal] = {}
) -> Response:
    interview, t = interview_of(request), translator_for(request)
    await interview.settled()
    return reply(
        {
            "problems": [(id, t.explain(refusal)) for id, refusal in {**refused, **problems}.items()],
            "state": state_of(request),
            "items": items_of(request, [id for id, _ in message.entries if id not in refused]),
        }
    )
