"""What a page is told about the interview."""

from collections.abc import Iterable
from typing import Any

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.draft import has_work
from interview.runtime.interview import Interview


def state_of(interview: Interview) -> dict[str, Any]:
    """Everything but the draft."""
    status = interview.status
    return {
        "status": status,
        "delivery": interview.delivery,
        "remaining": interview.clock.remaining(),
        "timeout": interview.clock.timeout,
        "grace": interview.clock.grace,
        "editor": interview.pages.editor,
        "others": interview.others,
        "next": next((other for other in interview.others if other.screen), None)
        if interview.hands_on
        else None,
        "behind": interview.behind,
        "offer": interview.offer and interview.offer.time,
        "has_work": status != "open" and has_work(interview.draft.items()),
    }


def items_of(interview: Interview, ids: Iterable[str] | None = None) -> list[dict[str, Any]]:
    """Some of the draft, or all of it. Uploads go by their ids, never their paths."""
    ids = interview.draft.items() if ids is None else ids
    return [_item(interview.draft.answer(id), Translator(interview.language)) for id in ids]


def _item(answer: AnyAnswer, t: Translator) -> dict[str, Any]:
    item, problem = answer.item, answer.problem()
    return {
        "id": answer.original.id,
        "entry": item.entry,
        "acted": answer.touched,
        "files": [{"id": f.id, "name": f.name, "size": f.size, "image": bool(f.image)} for f in item.files],
        "revision": item.revision_checksum,
        "progress": answer.progress,
        "given": answer.given(),
        "problem": problem and t.explain(problem),
    }
