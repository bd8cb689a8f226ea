"""The open interviews of all processes, in order of arrival, and whose turn it is on the screen."""

import time
from contextlib import suppress

from interview.locks import Lock
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.folder import ID, Folder, Record
from interview.store.home import Home


class Ticket(Stored, frozen=True):
    """An open interview, as the others see it. Only those that want the `screen` take turns."""

    id: str
    title: str
    project: str
    branch: str | None
    url: str
    screen: bool


def ticket_names(home: Home) -> dict[str, str]:
    """The interview's id for each ticket's file name, in order of arrival. Their holders may be dead."""
    ids = {name: name.removesuffix(".json").partition("-")[2] for name in files.names(home.queue)}
    return {name: id for name, id in ids.items() if ID.fullmatch(id)}


class Place:
    """One interview's place in the queue."""

    def __init__(self, home: Home, record: Record, *, screen: bool) -> None:
        self._home = home
        self._record = record
        self._path = home.queue / f"{time.time_ns():020}-{record.id}.json"
        self._screen_lock = Lock(home.queue / "screen.lock")
        self._seen: dict[str, tuple[Ticket, Lock]] = {}
        self._first = True
        self._front = False
        self.screen = screen
        self.others: list[Ticket] = []
        self._join()

    def look(self) -> None:
        """Find out who else is open now."""
        others, self._first = [], True
        for name, id in ticket_names(self._home).items():
            if id != self._record.id and (ticket := self._living(name, id)):
                others.append(ticket)
                if ticket.screen and name < self._path.name:
                    self._first = False
        self.others = others

    def take_turn(self) -> bool:
        """Whether this interview is at the front. The lock settles it when several arrive at once."""
        if not self._front and self._first:
            try:
                self._front = self._screen_lock.acquire()
            except OSError:  # With no queue to be had, there is nobody to wait for.
                self._front = True
        return self._front

    def give_up_screen(self) -> None:
        """Stay listed, but hold nobody up."""
        self.screen = False
        old, self._path = self._path, self._path.with_name(f"{time.time_ns():020}-{self._record.id}.json")
        self._join()
        files.remove(old)
        self._screen_lock.release()

    def leave(self) -> None:
        """Make way for the next."""
        files.remove(self._path)
        self._screen_lock.release()

    def _join(self) -> None:
        record = self._record
        url = record.local_url if self.screen else record.url
        ticket = Ticket(record.id, record.title, record.project, record.branch, url, self.screen)
        with suppress(OSError):
            files.make_folder(self._home.queue)
            files.write(self._path, ticket, durable=False)

    def _living(self, name: str, id: str) -> Ticket | None:
        if name not in self._seen:
            try:
                ticket = files.read(self._home.queue / name, Ticket)
            except UnreadableError:
                return None
            if ticket is None:
                return None
            self._seen[name] = ticket, Folder(self._home, id).lock
        ticket, lock = self._seen[name]
        return ticket if lock.is_held() else None
