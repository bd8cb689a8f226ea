"""All the joined machines. The server knows their names, and never their commands."""

from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from msgspec.structs import replace

from interview.server.access import is_same
from interview.server.hub import Hub
from interview.server.listing import arrange
from interview.server.machines.machine import Machine
from interview.server.protocol import MachineState, Row, Rows
from interview.system.loopback import derive


class Machines:
    """For the event loop's thread only."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self.by_name = {name: Machine(name, hub.dispatcher.wake) for name in hub.address.machines}
        self.away = dict(hub.address.machines)
        """Where this server has turned Away on, and so has to turn it off."""
        self.watchers = 0
        """How many of the open lists are those of inboxes which have joined this machine."""

    @property
    def is_watched(self) -> bool:
        """Whether somebody has this very inbox open. Two that join each other mustn't keep each other so."""
        state = self._hub.dispatcher.state
        return replace(state, lists=state.lists - self.watchers, is_away=False).is_watched

    def has_permission(self) -> bool:
        """Whether an agent on one of them waits for a permission."""
        return any(
            x.kind == "permission" and x.is_awaited for each in self.by_name.values() for x in each.rows
        )

    def note_away(self, name: str, is_on: bool) -> None:
        """It has been switched there."""
        self.away[name] = is_on
        self.keep(self.by_name)

    def keep(self, names: Iterable[str]) -> None:
        """From now on these are joined, for the next server too."""
        wake = self._hub.dispatcher.wake
        self.by_name = {name: self.by_name.get(name) or Machine(name, wake) for name in sorted(names)}
        self._hub.remember(machines={name: self.away.get(name, False) for name in self.by_name})
        wake()

    def version(self) -> object:
        """As `Listing.version`."""
        return [(each, each.revision, bool(each.rows)) for each in self.by_name.values()]

    def states(self) -> list[MachineState]:
        """By name."""
        return [each.state for each in self.by_name.values()]

    def beside(self, own: Rows) -> Rows:
        """This machine's rows and theirs, in one order."""
        theirs = [row for machine in self.by_name.values() for row in self._rows(machine)]
        return arrange([*own.waiting, *own.updates, *own.unfinished, *theirs]) if theirs else own

    def key(self, machine: Machine) -> str:
        """Starts the path of its forms. The machine learns it, and it opens nothing of any other's."""
        return derive(self._hub.access.inbox_secret, f"machine {machine.name}")

    def with_key(self, given: str) -> Machine | None:
        """The machine whose key this is."""
        return next((each for each in self.by_name.values() if is_same(given, self.key(each))), None)

    def _rows(self, machine: Machine) -> Iterator[Row]:
        key = self.key(machine)
        for row in machine.rows:
            query = urlencode({"form": row.token, "interview": row.id})
            yield replace(row, url=f"../{key}/?{query}") if row.token else row
