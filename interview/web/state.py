"""What a page, or the picker, is told about the interview."""

from collections.abc import Iterable
from typing import Any

from starlette.requests import Request

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.draft import has_work
from interview.runtime import clock
from interview.runtime.interview import Interview
from interview.store.queue import QueueEntry
from interview.web.requests import interview_of, translator_for
from interview.web.rounds import waiting_state


def state_of(interview: Interview) -> dict[str, Any]:
    """Everything but the draft."""
    state, status = interview.state, interview.status
    return {
        "status": status,
        "delivery": interview.delivery,
        "remaining": state.remaining(clock.now()),
        "timeout": state.timeout,
        "grace": state.grace,
        "editor": state.editor,
        "others": [_link(other) for other in state.others],
        "next": state.next_in_queue and _link(state.next_in_queue),
        "unsaved": interview.draft.unsaved,
        "offer": interview.offer and interview.offer.time,
        "has_work": status != "open" and has_work(interview.draft.items()),
        "round": interview.record.round,
        "waiting": waiting_state(interview),
        "asker": interview.form.asker,
        "deferrable": interview.record.deferrable,
    }


def items_of(request: Request, ids: Iterable[str] | None = None) -> list[dict[str, Any]]:
    """Some of the draft, or all of it. Only the picker, which asks with `full`, learns the uploads' paths."""
    draft, t = interview_of(request).draft, translator_for(request)
    answers = [draft.answer(id) for id in (draft.items() if ids is None else ids)]
    if "full" in request.query_params:
        return [{**_item(answer, t), "item": answer.item.shared()} for answer in answers]
    return [_item(answer, t) for answer in answers]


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


def _link(entry: QueueEntry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in ("id", "title", "project", "branch", "url", "asker")}
