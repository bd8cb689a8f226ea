"""Rounds of a thread. No process lives between two of them: a round takes the address of the one before,
where a page may still be polling.
"""

import itertools
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct
from msgspec.structs import replace

from interview.model.form import Form
from interview.runtime.state import HANDOVER_TIMEOUT, State
from interview.store import threads
from interview.store.inbox import InboxStore
from interview.store.interviews import InterviewStore, Record
from interview.store.threads import Thread, Waiting
from interview.system.errors import UsageError

MAX_EARLIER = 20
"""How many earlier rounds a page shows."""
REUSE_AFTER = 3600
"""Seconds after a thread's conclusion from which its name begins a new one. Sooner, it is an afterthought."""
RELEASE_TIMEOUT = 2
"""How long a round that has stored its result may take to let go of its port."""

# The most seconds between a waiting page's polls. Through `ssh -L` each refused one prints a line in the
# person's terminal, so only a tab that we opened on this machine's screen is quick. Our window
# needn't be: its process watches the port, and wakes the page.
WINDOW_INTERVAL = 2.0
TAB_INTERVAL = 0.5
LAUNCHER_INTERVAL = 2.0
"""For any other page, if the next round would open one of its own after waiting for this."""
REMOTE_INTERVAL = 10.0
POLL_MARGIN = 1.0


class NextRound(Struct, frozen=True):
    """What a new interview takes from its thread. The defaults are for one that has none."""

    number: int | None = None
    earlier: tuple[str, ...] = ()
    port: int = 0
    token: str | None = None
    launch_delay: float = 0
    """How long to wait for a page that may be polling that port."""
    register: Callable[[str], None] = lambda id: None
    """Call it with the interview's id, once that is stored."""

    def token_on(self, port: int) -> str | None:
        """The last round's token, if a page could find it on this port: directly, or through the inbox.

        Otherwise it is better replaced, since the page's polls may have shown it to whoever took the port.
        """
        return self.token if self.token and (port == self.port or InboxStore().address()) else None


@contextmanager
def joining(form: Form, project: str) -> Iterator[NextRound]:
    """The form's place in its thread. No other round can take one until the block ends."""
    if not form.thread:
        yield NextRound()
        return
    with threads.locked(project, form.thread) as file:
        thread = file.read()
        if thread.concluded is not None and time.time() - thread.concluded > REUSE_AFTER:
            thread = Thread()
        waiting, number, earlier = thread.waiting, thread.count + 1, thread.ids[-MAX_EARLIER:]
        last = _free_address(waiting.id if waiting else earlier[-1], earlier) if earlier else None
        yield NextRound(
            number,
            earlier,
            last.port if last else 0,
            last.token if last else None,
            _launch_delay(waiting) if last and waiting else 0,
            lambda id: file.write(Thread(count=number, ids=(*earlier, id))),
        )


def is_token_taken(record: Record, form: Form) -> bool:
    """Whether another round is open with the token of this one, which is being resumed."""
    if not form.thread:
        return False
    with threads.locked(record.project, form.thread) as file:
        return _is_in_use(record.token, tuple(id for id in file.read().ids if id != record.id))


def waiting_pages(record: Record, form: Form, state: State) -> Waiting | None:
    """The pages that stay for the next round, now that this one has ended."""
    ending = state.ending
    if not (record.round and ending and ending.status == "completed") or ending.enough or form.last:
        return None
    # Its viewer closes with this process, or its page goes on to the interview whose turn it is.
    if not state.follows_page or state.next_in_queue:
        return None
    viewers = {connection.viewer for connection in state.connections} - {"terminal"}
    until = state.timeout and time.time() + state.timeout
    return Waiting(record.id, until, {viewer: _interval(viewer, state) for viewer in viewers})


def note_ending(record: Record, form: Form, state: State, waiting: Waiting | None) -> None:
    """Tell the next round how this one ended. It has to come before the result, which may start that."""
    if not (record.round and form.thread and state.ending and state.ending.status == "completed"):
        return
    with threads.locked(record.project, form.thread) as file:
        if record.id in (thread := file.read()).ids:
            concludes = (form.last or state.ending.enough) and record.id == thread.ids[-1]
            file.write(replace(thread, waiting=waiting, concluded=time.time() if concludes else None))


def _interval(viewer: str, state: State) -> float:
    if viewer.startswith("window"):
        return WINDOW_INTERVAL
    if state.launcher == "none":
        return REMOTE_INTERVAL
    return TAB_INTERVAL if viewer and state.entry.screen else LAUNCHER_INTERVAL


def _launch_delay(waiting: Waiting) -> float:
    if waiting.until is not None and time.time() > waiting.until:
        return 0
    return max(itertools.starmap(_time_to_come, waiting.intervals.items()), default=0)


def _time_to_come(viewer: str, interval: float) -> float:
    from interview.system.processes import is_running

    if window := re.fullmatch(r"window-([0-7][0-9a-f]{7})", viewer):
        return HANDOVER_TIMEOUT if is_running(int(window[1], 16)) else 0
    return min(interval + POLL_MARGIN, HANDOVER_TIMEOUT)


def _free_address(id: str, rounds: tuple[str, ...]) -> Record | None:
    """A round's record, unless one of `rounds` is still open at its address."""
    from interview.system.processes import wait_until

    with suppress(UsageError):  # It has been cleaned up, or is damaged.
        store = InterviewStore.find(id)
        if store.lock.is_held() and store.result():
            wait_until(lambda: not store.lock.is_held(), RELEASE_TIMEOUT)
        record = store.record()
        return None if _is_in_use(record.token, rounds) else record
    return None


def _is_in_use(token: str, rounds: tuple[str, ...]) -> bool:
    for id in rounds:
        with suppress(UsageError):
            store = InterviewStore.find(id)
            if store.lock.is_held() and store.record().token == token and not store.result():
                return True
    return False
