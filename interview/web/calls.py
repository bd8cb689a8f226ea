"""A call to the assistant's model, as a response: lines of JSON, of which the last is the result."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from starlette.responses import Response

from interview.assistant.model import Failure, ModelError
from interview.assistant.replies import visible_text
from interview.languages import Translator
from interview.rendering.markdown import markdown
from interview.runtime.interview import Interview
from interview.system.errors import Refusal
from interview.web.responses import HEARTBEAT, stream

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


def call(interview: Interview, words: Translator, work: Work) -> Response:
    """Holds the countdown while `work` runs, and cancels it if the page hangs up or the interview ends."""
    return stream(_lines(interview, words, work), "application/x-ndjson")


async def _lines(interview: Interview, words: Translator, work: Work) -> AsyncIterator[bytes]:
    wake, unsent = asyncio.Event(), ""

    def grow(text: str) -> None:
        nonlocal unsent
        unsent = text
        wake.set()

    def cancel_at_end(*_: object) -> None:
        if interview.state.ending:
            working.cancel()

    working = asyncio.create_task(_result(interview, words, work, grow))
    working.add_done_callback(lambda _: wake.set())
    try:
        with interview.busy(), interview.listen(cancel_at_end):
            while not working.done():
                text, unsent = unsent, ""
                wake.clear()
                yield _line({"partial": shown(text)} if text else {})
                await asyncio.wait([working], timeout=PACE)
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await wake.wait()
        yield _line({"error": words("refusal.ended")} if working.cancelled() else working.result())
    finally:
        working.cancel()


async def _result(
    interview: Interview, words: Translator, work: Work, grow: Callable[[str], None]
) -> dict[str, Any]:
    try:
        if interview.state.ending:
            raise Refusal("refusal.ended")
        result = await work(grow)
        await interview.draft.saved()
    except Refusal as refusal:
        return {"error": words.explain(refusal)}
    except ModelError as error:
        return {"error": words(_MESSAGES[error.kind]), "detail": visible_text(error.detail)}
    except Exception as error:  # A host's model may fail in any way, and its words may hold a key.
        return {"error": words(_MESSAGES["other"]), "detail": type(error).__name__}
    return {"result": result}


def _line(data: object) -> bytes:
    return msgspec.json.encode(data) + b"\n"
