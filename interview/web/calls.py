"""A call to the assistant's model, as a response: lines of JSON, of which the last is the result."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from interview.assistant.model import Failure, ModelError
from interview.assistant.replies import printable
from interview.errors import Refusal
from interview.languages import Translator
from interview.rendering.markdown import markdown
from interview.runtime.interview import Interview
from interview.web.events import HEARTBEAT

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


class Call(Response):
    """Holds the countdown while `work` runs, and cancels it if the page hangs up or the interview ends."""

    def __init__(self, interview: Interview, words: Translator, work: Work) -> None:
        self._interview, self._words, self._work = interview, words, work
        self._wake = asyncio.Event()
        self._unsent = ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(data: object, *, more: bool = True) -> None:
            body = msgspec.json.encode(data) + b"\n"
            await send({"type": "http.response.body", "body": body, "more_body": more})

        async def cancel_on_hang_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            working.cancel()

        def cancel_at_end(*_: object) -> None:
            if self._interview.status != "open":
                working.get_loop().call_soon_threadsafe(working.cancel)

        headers = [(b"content-type", b"application/x-ndjson"), (b"x-accel-buffering", b"no")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        working = asyncio.create_task(self._result())
        working.add_done_callback(lambda _: self._wake.set())
        watching = asyncio.create_task(cancel_on_hang_up())
        try:
            with self._interview.busy(), self._interview.listen(cancel_at_end):
                while not working.done():
                    text, self._unsent = self._unsent, ""
                    self._wake.clear()
                    await write({"partial": shown(text)} if text else {})
                    await asyncio.wait([working], timeout=PACE)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._wake.wait(), HEARTBEAT)
            ended = {"error": self._words("refusal.ended")}
            await write(ended if working.cancelled() else working.result(), more=False)
        finally:
            working.cancel()
            watching.cancel()

    async def _result(self) -> dict[str, Any]:
        try:
            if self._interview.status != "open":
                raise Refusal("refusal.ended")
            return {"result": await self._work(self._grow)}
        except Refusal as refusal:
            return {"error": self._words.explain(refusal)}
        except ModelError as error:
            return {"error": self._words(_MESSAGES[error.kind]), "detail": printable(error.detail)}
        except Exception as error:  # A host's model may fail in any way, and its words may hold a key.
            return {"error": self._words(_MESSAGES["other"]), "detail": type(error).__name__}

    def _grow(self, text: str) -> None:
        self._unsent = text
        self._wake.set()
