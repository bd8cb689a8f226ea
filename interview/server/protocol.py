"""What callers and the server say to each other, as JSON. `docs/architecture.md` has the routes."""

from typing import Any, Literal

from msgspec import Struct

from interview.model.alerts import AlertKind
from interview.model.form import Audience, Scalar
from interview.runtime.state import Role, Stage
from interview.store.addresses import InboxSettings, MachineName
from interview.store.record import Attempt, Timestamp

VERSION = 1
"""Raise it with every release that changes the server. Older callers are served, so only add to what follows.
For a newer one, the server makes way."""
HEADER = "x-interview-protocol"
MAX_STAGED_MB = 500

Kind = Literal["question", "review"] | AlertKind


class Asking(Struct, frozen=True, kw_only=True):
    """A new interview. Its images and uploads name the files that were staged for it, and no path."""

    form: dict[str, Any]
    draft: dict[str, dict[str, Any]] = {}
    created: Timestamp
    """Tells a request that is sent again from another whose id is the same by chance."""
    project: str
    repository: str | None = None
    branch: str | None = None
    key: str | None = None
    repairs: tuple[str, ...] = ()
    hosted: bool = False
    audience: Audience = "agent"
    continues: str | None = None
    approval: Scalar = None

    @property
    def scope(self) -> str:
        """As `Record.scope`."""
        return self.repository or self.project


class Attach(Struct, frozen=True, kw_only=True):
    """Opens a caller's stream. With an `attempt` it resumes the interview, and with `asking` too it asks."""

    id: str
    caller: str
    role: Role
    can_launch: bool = False
    validates: bool = False
    wants_answers: bool = False
    """The result is to bring the form and its final draft."""
    models: tuple[str, ...] = ()
    attempt: Attempt | None = None
    asking: Asking | None = None


class Status(Struct, frozen=True, kw_only=True):
    """An interview as its callers see it. It is a stream's first message, and comes again at each change."""

    id: str
    title: str
    url: str
    """What the person is told: behind a tunnel, or through the inbox while that runs."""
    local_url: str
    tunnel_port: int | None = None
    """The port to forward, unless `url` is a tunnel's already."""
    via_inbox: bool = False
    folder: str | None = None
    """None if it lives in memory."""
    project: str = ""
    asker: str | None = None
    approval: Scalar = None
    repairs: tuple[str, ...] = ()
    has_key: bool = False
    kind: Kind = "question"
    is_watched: bool = False
    """Whether a caller has to look at the disk after the submit."""
    is_compact: bool = False
    is_open: bool = True
    stage: Stage = "none"
    wants_screen: bool = False
    is_queued: bool = False
    visits: int = 0
    pages: int = 0


class Keep(Struct, frozen=True):
    """Opens the stream of an `interview inbox` command."""

    settings: InboxSettings
    new_link: bool = False


class InboxStatus(Struct, frozen=True):
    """That stream's messages."""

    url: str
    local_url: str
    port: int
    visits: int
    is_first: bool
    """No other such command was running."""


class Away(Struct, frozen=True):
    """Turns Away on or off."""

    is_on: bool


class Row(Struct, frozen=True):
    """An open or unfinished interview, or an alert. Every text in it is shown as text.

    An alert's `status` is `open`, and it has no `token`. It can be answered while it `is_awaited`.
    """

    id: str
    title: str
    asker: str | None
    project: str
    branch: str | None
    created: float
    round: int | None
    status: str
    token: str
    is_awaited: bool = True
    url: str | None = None
    """For a joined machine's form, it is relative to the list's."""
    recovery: str | None = None
    kind: Kind = "question"
    gist: str | None = None
    """Tells it from others of the same title."""
    is_dismissed: bool = False
    machine: str | None = None
    """The name under which its machine was joined. An id is unique only on its own machine."""


class Rows(Struct, frozen=True):
    """What blocks an agent, the unfinished interviews, and what is only to be read."""

    waiting: tuple[Row, ...] = ()
    unfinished: tuple[Row, ...] = ()
    updates: tuple[Row, ...] = ()


class MachineState(Struct, frozen=True):
    """How it stands with a joined machine. One that is down has a reason."""

    name: str
    state: Literal["up", "connecting", "down"] = "down"
    reason: str = "Its link isn't running. `interview inbox` starts it."


class LinkStarted(Struct, frozen=True):
    """Opens the stream of a joined machine's link."""

    name: MachineName
    at: Timestamp


class LinkEnded(Struct, frozen=True):
    """How a run of a link's command ended."""

    at: Timestamp
    """As in its `LinkStarted`."""
    reason: str


class Socket(Struct, frozen=True):
    """A port of the server's that takes one connection, which starts with the key."""

    port: int
    key: str


def proof_name(id: str) -> str:
    """The file by which a caller shows that it may itself write to a folder that its settings name."""
    return f".interview-{id}"
