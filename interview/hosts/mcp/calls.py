"""Tool calls, which are short, on interviews, which outlive them."""

import math
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import anyio
from anyio.to_thread import run_sync
from mcp.types import CallToolResult

from interview.api import stored
from interview.api.attempt import Attempt, begin
from interview.errors import UsageError
from interview.hosts.mcp import results
from interview.hosts.mcp.arguments import read_arguments
from interview.hosts.preferences import host_settings, model_timeout
from interview.locks import Lock
from interview.model.outcome import Outcome
from interview.store.folder import Folder

Progress = Callable[[float, float | None, str | None], Awaitable[None]]
HEARTBEAT = 10.0
"""Seconds between progress notifications, by which some clients extend a call."""


class Calls:
    """The two tools, and the interviews that this server has started."""

    def __init__(self, wait: float) -> None:
        self._wait = wait if wait > 0 else math.inf
        self._attempts: dict[str, Attempt] = {}
        self._latest: str | None = None
        self._orphans: set[str] = set()
        """Those whose first call was cancelled, so that the model never learned their id."""
        self._url_shown: set[str] = set()

    async def ask(self, arguments: Mapping[str, Any], progress: Progress) -> CallToolResult:
        """The `interview` tool."""
        deadline = time.monotonic() + self._wait
        id = self._latest = await run_sync(self._start, arguments)
        try:
            return await self._collect(id, deadline, progress)
        except anyio.get_cancelled_exc_class():
            self._orphans.add(id)
            raise

    async def wait(self, arguments: Mapping[str, Any], progress: Progress) -> CallToolResult:
        """The `interview_wait` tool. It takes any interview's id, whichever process asked it."""
        id = str(arguments.get("id") or self._latest or "").strip()
        if not id:
            raise UsageError('Nothing has been asked yet. Give an "id", or call interview first.')
        return await self._collect(id, time.monotonic() + self._wait, progress)

    def _start(self, arguments: Mapping[str, Any]) -> str:
        opening = read_arguments(arguments)
        # A model whose call was cut off tends to repeat it, and the person is still in the first form.
        for id in list(self._orphans):
            orphan = self._attempts.get(id)
            if orphan and orphan.interview.status == "open" and orphan.interview.form == opening.form:
                self._orphans.discard(id)
                return id
        settings = host_settings(timeout=model_timeout(arguments.get("timeout")))
        attempt = begin(opening, settings, caller="collecting")
        self._attempts[attempt.folder.id] = attempt
        return attempt.folder.id

    def _own(self, id: str) -> Attempt | None:
        """Our attempt, unless its folder knows as much: somebody may have resumed it since."""
        attempt = self._attempts.get(id)
        if attempt and attempt.done.is_set() and (attempt.folder.lock.is_held() or attempt.folder.result()):
            del self._attempts[id]
            return None
        return attempt

    async def _collect(self, id: str, deadline: float, progress: Progress) -> CallToolResult:
        attempt = self._own(id)
        folder = attempt.folder if attempt else Folder.find(id)
        record = attempt.interview.record if attempt else folder.record()
        # While it is held, the page tells the person that the agent got their answers.
        waiter, held = Lock(folder.waiter.path), False
        began, beats = time.monotonic(), 0
        try:
            while (outcome := _look(attempt, folder)) is None:
                with suppress(OSError):
                    held = held or waiter.acquire()
                if time.monotonic() >= began + beats * HEARTBEAT:
                    beats += 1
                    await progress(beats, None, f"Interview {id} is waiting for an answer at {record.url} ")
                if attempt and attempt.showing.failed.is_set() and id not in self._url_shown:
                    self._url_shown.add(id)
                    return results.unfinished(record, attempt.notice())
                if time.monotonic() >= deadline and not (attempt and attempt.interview.ended.is_set()):
                    return results.unfinished(record, None)
                await anyio.sleep(0.05 if attempt else stored.POLL)
        finally:
            waiter.release()
        return await run_sync(results.ended, outcome)


def _look(attempt: Attempt | None, folder: Folder) -> Outcome | None:
    if attempt is None:
        return stored.wait(folder, 0)
    return attempt.outcome() if attempt.done.is_set() else None
