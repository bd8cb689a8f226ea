"""A call to the assistant's model, as a response: lines of JSON, of which the last is the result."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from interview.assistant.model import Failure, ModelError
from interview.assistant.replies import visible_text
from interview.languages import Translator
from interview.rendering.markdown import markdown
from interview.server.forms.requests import interview_of, translator_for
from interview.server.interview import Interview
from interview.server.requests import hub_of
from interview.server.responses import HEARTBEAT, Stream
from interview.system.errors import Refusal

PACE = 0.1
"""Seconds between two showings of a reply that is still growing."""

Work = Callable[[Callable[[str], None]], Awaitable[dict[str, Any]]]
"""Makes the result. It may pass the reply so far to the function that it is given."""

_MESSAGES: dict[Failure, str] = {
    "key": "assistant.failed_key",
    "rate": "assistant.failed_rate",
    "unreachable": "assistant.failed_unreachable",
    "silent": "assistant.failed_silent",
    "cut": "assistant.failed_cut",
    "empty": "assistant.failed_empty",
    "unreadable": "assistant.failed_unreadable",
    "other": "assistant.failed_otherwise",
}


def shown(text: str) -> dict[str, str]:
    """A reply, as the page takes it."""
    return {"text": text, "html": str(markdown(text))}


def call(request: Request, work: Work) -> Response:
    """Holds the countdown while `work` runs, and cancels it if the page hangs up or the form is submitted."""
    return Stream(_lines(request, work), as_events=False)


async def _lines(request: Request, work: Work) -> AsyncGenerator[dict[str, Any], None]:
    interview, words, dispatcher = interview_of(request), translator_for(request), hub_of(request).dispatcher
    unsent, ending = "", interview.state.ending
    with interview.busy(), dispatcher.watching() as change:

        def grow(text: str) -> None:
            nonlocal unsent
            unsent = text
            change.set()

        working = asyncio.create_task(_result(interview, words, work, grow))
        working.add_done_callback(lambda _: change.set())
        try:
            while not working.done():
                text, unsent = unsent, ""
                yield {"partial": shown(text)} if text else {}
                await asyncio.wait([working], timeout=PACE)
                await change.wait(HEARTBEAT)
                if interview.state.ending not in (None, ending) or dispatcher.is_stopping:
                    working.cancel()
                    await asyncio.wait([working])
            yield {"error": words("refusal.ended")} if working.cancelled() else working.result()
        finally:
            working.cancel()


async def _result(
    interview: Interview, words: Translator, work: Work, grow: Callable[[str], None]
) -> dict[str, Any]:
    try:
        if interview.draft.closed:
            raise Refusal("refusal.ended")
        result = await work(grow)
        await interview.draft.saved()
    except Refusal as refusal:
        return {"error": words.explain(refusal)}
    except ModelError as error:
        return {"error": words(_MESSAGES[error.kind]), "detail": visible_text(error.detail)}
    except Exception as error:  # The page is to hear of any failure, but not its words.
        return {"error": words(_MESSAGES["other"]), "detail": type(error).__name__}
    return {"result": result}
