"""Tool calls, which are short, on interviews, which outlive them."""

import itertools
import math
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack
from typing import Any

import anyio
from anyio.to_thread import run_sync
from mcp.types import CallToolResult

from interview.api import stored
from interview.api.hosting import Caller, HostHandle, Options, begin
from interview.hosts.mcp import results
from interview.hosts.mcp.arguments import read_arguments
from interview.hosts.preferences import host_settings, model_timeout
from interview.system.errors import UsageError

Progress = Callable[[float, float | None, str | None], Awaitable[None]]
HEARTBEAT = 10.0
"""Seconds between progress notifications, by which some clients extend a call."""


class Calls:
    """The tools that ask and wait, and the interviews that this server has started."""

    def __init__(self, wait: float) -> None:
        self._wait = wait if wait > 0 else math.inf
        self._handles: dict[str, HostHandle] = {}
        self._waiting: list[str] = []
        self._latest: str | None = None
        self._orphans: set[str] = set()
        """Those whose first call was cancelled, so that the model never learned their id."""
        self._url_shown: set[str] = set()
        self._attempts = itertools.count(1)

    async def ask(
        self, arguments: Mapping[str, Any], progress: Progress, client: str | None
    ) -> CallToolResult:
        """The `interview` tool."""
        deadline = time.monotonic() + self._wait
        id = self._latest = await run_sync(self._start, arguments, client)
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

    def _start(self, arguments: Mapping[str, Any], client: str | None) -> str:
        questionnaire = read_arguments(arguments, client)
        # A model whose call was cut off tends to repeat it, and the person is still in the first form.
        for id in list(self._orphans):
            orphan = self._handles.get(id)
            if orphan and orphan.is_open and orphan.form == questionnaire.form:
                self._orphans.discard(id)
                return id
        settings = host_settings(timeout=model_timeout(arguments.get("timeout")))
        caller = Caller(is_waiting=lambda: handle.id in self._waiting, collects_later=True)
        handle = begin(questionnaire, settings, Options(caller, hosted=True))
        self._handles[handle.id] = handle
        handle.when_done(lambda: self._forget(handle))
        return handle.id

    def _forget(self, handle: HostHandle) -> None:
        """Once its result is on disk, the folder knows as much, and more: somebody may resume it."""
        if handle.has_stored_result:
            self._handles.pop(handle.id, None)
            self._orphans.discard(handle.id)
            self._url_shown.discard(handle.id)

    async def _collect(self, id: str, deadline: float, progress: Progress) -> CallToolResult:
        with ExitStack() as waiting:
            # Either way the page can tell the person that the agent got their answers.
            if handle := self._handles.get(id):
                self._waiting.append(id)
                waiting.callback(self._waiting.remove, id)
                url = handle.url
            else:
                found = stored.StoredInterview(id)
                url, renew = found.url, waiting.enter_context(found.awaited())
            began, beats = time.monotonic(), 0
            while (
                outcome := (handle.wait() if handle.is_done else None) if handle else found.result()
            ) is None:
                if handle is None:
                    renew()
                if time.monotonic() >= began + beats * HEARTBEAT:
                    beats += 1
                    await progress(beats, None, f"Interview {id} is waiting for an answer at {url} ")
                if handle and handle.only_url and id not in self._url_shown:
                    self._url_shown.add(id)
                    return results.unfinished(id, url, next(self._attempts), handle.notice())
                if time.monotonic() >= deadline and not (handle and not handle.is_open):
                    return results.unfinished(id, url, next(self._attempts), None)
                await anyio.sleep(0.05 if handle else stored.POLL)
        return await run_sync(results.ended, outcome)
