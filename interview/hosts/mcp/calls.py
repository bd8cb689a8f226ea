"""Tool calls, which are short, on interviews, which outlive them."""

import asyncio
import itertools
import math
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import anyio
from anyio.to_thread import run_sync
from mcp.types import CallToolResult

from interview.client import asking, stored
from interview.client.session import Session
from interview.hosts.mcp import parts, results
from interview.hosts.mcp.arguments import read_arguments
from interview.hosts.preferences import host_settings, key_of, model_timeout
from interview.launchers import Plan
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.system.errors import UsageError

Progress = Callable[[float, float | None, str | None], Awaitable[None]]
POLL = 0.1
HEARTBEAT = 10.0
"""Seconds between progress notifications, by which some clients extend a call."""


class Calls:
    """The tools that ask and wait, and the interviews that this process has asked."""

    def __init__(self, wait: float) -> None:
        self._wait = wait if wait > 0 else math.inf
        self._open: dict[str, Session] = {}
        """Each stays attached between the calls, to launch and to do the server's other jobs."""
        self._latest: str | None = None
        self._orphans: dict[str, Form] = {}
        """Those whose first call was cancelled, so that the model never learned their id."""
        self._url_shown: set[str] = set()
        self._attempts = itertools.count(1)

    async def ask(
        self, arguments: Mapping[str, Any], progress: Progress, client: str | None
    ) -> CallToolResult:
        """The `interview` tool."""
        deadline = time.monotonic() + self._wait
        id, form = await run_sync(self._start, arguments, client)
        self._latest = id
        try:
            found = await self._collect(id, deadline, progress)
        except anyio.get_cancelled_exc_class():
            self._orphans[id] = form
            raise
        return await run_sync(results.ended, found, client) if isinstance(found, Outcome) else found

    async def wait(
        self, arguments: Mapping[str, Any], progress: Progress, client: str | None
    ) -> CallToolResult:
        """The `interview_wait` tool. It takes any interview's id, whichever process asked it."""
        id, part = parts.read_id(str(arguments.get("id") or self._latest or "").strip())
        if not id:
            raise UsageError('Nothing has been asked yet. Give an "id", or call interview first.')
        found = await self._collect(id, time.monotonic() + self._wait, progress)
        return await run_sync(results.ended, found, client, part) if isinstance(found, Outcome) else found

    def _start(self, arguments: Mapping[str, Any], client: str | None) -> tuple[str, Form]:
        questionnaire, key = read_arguments(arguments, client), key_of(arguments)
        # A model whose call was cut off tends to repeat it, and the person is still in the first form.
        for id, form in list(self._orphans.items()):
            if form == questionnaire.form and id in self._open and not key:
                return id, self._orphans.pop(id)
        settings = host_settings(timeout=model_timeout(arguments.get("timeout")))
        session = asking.ask(
            questionnaire, settings, asking.Options("helper", key, hosted=True, collects_later=True)
        )
        if self._open.setdefault(session.id, session) is session:
            session.done.add_done_callback(lambda _: self._forget(session.id))
        else:
            session.leave()
        return session.id, questionnaire.form

    def _forget(self, id: str) -> None:
        """The interviews' server knows as much, and more: somebody may finish it late."""
        del self._open[id]
        self._orphans.pop(id, None)
        self._url_shown.discard(id)

    async def _collect(self, id: str, deadline: float, progress: Progress) -> Outcome | CallToolResult:
        """How it has ended, or the result that says that it is still open."""
        if found := await run_sync(stored.result_on_disk, id):
            return found[0]
        # Attached as the receiver, so that the page can tell the person that the agent got their answers.
        own, settings = self._open.get(id), host_settings()
        session = await run_sync(asking.join, id, settings, "receiver", Plan((), "") if own else None)
        try:
            began, beats, ended = time.monotonic(), 0, asyncio.wrap_future(session.done)
            ended.add_done_callback(lambda future: future.exception())
            while not ended.done():
                status = session.status
                if status.is_open and time.monotonic() >= began + beats * HEARTBEAT:
                    beats += 1
                    await progress(beats, None, f"Interview {id} is waiting for an answer at {status.url} ")
                only_url = status.stage == "none" or settings.launcher == "none"
                if status.is_open and own and only_url and id not in self._url_shown:
                    self._url_shown.add(id)
                    return results.unfinished(id, status.url, next(self._attempts), own.presenter.notice())
                if status.is_open and time.monotonic() >= deadline:
                    return results.unfinished(id, status.url, next(self._attempts), None)
                await asyncio.wait([ended], timeout=POLL)
            return ended.result()
        finally:
            session.leave()
