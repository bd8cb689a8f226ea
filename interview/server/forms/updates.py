"""What a page, or the picker, is told about its interview, and the stream that tells of changes."""

import time
from collections.abc import AsyncGenerator, Iterable
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.draft import comment_of, has_work
from interview.model.evaluation import as_reported
from interview.model.rounds import EarlierRound
from interview.rendering.rounds import render_rounds
from interview.runtime import events
from interview.server import dispatcher
from interview.server.access import challenge_for
from interview.server.forms.requests import holds, interview_of, page_of, translator_for
from interview.server.interview import Interview
from interview.server.requests import hub_of, port_of
from interview.server.responses import HEARTBEAT, Stream, reply


async def stream(request: Request) -> Response:
    """Server-sent events: the state, and whatever others change in the draft. The first has all of it."""
    return Stream(_updates(request))


async def status(request: Request) -> Response:
    """The state as a page gets it, and what shows the form."""
    state = interview_of(request).state
    shown = {"visits": state.visits, "pages": len(state.pages), "launcher": state.stage}
    return reply(
        {"state": state_of(request), **shown, "queued": hub_of(request).dispatcher.state.is_queued(state)}
    )


def state_of(request: Request) -> dict[str, Any]:
    """Everything but the draft."""
    interview, whole = interview_of(request), hub_of(request).dispatcher.state
    state, record, status = interview.state, interview.record, interview.status
    zero, is_completed = whole.zero(state), status == "completed"
    return {
        "id": interview.id,
        "status": status,
        "delivery": state.delivery if is_completed else None,
        "is_awaited": state.is_awaited,
        "remaining": None if zero is None else zero - dispatcher.now(),
        "timeout": state.terms.timeout,
        "grace": state.grace,
        "editor": state.editor,
        "unsaved": interview.draft.unsaved,
        "damaged": interview.damaged(),
        "restored": record.restored,
        "has_work": status != "open" and has_work(interview.draft.items()),
        "round": record.round,
        "waiting": _folded(interview) if is_completed and state.round_until else None,
        "next_round": _next_round(request),
        "asker": interview.form.asker,
        "deferrable": record.deferrable,
        "audience": record.audience,
        **_others(request),
    }


def items_of(request: Request, ids: Iterable[str] | None = None) -> list[dict[str, Any]]:
    """Some of the draft, or all of it. Only the picker, which asks with `full`, learns the uploads' paths."""
    draft, t = interview_of(request).draft, translator_for(request)
    answers = [draft.answer(id) for id in (draft.items() if ids is None else ids)]
    if "full" in request.query_params:
        return [{**_item(answer, t), "item": answer.item.shared()} for answer in answers]
    return [_item(answer, t) for answer in answers]


def challenge_of(request: Request) -> dict[str, str]:
    """For the page to keep until its connection is lost."""
    return challenge_for(interview_of(request).record.token, port_of(request))


async def _updates(request: Request) -> AsyncGenerator[dict[str, Any], None]:
    interview, hub, query = interview_of(request), hub_of(request), request.query_params
    page, is_last = page_of(request, query.get("page", ""), query.get("viewer", "")), False
    hub.dispatch(events.Connected(interview.id, page))
    try:
        with (
            hub.dispatcher.watching() as change,
            interview.changes(page.id) as changed,
            request.app.state.streams.hold(request) as must_poll,
        ):
            extra, sent, sent_at, successor = (
                {"challenge": challenge_of(request)},
                None,
                0.0,
                interview.successor,
            )
            # With a new successor it ends, since the page is led there when it connects again.
            while not (is_last or hub.dispatcher.is_stopping) and interview.successor == successor:
                state, is_last = state_of(request), must_poll()
                now = ({**state, "remaining": None}, hub.dispatcher.state.zero(interview.state))
                if now != sent or changed or is_last or time.monotonic() >= sent_at + HEARTBEAT:
                    items, sent, sent_at = items_of(request, changed), now, time.monotonic()
                    changed.clear()
                    yield {"state": state, "items": items, "poll": is_last, **extra}
                    extra = {}
                if not is_last:
                    await change.wait(sent_at + HEARTBEAT - time.monotonic())
    finally:
        hub.dispatch(events.Disconnected(interview.id, page.id, will_poll=is_last))


def _item(answer: AnyAnswer, t: Translator) -> dict[str, Any]:
    item, problem = answer.item, answer.problem()
    return {
        "id": answer.original.id,
        "entry": item.shared().entry,
        "files": [{"id": f.id, "name": f.name, "size": f.size, "image": bool(f.image)} for f in item.files],
        "revision": item.revision_checksum,
        "progress": answer.progress,
        "given": answer.given(),
        "problem": problem and t.explain(problem),
    }


def _others(request: Request) -> dict[str, Any]:
    """A token alone learns only how many other forms are open."""
    hub, interview = hub_of(request), interview_of(request)
    others = [hub.interviews[each.id] for each in hub.dispatcher.state.open if each.id != interview.id]
    following = next((each for each in others if each.id == interview.state.next_in_queue), None)
    is_ours = following and interview.status == "completed" and holds(request, hub.access.viewer_key)
    blocked = any(x.is_awaited and x.alert.kind == "permission" for x in hub.dispatcher.state.alerts.values())
    blocked = blocked or request.app.state.machines.has_permission()
    knows_inbox = bool(others) and holds(request, hub.access.return_key)
    listed = sorted(others, key=lambda each: each.record.created) if knows_inbox else []
    names = ("id", "title", "project", "branch")
    return {
        "other_count": len(others),
        "permission_waits": blocked and knows_inbox,
        "others": [
            {**{name: getattr(x.record, name) for name in names}, "asker": x.form.asker} for x in listed
        ],
        "next": _link(following) if following and is_ours else None,
    }


def _next_round(request: Request) -> dict[str, Any] | None:
    """A token opens its whole thread. The page goes on by itself only to a round that came to its address."""
    interview = interview_of(request)
    later = hub_of(request).interviews.get(interview.state.next_round or "")
    if later is None or later.state.ending or later.id == interview.successor:
        return None
    return {**_link(later), "is_here": later.record.token == interview.record.token}


def _link(interview: Interview) -> dict[str, str]:
    return {"id": interview.id, "url": f"../{interview.record.token}/"}


def _folded(interview: Interview) -> str:
    """The round that a waiting page has just shown, as it will stand above the next."""
    if interview.folded is None:
        form, draft = interview.form, interview.final_draft
        ended = EarlierRound(
            interview.record.round or 1, form.title, as_reported(form, draft), comment_of(draft)
        )
        interview.folded = str(render_rounds([ended], Translator(interview.language)))
    return interview.folded
