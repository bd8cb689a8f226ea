"""What can happen to an open interview, and what it can have done in turn."""

from msgspec import Struct

from interview.model.report import Ending
from interview.store.queue import QueueEntry


class Connection(Struct, frozen=True):
    """An event stream, or a submit. `page` names the page or the picker, and `viewer` its window."""

    number: int
    page: str
    viewer: str


class Tick(Struct, frozen=True):
    """Time has passed."""


class QueueRead(Struct, frozen=True):
    """These were the others after our own entry had been written as `own`."""

    own: QueueEntry
    others: tuple[QueueEntry, ...]


class Launched(Struct, frozen=True):
    """A window or a tab has opened. If it follows its page, it can go on to the next interview."""

    follows_page: bool


class LaunchFailed(Struct, frozen=True):
    """Nothing could be opened, or the picker has lost its terminal."""


class InboxClosed(Struct, frozen=True):
    """Nobody has the inbox open any more. Without it something `can_launch`, perhaps on this `screen`."""

    can_launch: bool
    screen: bool


class PageServed(Struct, frozen=True):
    """The page's HTML was asked for."""


class PageExpected(Struct, frozen=True):
    """A page that waited for this round has found it, and is about to load it."""


class Connected(Struct, frozen=True):
    """A page or the picker shows the form."""

    connection: Connection


class Disconnected(Struct, frozen=True):
    """A stream has dropped. That means nothing: laptops sleep, and tunnels break."""

    connection: Connection


class PageLeft(Struct, frozen=True):
    """A page said goodbye, perhaps on its way `to` the interview with this id."""

    page: str
    to: str | None = None


class ViewerClosed(Struct, frozen=True):
    """The person closed a window."""

    viewer: str


class Claimed(Struct, frozen=True):
    """The person wants to go on editing in this page."""

    page: str


class Active(Struct, frozen=True):
    """The person did something."""


class Held(Struct, frozen=True):
    """The person begins (1) or ceases (-1) to wait for something, such as the assistant's reply."""

    change: int


class Ended(Struct, frozen=True):
    """A submit that nothing stands in the way of, a cancel, or the caller's abort."""

    ending: Ending


Event = (
    Tick
    | QueueRead
    | Launched
    | LaunchFailed
    | InboxClosed
    | PageServed
    | PageExpected
    | Connected
    | Disconnected
    | PageLeft
    | ViewerClosed
    | Claimed
    | Active
    | Held
    | Ended
)


class Launch(Struct, frozen=True):
    """Open a window or a tab."""


class ReadQueue(Struct, frozen=True):
    """Write our entry and read the others' now, and not only at the next tick."""


class Finish(Struct, frozen=True):
    """Make the outcome and store it. An interview has this effect exactly once."""

    ending: Ending


Effect = Launch | ReadQueue | Finish
