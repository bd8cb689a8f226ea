"""One attempt at an interview, from its socket to its outcome."""

import atexit
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from importlib.util import find_spec

from msgspec.structs import replace

from interview import console, launchers
from interview.api import picking, preparing
from interview.api.showing import Showing
from interview.assistant.model import Model
from interview.errors import InterviewError, UsageError
from interview.logs import log
from interview.model.outcome import Outcome
from interview.runtime.access import Access
from interview.runtime.interview import Caller, Interview
from interview.runtime.keeper import Keeper
from interview.settings import Settings
from interview.store import recovery
from interview.store.folder import Folder
from interview.store.opening import Opening

TICK = 0.25

_running: set["Attempt"] = set()


class Attempt:
    """Runs an interview in a background thread. `begin` and `resume` make one."""

    def __init__(
        self,
        interview: Interview,
        folder: Folder,
        listener: socket.socket,
        say: Callable[[str], None],
        *,
        resumed: bool,
        model: Model | None,
    ) -> None:
        self.interview = interview
        self.done = threading.Event()
        self.folder, self._listener, self._say, self._resumed = folder, listener, say, resumed
        self._access = Access(interview.record)
        self._model = model
        self._announced = threading.Event()
        self._callbacks: list[Callable[[], None]] = []
        self._failure: Exception | None = None
        # The launcher starts here, so that its start and the import of the web stack overlap.
        self.showing = Showing(interview, self._access, folder.home, say, patient=resumed)
        _running.add(self)
        threading.Thread(target=self._work, name="interview", daemon=True).start()

    def announce(self, wanted_port: int, on_url: Callable[[str], object] | None) -> None:
        """Tell the caller where the form is."""
        record = self.interview.record
        try:
            if wanted_port not in (0, record.port):
                self._say(f"Port {wanted_port} is taken, so the form is on port {record.port}.")
            if on_url is None:
                self._say(self.notice())
                if not self.showing.plan.launchers and self.interview.settings.notify:
                    console.ring()
            self._announced.set()
            if on_url is not None:
                on_url(record.url)
        except BaseException:
            self._announced.set()
            self.abort()
            raise

    def notice(self) -> str:
        """The URL, with what the person needs to reach it."""
        record, settings = self.interview.record, self.interview.settings
        lines = [f"Interview {record.id}: {record.title}", f"  Answer at {record.url} "]
        if self.showing.queued:
            lines.append("  It is queued behind another interview, and opens when that one ends.")
        elif not self.showing.plan.local and not settings.public_url and settings.launcher != "terminal":
            lines += [f"  {hint}" for hint in launchers.hints(record.port)]
        return "\n".join(lines)

    def abort(self) -> None:
        """End the interview unless it has ended, and wait until it is tidied up."""
        self.interview.abort()
        self.done.wait(15)

    def finish(self, interrupted: Callable[[], bool]) -> Outcome:
        """Wait for the end, and bring it about once `interrupted()` is true."""
        while not self.done.wait(TICK):
            if interrupted():
                self.interview.abort()
        return self.outcome()

    def outcome(self) -> Outcome:
        """How it ended. Only for an attempt that is done."""
        outcome = self.interview.outcome
        if outcome is None or (self._failure and outcome.status == "aborted"):
            raise InterviewError(f"The interview failed: {self._failure!r}") from self._failure
        return outcome

    def when_done(self, callback: Callable[[], None]) -> None:
        """Call back, at least once and from any thread, when the attempt is done."""
        self._callbacks.append(callback)
        if self.done.is_set():
            callback()

    def _work(self) -> None:
        try:
            with ExitStack() as last:
                last.callback(self.folder.lock.release)
                last.callback(self.showing.finish)
                last.callback(self._listener.close)
                last.callback(self.interview.abort)
                self._announced.wait(1)
                self._serve(last)
        except Exception as error:
            self._failure = error
        finally:
            _running.discard(self)
            self.done.set()
            for callback in self._callbacks:
                callback()

    def _serve(self, last: ExitStack) -> None:
        interview, home = self.interview, self.folder.home
        recovery.settle_killed(home, self._say)
        if not self._resumed and not interview.draft.items():
            interview.offer = recovery.find_offer(home, interview.record, interview.form, self._say)

        from interview.api.chores import do_chores
        from interview.web.app import create_app
        from interview.web.server import Server

        model = self._model or self._model_of_settings(last)
        last.callback(Server(create_app(interview, self._access, model), self._listener).finish)
        last.callback(interview.abort)
        self.showing.served()
        work = partial(do_chores, interview, self.showing, home, self._say)
        chores = threading.Thread(target=work, name="interview-chores", daemon=True)
        chores.start()
        while not interview.ended.wait(TICK):
            self.showing.tick()
            interview.tick()
        chores.join(0.2)

    def _model_of_settings(self, last: ExitStack) -> Model | None:
        settings = self.interview.settings
        if not settings.model:
            return None
        if find_spec("any_llm") is None:
            self._say(
                "A model is set, but the assistant isn't installed. `interview doctor` says how to add it."
            )
            return None
        from interview.assistant.library import LibraryModel

        return last.enter_context(closing(LibraryModel(settings.model, settings.base_url)))


def begin(
    opening: Opening,
    settings: Settings,
    *,
    caller: Caller = "waiting",
    say: Callable[[str], None] = log.warning,
    on_url: Callable[[str], object] | None = None,
    model: Model | None = None,
) -> Attempt:
    """Start a new interview. `say` gets the notice and any warnings. `model` replaces the settings' one."""
    say = picking.prepare(settings, say)
    with ExitStack() as undo:
        listener = undo.enter_context(preparing.listen(settings.port))
        record = preparing.new_record(opening, settings, listener.getsockname()[1])
        folder = preparing.new_folder(record, opening.form, say)
        undo.callback(folder.lock.release)
        interview = Interview(Keeper(folder, record, opening.form, settings, say), {}, caller)
        interview.draft.adopt(opening.draft)
        attempt = Attempt(interview, folder, listener, say, resumed=False, model=model)
        undo.pop_all()
    attempt.announce(settings.port, on_url)
    return attempt


def resume(
    folder: Folder,
    settings: Settings,
    *,
    caller: Caller = "gone",
    say: Callable[[str], None] = log.warning,
    on_url: Callable[[str], object] | None = None,
    model: Model | None = None,
) -> Attempt:
    """Ask an unfinished interview again, on its port and with its token, so an open tab comes back."""
    say = picking.prepare(settings, say)
    with ExitStack() as undo:
        if not folder.lock.acquire(timeout=0.5):
            raise UsageError(f"Interview {folder.id} is still open. `interview open {folder.id}` shows it.")
        undo.callback(folder.lock.release)
        if (result := folder.result()) and result.status == "completed":
            raise UsageError(
                f"Interview {folder.id} is completed. `interview wait {folder.id}` prints its result."
            )
        record, form, draft = folder.record(), folder.form(), folder.draft(say)
        wanted = record.port if settings.port == 0 else settings.port
        listener = undo.enter_context(preparing.listen(wanted))
        port = listener.getsockname()[1]
        record = replace(record, port=port, url=preparing.address(settings, port, record.token))
        try:
            folder.write_record(record)
        except OSError as error:
            say(f"{folder.path} can't be written ({error.strerror}). The form still works.")
        folder.forget_result()
        interview = Interview(Keeper(folder, record, form, settings, say), draft, caller)
        attempt = Attempt(interview, folder, listener, say, resumed=True, model=model)
        undo.pop_all()
    attempt.announce(wanted, on_url)
    return attempt


@atexit.register
def abort_all() -> None:
    """End this process's open interviews, so that each leaves a result and a recovery file."""
    for attempt in list(_running):
        attempt.abort()


if sys.platform != "win32":
    # A forked child has none of the threads, and the interviews aren't its to end.
    os.register_at_fork(after_in_child=_running.clear)
