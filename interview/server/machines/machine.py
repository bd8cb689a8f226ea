"""One joined machine as the inbox knows it, and what the inbox can ask of it."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct
from starlette.exceptions import HTTPException

from interview.model.alerts import MAX_TEXT, Decision, Detail
from interview.server.machines.errors import ClosedError, JunkError, LinkError
from interview.server.machines.messages import MAX_MESSAGE_MB, decode, short
from interview.server.protocol import MachineState, Row
from interview.system.errors import Refusal

if TYPE_CHECKING:
    from interview.server.machines.channel import Channel, Exchange

REPLY_TIMEOUT = 10.0
STALE_ROWS_TIMEOUT = 60.0
"""How long its rows stay once it is down, so that the list stands still through a short break."""
MAX_PARTS = 1000
"""Blocks and rules, in what one row shows."""

T = TypeVar("T")


class _Shown(Struct):
    detail: Detail | None


class _Outcome(Struct):
    message: str | None = None


class Machine:
    """For the event loop's thread only."""

    def __init__(self, name: str, on_change: Callable[[], object]) -> None:
        self.name, self._on_change = name, on_change
        self.state = MachineState(name)
        self.channel: Channel | None = None
        self.connected_at = 0.0
        """Tells one connection from the next."""
        self.link: float | None = None
        """When the link that is attached was started."""
        self.revision = 0
        """Grows at every change of its state or its rows."""
        self.cache: dict[str, tuple[dict[str, str], bytes]] = {}
        """Its scripts and styles. A browser may keep nothing of a sandboxed page's."""
        self._rows: tuple[Row, ...] = ()
        self._up_at = 0.0

    @property
    def rows(self) -> tuple[Row, ...]:
        """The latest that it sent."""
        is_fresh = self.state.state == "up" or time.monotonic() < self._up_at + STALE_ROWS_TIMEOUT
        return self._rows if is_fresh else ()

    def show(self, state: MachineState, rows: tuple[Row, ...] | None = None) -> None:
        """Have the lists follow."""
        if self.state.state == "up":
            self._up_at = time.monotonic()
        if state != self.state or rows not in (None, self._rows):
            self.state, self._rows = state, self._rows if rows is None else rows
            self.revision += 1
            self._on_change()

    def request(self, method: str, path: str, headers: dict[str, str]) -> "AbstractContextManager[Exchange]":
        """Raises `ClosedError` while there is no connection."""
        if self.channel is None:
            raise ClosedError
        return self.channel.request(method, path, headers)

    async def ask(self, route: str, kind: type[T], body: object = None, language: str = "") -> T:
        """The reply to a request to its inbox: with a `body`, a POST. Raises `LinkError`."""
        method, reply = "GET" if body is None else "POST", bytearray()
        try:
            with self.request(method, f"/inbox/{route}", {"accept-language": language}) as exchange:
                async with asyncio.timeout(REPLY_TIMEOUT):
                    await exchange.write(b"" if body is None else msgspec.json.encode(body), is_last=True)
                    async for chunk in exchange.chunks():
                        reply += chunk
                        _check_size(reply)
        except TimeoutError:
            raise LinkError(f"It didn't reply in {REPLY_TIMEOUT:.0f} seconds.") from None
        return decode(reply, kind)

    async def lines(self, route: str) -> AsyncGenerator[bytearray, None]:
        """The messages of one of its inbox's streams, but for those that a later one has caught up with."""
        with self.request("GET", f"/inbox/{route}", {}) as exchange:
            await exchange.write(b"", is_last=True)
            unread = bytearray()
            async for chunk in exchange.chunks():
                unread += chunk
                _check_size(unread)
                if b"\n" in chunk:
                    *_, line, unread = unread.rsplit(b"\n", 2)
                    yield line
        raise ClosedError

    async def detail(self, id: str) -> Detail | None:
        """As `Listing.detail`. Raises `HTTPException` if it can't be had."""
        try:
            found = (await self.ask(f"rows/{quote(id, safe='')}", _Shown)).detail
        except LinkError:
            raise HTTPException(502) from None
        if found and (
            len(found.blocks) + len(found.rules) > MAX_PARTS
            or sum(len(each.text) + len(each.label or "") for each in found.blocks) > 2 * MAX_TEXT
            or sum(len(each.subject) for each in found.rules) > MAX_TEXT
        ):
            raise HTTPException(502)
        return found

    async def decide(self, id: str, decision: Decision) -> None:
        """As `Listing.decide`."""
        try:
            outcome = await self.ask(f"rows/{quote(id, safe='')}", _Outcome, decision)
        except LinkError:
            raise Refusal("refusal.machine_down", machine=self.name) from None
        if outcome.message:
            is_dismissal = decision.action == "dismiss"
            key = "refusal.not_dismissed" if is_dismissal else "refusal.not_awaited"
            raise Refusal(key, reason=short(outcome.message))


def _check_size(message: bytearray) -> None:
    if len(message) > MAX_MESSAGE_MB * 2**20:
        raise JunkError
