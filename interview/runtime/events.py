"""What can happen to the server and its interviews, and what it can have done in turn."""

from msgspec import Struct

from interview.model.alerts import Alert, Progress
from interview.model.report import Ending
from interview.runtime.state import AlertState, Caller, Page, Terms


class Tick(Struct, frozen=True):
    """Time has passed."""


class ListOpened(Struct, frozen=True):
    """One of the inbox's lists has opened (1) or closed (-1)."""

    change: int


class InboxKept(Struct, frozen=True):
    """An `interview inbox` command has started (1) or stopped (-1)."""

    change: int


class Bridged(Struct, frozen=True):
    """The inbox of another machine has connected (1) or gone (-1)."""

    change: int


class AwaySet(Struct, frozen=True):
    """The person has turned Away on or off."""

    is_on: bool


class Raised(Struct, frozen=True):
    """Alerts have come, from a caller or from disk."""

    alerts: tuple[AlertState, ...]


class Cleared(Struct, frozen=True):
    """An alert was answered or dismissed, or its host has ended the hook that waited."""

    id: str


class Progressed(Struct, frozen=True):
    """A host has gone on."""

    progress: Progress


class About(Struct, frozen=True):
    """The base of what happens to one interview."""

    id: str


class Opened(About, frozen=True):
    """It is asked or resumed. A page from before this server's start `may_return` to its address."""

    terms: Terms
    may_return: bool = False


class Loaded(About, frozen=True):
    """It was read from disk, where nothing had changed for `idle` seconds."""

    terms: Terms
    ending: Ending | None
    idle: float
    awaits_round: bool = False
    """Its page was told to stay for the next round, and none has come since."""


class Unloaded(About, frozen=True):
    """It is on disk alone now."""


class Attached(About, frozen=True):
    """A caller has connected."""

    caller: Caller


class Detached(About, frozen=True):
    """A caller's connection has closed. That ends nothing."""

    caller: str


class Launched(About, frozen=True):
    """A window or a tab has opened. If it follows its page, it can go on to the next interview."""

    follows_page: bool


class LaunchFailed(About, frozen=True):
    """Nothing could be opened, the caller doesn't respond, or the picker has lost its terminal."""


class LaunchAbandoned(About, frozen=True):
    """The caller went before it knew what came of the launch."""


class PageServed(About, frozen=True):
    """The page's HTML was asked for."""


class Connected(About, frozen=True):
    """A page or the picker has opened a stream, or is submitting."""

    page: Page


class Disconnected(About, frozen=True):
    """A stream has dropped. That means nothing: laptops sleep, and tunnels break."""

    page: str
    will_poll: bool = False


class PageLeft(About, frozen=True):
    """A page said goodbye, perhaps on its way `to` the interview with this id."""

    page: str
    to: str | None = None


class ViewerClosed(About, frozen=True):
    """The person closed a window."""

    viewer: str


class Claimed(About, frozen=True):
    """The person wants to go on editing in this page."""

    page: str


class Active(About, frozen=True):
    """The person did something."""


class Edited(About, frozen=True):
    """The draft has changed."""


class Held(About, frozen=True):
    """The person begins (1) or ceases (-1) to wait for something, such as the assistant's reply."""

    change: int


class Ended(About, frozen=True):
    """A submit that nothing stands in the way of, a cancel, or a caller's abort."""

    ending: Ending


class Stored(About, frozen=True):
    """The draft and any result have been written, or the disk has refused some of it."""

    succeeded: bool


Event = Tick | ListOpened | InboxKept | Bridged | AwaySet | Raised | Cleared | Progressed | About


class Launch(Struct, frozen=True):
    """Have this caller open a window or a tab."""

    id: str
    caller: str


class Store(Struct, frozen=True):
    """Write the draft and, if it has ended, make the outcome and write that. `Stored` follows."""

    id: str


class Unload(Struct, frozen=True):
    """Drop it from memory, unless a request is using it. `Unloaded` follows."""

    id: str


class Discard(Struct, frozen=True):
    """Delete the file of an alert that is no longer listed."""

    alert: Alert


class CleanUp(Struct, frozen=True):
    """Delete what has grown old."""


class Exit(Struct, frozen=True):
    """Nobody has needed the server for a long time."""


Effect = Launch | Store | Unload | Discard | CleanUp | Exit
