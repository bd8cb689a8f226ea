"""Who asked an interview, and on what terms."""

import re
import sys
import time
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from interview.model.form import Audience, Scalar
from interview.store.files import Stored
from interview.system.settings import Theme

ID = re.compile(r"[0-9a-f]{8}")
Port = Annotated[int, Meta(ge=0, le=65535)]
Timestamp = Annotated[float, Meta(ge=0, lt=2**34)]


class Preferences(Struct, frozen=True, omit_defaults=True):
    """What the server needs of a caller's settings. It holds no key and no command."""

    timeout: float = 0
    port: Port = 0
    public_url: str | None = None
    recovery_dir: str | None = None
    snapshot_dir: str | None = None
    keep_days: float = 7
    history_days: float = 365
    save_on_submit: bool = False
    language: str | None = None
    notify: bool = True
    unattended: bool = False
    theme: Theme = Theme()
    styles: dict[str, str] = {}
    """The text of the theme's files, by colour scheme."""


class Attempt(Struct, frozen=True, omit_defaults=True):
    """One asking, or one resuming, of an interview."""

    preferences: Preferences = Preferences()
    opens: Literal["screen", "elsewhere", "picker", "nothing"] = "nothing"
    prefers_inbox: bool = False
    collects_later: bool = False
    is_detached: bool = False
    """Its caller leaves on purpose, as with `--async`, and so its absence is no sign of a kill."""
    models: tuple[str, ...] = ()
    """The assistant's, which a caller calls."""


class Record(Stored, frozen=True):
    """`port` and `url` are where its latest attempt was first served."""

    id: str
    token: str
    port: Port
    url: str
    title: str
    project: str
    branch: str | None
    created: Timestamp
    recovery_dir: str | None = None
    repairs: tuple[str, ...] = ()
    hosted: bool = False
    """A model asked through a host, and so can be asked back or left to decide."""
    round: int | None = None
    earlier: tuple[str, ...] = ()
    """The ids of the rounds just before it, oldest first."""
    continues: str | None = None
    """The unfinished interview whose draft this one took over."""
    predecessors: tuple[str, ...] = ()
    """All that asked the same before it at this address. A browser may hold text under their ids."""
    snapshot: str | None = None
    """The folder of its snapshot, once there is one."""
    approval: Scalar = None
    """Where the form's one question asks for a verdict: the value that approves."""
    audience: Audience = "agent"
    key: str | None = None
    restored: float | None = None
    """When the draft that it opened with was last changed, if that was another interview's."""
    is_watched: bool = False
    """It shows something from disk, and no caller has yet looked at that since the submit."""
    stale: tuple[str, ...] = ()
    """The questions whose subject that caller found changed."""
    attempt: Attempt | None = None
    """None if it was served by its caller's own process, and so ended with that."""
    repository: str | None = None
    """The same for every folder and worktree of a git repository, whereas `project` is the working folder."""
    storage_secret: str | None = None
    """Encrypts the browser's copy of the draft. It is in no URL, and a successor keeps it."""

    @property
    def scope(self) -> str:
        """What its thread, its key, its draft and its history belong to."""
        return self.repository or self.project

    @property
    def deferrable(self) -> Literal["all", "optional"] | None:
        """Which questions offer "Ask the agent" and "You decide". An optional one isn't `required`."""
        if self.approval is not None:
            return None  # A verdict can't be passed back.
        return "all" if self.round else "optional" if self.hosted else None

    @property
    def file_name(self) -> str:
        """A name for its recovery file or snapshot: the time, the project, the branch and the id."""
        when = time.strftime("%Y-%m-%d_%H%M%S", time.localtime(self.created))
        return f"{when}_{_slug(Path(self.project).name)}_{_slug(self.branch or 'nogit')}_{self.id}"


def _slug(name: str) -> str:
    encoding = sys.getfilesystemencoding()
    return (
        re.sub(r"[^\w.]+", "-", name.encode(encoding, "replace").decode(encoding)).strip("-.")[:24] or "none"
    )
