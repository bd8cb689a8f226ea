"""The live list for the pages, and the sign to other processes that somebody has the inbox open."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

from starlette.concurrency import run_in_threadpool

from interview.inbox.listing import POLL, Listing, Rows
from interview.system.locks import Lock
from interview.web.responses import HEARTBEAT, event

LINGER = 2.0
"""How long the inbox still counts as open after its last stream, as a tab goes from the list to a form."""


class Presence:
    """Holds a lock for as long as any page holds a stream."""

    def __init__(self, lock: Lock) -> None:
        self._lock = lock
        self._streams = 0
        self._releasing: asyncio.TimerHandle | None = None

    @contextmanager
    def viewer(self) -> Iterator[None]:
        """Count one stream."""
        if self._releasing:
            self._releasing.cancel()
        if not self._lock.is_held():
            with suppress(OSError):  # Then forms open their own windows, which loses nothing.
                self._lock.acquire(timeout=0.05)
        self._streams += 1
        try:
            yield
        finally:
            self._streams -= 1
            if not self._streams:
                self._releasing = asyncio.get_running_loop().call_later(LINGER, self._lock.release)


class Feed:
    """One listing for all pages. Nothing is read while there is none."""

    def __init__(self) -> None:
        self._listing = Listing()
        self._rows = Rows()
        self._reading = asyncio.Lock()

    async def rows(self) -> Rows:
        """The list as it is now."""
        async with self._reading:
            if self._listing.is_stale():
                await run_in_threadpool(self._read)
        return self._rows

    async def updates(self) -> AsyncIterator[bytes]:
        """Server-sent events: the whole list, whenever it has changed."""
        sent, sent_at = None, 0.0
        while True:
            rows = await self.rows()
            if rows != sent or time.monotonic() > sent_at + HEARTBEAT:
                sent, sent_at = rows, time.monotonic()
                yield event({"rows": rows, "now": time.time()})
            await asyncio.sleep(POLL)

    def _read(self) -> None:
        # Stored here, since the request that began the reading may have gone by now.
        self._rows = self._listing.read()
