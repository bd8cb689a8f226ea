"""Keeping a machine connected. Its link, a process of the person's, runs the command when it is told to."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from interview.server import urls
from interview.server.hub import Hub
from interview.server.machines import sockets
from interview.server.machines.errors import ClosedError, LinkError
from interview.server.machines.joined import Machines
from interview.server.machines.machine import Machine
from interview.server.machines.messages import GREETING, Feed, checked_row, decode, short
from interview.server.protocol import Away, LinkEnded, LinkStarted, MachineState, Row
from interview.server.requests import body_of, hub_of
from interview.server.responses import HEARTBEAT, Stream, reply
from interview.store.addresses import MachineName
from interview.system.loopback import alias

GREETING_TIMEOUT = 60.0
"""Long enough to touch a security key."""
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 15.0
REFUSED_PAUSE = 300.0
"""After a refused login. Hosts ban an address that fails again and again."""
STEADY_AFTER = 10.0
"""Seconds after which a connection has proved itself, so that the next is tried at once."""
REPORT_TIMEOUT = 5.0
FEED_INTERVAL = 0.05
MAX_SKEW = 5.0
"""Seconds by which its clock may seem to differ from ours before its rows' times are corrected."""
MAX_NOTIFICATIONS = 10
"""In a minute, from one machine."""


async def listed(request: Request) -> Response:
    """The machines' states. A PUT first says which are joined."""
    machines: Machines = request.app.state.machines
    if request.method == "PUT":
        names = await body_of(request, list[MachineName])
        for machine in [x for name, x in machines.by_name.items() if name not in names]:
            if machines.away.get(machine.name):  # Or its agents would wait for an inbox that has gone.
                with suppress(LinkError):
                    await machine.ask("away", object, Away(False))
                    machines.note_away(machine.name, False)
        machines.keep(names)
    return reply({"machines": machines.states()})


async def attach(request: Request) -> Response:
    """A link's stream of orders. The one that was started last has the person's latest login, and wins."""
    hub, message = hub_of(request), await body_of(request, LinkStarted)
    machines: Machines = request.app.state.machines

    async def orders() -> AsyncGenerator[dict[str, Any], None]:
        machines.keep({*machines.by_name, message.name})
        machine = machines.by_name[message.name]
        if message.at > (machine.link or 0):
            machine.link, machine.channel = message.at, None
            link = request.app.state.links[message.at] = _Link(hub, machines, machine, message.at)
            try:
                async with aclosing(link.orders()) as each_order:
                    async for order in each_order:
                        yield order
            finally:
                del request.app.state.links[message.at]
        if not hub.dispatcher.is_stopping:
            yield {"type": "dismissed"}

    return Stream(orders())


async def ended(request: Request) -> Response:
    """A link says how its command ended."""
    message = await body_of(request, LinkEnded)
    if link := request.app.state.links.get(message.at):
        link.reports.put_nowait(message.reason)
    return reply()


class _Link:
    def __init__(self, hub: Hub, machines: Machines, machine: Machine, at: float) -> None:
        self._hub, self._machines, self._machine, self._at = hub, machines, machine, at
        self.reports = asyncio.Queue[str]()
        self._outbox: list[dict[str, Any]] = []
        self._known: set[str] | None = None
        self._notified: list[float] = []
        self._noise = ""

    async def orders(self) -> AsyncGenerator[dict[str, Any], None]:
        hub, machine = self._hub, self._machine
        connecting = hub.spawn(self._keep_connected())
        machine.show(MachineState(machine.name, "connecting", ""))
        try:
            with hub.dispatcher.watching() as change:
                while self._is_wanted() and not hub.dispatcher.is_stopping:
                    if self._outbox:
                        yield self._outbox.pop(0)
                    elif not await change.wait(HEARTBEAT):
                        yield {"type": "heartbeat"}
        finally:
            connecting.cancel()
            if machine.link == self._at:
                machine.link = machine.channel = None
                machine.show(MachineState(machine.name))

    def _is_wanted(self) -> bool:
        machine = self._machine
        return self._machines.by_name.get(machine.name) is machine and machine.link == self._at

    def _order(self, type: str, **fields: object) -> None:
        self._outbox.append({"type": type, **fields})
        self._hub.dispatcher.wake()

    async def _keep_connected(self) -> None:
        machine, pause = self._machine, FIRST_PAUSE
        while True:
            started, self._noise = time.monotonic(), ""
            try:
                await self._connect()
            except* LinkError as errors:
                # Whatever ends a connection also closes its requests.
                error = min(errors.exceptions, key=lambda each: isinstance(each, ClosedError))
            is_steady = machine.state.state == "up" and time.monotonic() > started + STEADY_AFTER
            machine.channel, self.reports, said = None, asyncio.Queue(), ""
            self._order("hang_up")
            with suppress(TimeoutError):
                said = await asyncio.wait_for(self.reports.get(), REPORT_TIMEOUT)
            reason = (isinstance(error, ClosedError) and said) or str(error)
            noise = f" It printed: {self._noise}" if self._noise else ""
            machine.show(MachineState(machine.name, "down", reason + noise))
            pause = FIRST_PAUSE if is_steady else min(2 * pause, LONGEST_PAUSE)
            is_refused = "Permission denied (" in said or "Too many authentication failures" in said
            await asyncio.sleep(REFUSED_PAUSE if is_refused else pause)

    async def _connect(self) -> None:
        """One connection, whose end raises `LinkError`."""
        reader, writer = await sockets.accept(lambda socket: self._order("connect", socket=socket))
        try:
            if await self._greeting(reader) == alias(self._hub.address.secret):
                raise LinkError("That is this machine, whose rows are here already.")
            self._machine.channel = channel = sockets.open_channel((reader, writer))
            self._machine.connected_at = time.time()
            self._machine.cache.clear()
            async with asyncio.TaskGroup() as jobs:
                for job in (channel.run(), self._follow_rows(), self._pass_on_presence()):
                    jobs.create_task(job)
        finally:
            writer.transport.abort()

    async def _greeting(self, reader: asyncio.StreamReader) -> str:
        before = b""
        try:
            async with asyncio.timeout(GREETING_TIMEOUT):
                await reader.readuntil(GREETING)
                return (await reader.readuntil(b"\n")).decode("latin-1").strip()
        except TimeoutError:
            raise LinkError(f"No bridge answered in {GREETING_TIMEOUT:.0f} seconds.") from None
        except asyncio.LimitOverrunError:
            before = await reader.read(1000)
            raise LinkError("The command is no bridge.") from None
        except asyncio.IncompleteReadError as error:
            before = error.partial
            raise ClosedError from None
        except OSError:
            raise ClosedError from None
        finally:
            self._noise = short(before.decode(errors="replace"))

    async def _follow_rows(self) -> None:
        machine, skew = self._machine, None
        async with aclosing(machine.lines("bridge/feed")) as lines:
            async for line in lines:
                started, feed = time.monotonic(), decode(line, Feed)
                if skew is None:
                    skew = ahead if abs(ahead := time.time() - feed.now) > MAX_SKEW else 0
                rows = tuple({row.id: checked_row(row, machine.name, skew) for row in feed.rows}.values())
                self._notify([row for row in rows if row.status == "open"])
                machine.show(MachineState(machine.name, "up", ""), rows)
                await asyncio.sleep(max(FEED_INTERVAL, 10 * (time.monotonic() - started)))

    def _notify(self, rows: list[Row]) -> None:
        """As for this machine's own: a form always, and the rest while Away is on."""
        hub, known, now = self._hub, self._known, time.monotonic()
        self._known = {row.id for row in rows}
        self._notified = [at for at in self._notified if at > now - 60]
        inbox = hub.address.inbox
        root, port = (inbox.public_url, inbox.port) if inbox else (None, hub.address.port)
        for row in [] if known is None else [row for row in rows if row.id not in known]:
            if (row.token or hub.dispatcher.state.is_away) and len(self._notified) < MAX_NOTIFICATIONS:
                self._notified.append(now)
                asker = " · ".join(filter(None, [row.asker, row.machine]))
                url = f"{urls.url(root, port, 'row')}#{row.machine}/{row.id}"
                self._order("notify", row=replace(row, asker=asker, url=url))

    async def _pass_on_presence(self) -> None:
        """Its agents wait for this inbox as ours do. An Away that we didn't turn on there is left alone."""
        hub, machine = self._hub, self._machine
        watch, is_new = None, True
        with hub.dispatcher.watching() as change:
            while True:
                is_away, told = hub.dispatcher.state.is_away, self._machines.away.get(machine.name, False)
                if is_away != told or (is_away and is_new):
                    await machine.ask("away", object, Away(is_away))
                    self._machines.note_away(machine.name, is_away)
                if self._machines.is_watched and watch is None:
                    await anext(watch := machine.lines("bridge/watch"))
                elif watch and not self._machines.is_watched:
                    await watch.aclose()
                    watch = None
                is_new = False
                await change.wait(HEARTBEAT)
