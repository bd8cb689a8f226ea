"""What rounds add to the server: the earlier rounds, the poll, and the check that keeps rounds apart."""

from contextlib import suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, QueryParams
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from interview.languages import Translator
from interview.model.draft import comment_of
from interview.model.evaluation import as_reported
from interview.model.rounds import EarlierRound
from interview.rendering.rounds import render_rounds
from interview.runtime import events
from interview.runtime.interview import Interview
from interview.store.interviews import InterviewStore, Record
from interview.system.errors import UsageError
from interview.web.requests import interview_of
from interview.web.responses import reply


class SameInterview:
    """Rounds share an address. This turns away a page, or a picker, that says it shows another interview."""

    def __init__(self, app: ASGIApp, id: str) -> None:
        self._app = app
        self._id = id

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if Headers(scope=scope).get("x-interview", self._id) != self._id:
            app = PlainTextResponse("Another round is open at this address.", 409)
        # An EventSource can neither send a header nor read a status.
        elif QueryParams(scope["query_string"]).get("interview", self._id) != self._id:
            app = Response("event: superseded\ndata: null\n\n", media_type="text/event-stream")
        await app(scope, receive, send)


async def poll(request: Request) -> Response:
    """Which interview is open here. The page that asks will come, so nothing has to be launched."""
    interview = interview_of(request)
    interview.dispatch(events.PageExpected())
    return reply({"id": None if interview.state.ending else interview.record.id})


async def earlier(request: Request) -> list[EarlierRound]:
    """The rounds before this one, as they stand now."""
    record = interview_of(request).record
    return await run_in_threadpool(_read, record) if record.earlier else []


def waiting_state(interview: Interview) -> dict[str, Any] | None:
    """For a page that stays for the next round: how often to poll, and the round that it has just shown."""
    if not (interview.waiting and interview.outcome.done()) or interview.delivery == "unsaved":
        return None
    form, draft, t = interview.form, interview.final_draft, Translator(interview.language)
    ended = EarlierRound(interview.record.round or 1, form.title, as_reported(form, draft), comment_of(draft))
    return {"intervals": interview.waiting.intervals, "html": str(render_rounds([ended], t))}


def _read(record: Record) -> list[EarlierRound]:
    rounds = []
    for number, id in enumerate(record.earlier, (record.round or 1) - len(record.earlier)):
        with suppress(UsageError):  # It has been cleaned up, or is damaged.
            store = InterviewStore.find(id)
            title, result = store.form().title, store.result()
            if result and result.status == "completed":
                rounds.append(EarlierRound(number, title, store.answers(), result.comment))
            else:
                rounds.append(EarlierRound(number, title, None))
    return rounds
