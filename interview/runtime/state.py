"""What the server knows of its interviews, but for their forms and drafts. Times are monotonic seconds."""

from typing import Literal

from msgspec import Struct

from interview.model.alerts import Alert, Waits
from interview.model.report import Ending

GRACE = 30.0
"""How long a page that is there at zero may ask whether to go on."""

Opens = Literal["screen", "elsewhere", "picker", "nothing"]
"""Where the caller can show a form. Only those on this machine's screen take turns."""
Stage = Literal["due", "opening", "opened", "picker", "inbox", "none"]
"""A viewer is yet to open, is opening, has opened or is the picker; or only the inbox, or the URL, leads to
the form."""
Role = Literal["receiver", "person", "helper"]
"""A caller waits to hand the answers to the agent, waits as the person's own command, or only does jobs."""
Delivery = Literal["sent", "handed", "saved", "undelivered", "unsaved", "past"]
"""What became of submitted answers. `handed` and `unsaved` aren't on disk, and of `past` ones that is all
that is known."""


class Page(Struct, frozen=True):
    """A page or a picker that shows an interview. `viewer` names the window that holds it."""

    id: str
    viewer: str
    in_inbox: bool = False
    streams: int = 1
    expires: float | None = None
    """For one that polls in place of holding a stream: when it counts as gone."""


class Caller(Struct, frozen=True):
    """A process that is attached to an interview."""

    id: str
    role: Role
    can_launch: bool = False


class Terms(Struct, frozen=True, kw_only=True):
    """What stays the same through one attempt at an interview."""

    token: str
    """The rounds of a thread share theirs, so the next appears at the same address."""
    thread: str | None = None
    is_last: bool = False
    opens: Opens = "nothing"
    prefers_inbox: bool = False
    """Nothing opens while somebody has the inbox open."""
    timeout: float | None = None
    lifetime: float = 7 * 86400
    """How long it stays open with no caller and no page, whatever the timeout."""
    collects_later: bool = False
    """The agent will ask for the result by its id."""


class InterviewState(Struct, frozen=True, kw_only=True):
    """One interview that is open, or has ended and is still in use."""

    id: str
    terms: Terms
    ending: Ending | None = None
    """Any but `completed` releases the callers alone: the person can still submit."""
    is_late: bool = False
    """It was submitted after its callers had been released."""
    is_past: bool = False
    """It had been submitted before this server loaded it."""
    is_stored: bool = True
    is_collected: bool = False
    store_at: float | None = None
    unload_at: float | None = None

    callers: tuple[Caller, ...] = ()
    caller_due: float | None = None
    """Until when a caller that is on its way counts as there."""

    stage: Stage = "none"
    wants_screen: bool = False
    is_passed_over: bool = False
    """Its turn came while nobody could open it."""
    launch_delay: float = 0
    """How long to wait for a page that may be on its way, once it is this interview's turn."""
    launch_at: float | None = None
    follows_page: bool = True
    visits: int = 0
    """How often the page has been served, by which a launcher knows that it worked."""

    pages: tuple[Page, ...] = ()
    known_pages: frozenset[str] = frozenset()
    editor: str | None = None
    left_at: float | None = None
    """When the last page said goodbye, if it named no other interview."""
    left_for: str | None = None
    """The id of the interview that the last page went to."""

    last_activity: float | None = None
    """None until the clock starts: at the front of the queue, or once a page has come."""
    idle: float = 0
    """What an earlier server had used up of the timeout."""
    holds: int = 0
    alone_since: float | None = None

    round_until: float | None = None
    """While its pages wait for the thread's next round: when they give up."""
    next_round: str | None = None
    next_in_queue: str | None = None
    """Where its page goes after the submit."""

    @property
    def is_completed(self) -> bool:
        """Whether it has been submitted. Nothing changes that."""
        return self.ending is not None and self.ending.status == "completed"

    @property
    def has_waiter(self) -> bool:
        """Whether a caller is blocked on it."""
        return any(caller.role != "helper" for caller in self.callers)

    @property
    def is_awaited(self) -> bool:
        """Whether anybody is going to pick its answers up."""
        is_coming = self.terms.collects_later or self.caller_due is not None
        return self.ending is None and (is_coming or bool(self.callers))

    @property
    def is_at_risk(self) -> bool:
        """Whether something that the person typed is in this server's memory alone."""
        return not (self.is_stored or self.is_collected)

    @property
    def grace(self) -> float:
        """How long past zero a page may ask whether to go on."""
        return min(GRACE, self.terms.timeout or GRACE)

    @property
    def delivery(self) -> Delivery | None:
        """What the person is told of their submit."""
        if not self.is_completed:
            return None
        if not self.is_stored:
            return "handed" if self.is_collected else "unsaved"
        if self.is_collected or self.is_past:
            return "sent" if self.is_collected else "past"
        return "saved" if self.terms.collects_later and not self.is_late else "undelivered"


class AlertState(Struct, frozen=True):
    """An alert that is listed."""

    alert: Alert
    expires: float
    waits: Waits = "never"
    """It is `never` once its hook has been released."""

    @property
    def is_awaited(self) -> bool:
        """Whether a hook is blocked on it."""
        return self.waits != "never"


class State(Struct, frozen=True, kw_only=True):
    """The whole server."""

    started: float
    interviews: dict[str, InterviewState] = {}
    """By id, in the order of the queue."""
    front: str | None = None
    """The interview that has the screen."""
    last_activity: float = float("-inf")
    """In any form. Somebody who is busy in one hasn't walked away from the others."""
    lists: int = 0
    """How many of the inbox's lists are open, in tabs and in terminals."""
    watched_at: float = float("-inf")
    """When somebody last had the inbox open."""
    keepers: int = 0
    """How many `interview inbox` commands run."""
    bridges: int = 0
    """How many other machines have joined this one, and are connected."""
    alerts: dict[str, AlertState] = {}
    is_away: bool = False
    clean_at: float | None = None
    cleaned_at: float = float("-inf")
    exit_at: float | None = None

    @property
    def open(self) -> list[InterviewState]:
        """Those that haven't ended, in the order of the queue."""
        return [each for each in self.interviews.values() if each.ending is None]

    @property
    def is_watched(self) -> bool:
        """Whether somebody has the inbox open, or a form through it, or is away and will be notified."""
        pages = (page for each in self.interviews.values() for page in each.pages)
        return self.is_away or self.lists > 0 or any(page.in_inbox for page in pages)

    def is_queued(self, interview: InterviewState) -> bool:
        """Whether it wants the screen, and another has that."""
        return interview.ending is None and interview.wants_screen and self.front not in (None, interview.id)

    def zero(self, interview: InterviewState) -> float | None:
        """When its countdown reaches zero. None while nothing is being counted."""
        timeout = interview.terms.timeout
        if interview.ending or timeout is None or interview.last_activity is None or interview.holds:
            return None
        return None if self.is_away else max(interview.last_activity, self.last_activity) + timeout
