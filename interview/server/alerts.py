"""The alerts of this machine: their files, and the way from the person's decision to the hook that waits."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

from anyio import to_thread

from interview.model.alerts import Alert, Decision, Waits
from interview.runtime import events
from interview.runtime.state import AlertState
from interview.server import dispatcher
from interview.server.dispatcher import Dispatcher
from interview.server.responses import HEARTBEAT
from interview.store.alerts import AlertStore, file_name
from interview.store.state_folder import StateFolder
from interview.system.errors import Refusal


class Alerts:
    """For the event loop's thread only. What becomes of an alert when is for `runtime` to say."""

    def __init__(self, home: StateFolder, dispatcher: Dispatcher) -> None:
        self._store, self._dispatcher = AlertStore(home), dispatcher
        self._files: set[str] = set()
        self._decisions: dict[str, Decision] = {}
        self._disk = asyncio.Lock()

    async def restore(self) -> None:
        """Take up what the last server left."""
        if self._store.is_away():
            self._dispatcher.dispatch(events.AwaySet(True))
        await self.scan()

    async def scan(self) -> None:
        """Take up what callers have written that couldn't reach a server."""
        async with self._disk:
            known = frozenset(self._files)
            if found := await to_thread.run_sync(lambda: list(self._store.read(but=known))):
                self._files.update(map(file_name, found))
                self._dispatcher.dispatch(events.Raised(tuple(_state_of(each, "never") for each in found)))

    def add(self, alert: Alert, waits: Waits) -> bool:
        """List it, unless its id is taken. `save` has to come next."""
        if alert.id in self._dispatcher.state.alerts:
            return False
        self._files.add(file_name(alert))
        self._dispatcher.dispatch(events.Raised((_state_of(alert, waits),)))
        return True

    async def save(self, alert: Alert) -> None:
        """Write it. If the disk refuses, it lasts as long as the server."""
        async with self._disk:
            with suppress(OSError):
                if alert.id in self._dispatcher.state.alerts:
                    await to_thread.run_sync(self._store.add, alert)

    async def discard(self, alert: Alert) -> None:
        """Delete its file. The name stays known, so that one which can't be deleted isn't listed again."""
        async with self._disk:
            await to_thread.run_sync(self._store.remove, alert)

    async def settled(self) -> None:
        """Return once the writes and deletions that have been asked for are done."""
        await asyncio.sleep(0)  # For a task that has yet to start.
        async with self._disk:
            pass

    async def set_away(self, is_on: bool) -> None:
        """Switch it, for the next server too."""
        self._dispatcher.dispatch(events.AwaySet(is_on))
        async with self._disk:
            with suppress(OSError):
                await to_thread.run_sync(self._store.set_away, is_on)

    def decide(self, id: str, decision: Decision) -> None:
        """Raises `Refusal` if there is nobody to take the decision."""
        listed = self._dispatcher.state.alerts.get(id)
        if decision.action != "dismiss":
            if not (listed and listed.is_awaited):
                raise Refusal("refusal.not_awaited")
            if not listed.alert.accepts(decision):
                raise Refusal("refusal.does_not_fit")
            self._decisions[id] = decision
        self._dispatcher.dispatch(events.Cleared(id))

    async def follow(self, id: str, first: dict[str, Any]) -> AsyncGenerator[dict[str, Any], None]:
        """A caller's messages. A hook that hangs up while it waits was ended by its host, so its row goes."""

        def is_awaited() -> bool:
            listed = self._dispatcher.state.alerts.get(id)
            return bool(listed and listed.is_awaited) and not self._dispatcher.is_stopping

        with self._dispatcher.watching() as change:
            try:
                yield first
                while is_awaited():
                    if not await change.wait(HEARTBEAT):
                        yield {"type": "heartbeat"}
                if decision := self._decisions.get(id):
                    yield {"type": "decision", "decision": decision}
            finally:
                self._decisions.pop(id, None)
                if is_awaited():
                    self._dispatcher.dispatch(events.Cleared(id))


def _state_of(alert: Alert, waits: Waits) -> AlertState:
    return AlertState(alert, dispatcher.now() + alert.expires - time.time(), waits)
