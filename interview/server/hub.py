"""All that one server holds: the interviews in its memory, its ports, and the effects of each step."""

import asyncio
import contextvars
import gc
import time
import traceback
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from anyio import to_thread
from msgspec.structs import replace

from interview.model.draft import EMPTY, Draft
from interview.model.evaluation import evaluate
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.model.report import Ending
from interview.runtime import events
from interview.runtime.state import Terms
from interview.server.access import Access
from interview.server.alerts import Alerts
from interview.server.caller import GoneError, NoResponseError
from interview.server.dispatcher import Dispatcher
from interview.server.interview import Interview
from interview.server.listeners import Listeners
from interview.store import addresses, catalog, cleanup, files, rounds
from interview.store.addresses import Address
from interview.store.interviews import InterviewStore
from interview.store.locks import lock_on
from interview.store.record import Attempt, Preferences, Record
from interview.store.state_folder import StateFolder
from interview.system import images, logs
from interview.system.errors import InterviewError, UsageError

T = TypeVar("T")


class ElsewhereError(UsageError):
    """Another server, such as that of a machine which shares the state folder, has the interview."""


class Hub:
    """For the event loop's thread only."""

    def __init__(self, home: StateFolder, address: Address, *, is_private: bool) -> None:
        self.home, self.address, self.is_private = home, address, is_private
        self.dispatcher = Dispatcher(self._perform, self._stop_if_replaced)
        self.dispatch = self.dispatcher.dispatch
        self.interviews: dict[str, Interview] = {}
        self.alerts = Alerts(home, self.dispatcher)
        self.listeners, self.access, self.catalog = Listeners(), Access(home), catalog.Catalog(home)
        self.preferences: Preferences | None = None
        """The latest caller's, by which old files are cleaned up."""
        self.opening = asyncio.Lock()
        """Held while it is decided which interview a call means."""
        self.stopped = asyncio.Event()
        self.releases_callers = False
        """It is stopping for good, so its callers are not to start another."""
        self._loading = asyncio.Lock()
        self._locks: dict[str, ExitStack] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    def spawn(
        self, job: Coroutine[Any, Any, T], warn: Callable[[str], object] | None = None
    ) -> asyncio.Task[T]:
        """Run a job that no request's end can cancel. `warn` takes what it logs."""
        context = contextvars.Context()
        context.run(logs.recipient.set, warn)
        self._tasks.add(task := asyncio.create_task(job, context=context))
        task.add_done_callback(self._tasks.discard)
        return task

    @contextmanager
    def using(self, interview: Interview) -> Iterator[None]:
        """Keep it in memory."""
        interview.users += 1
        try:
            yield
        finally:
            interview.users -= 1

    def remember(self, **changes: Any) -> None:
        """Change the address, for the next server too."""
        before, self.address = self.address, replace(self.address, **changes)
        if self.address != before and not self.is_private:
            with suppress(OSError):
                addresses.write_address(self.home, self.address)

    def lock(self, store: InterviewStore) -> None:
        """Keep other servers off an interview. Raises `ElsewhereError`."""
        held = ExitStack()
        try:
            held.enter_context(lock_on(store.lock_file).acquire(timeout=0.02))
        except TimeoutError:
            raise ElsewhereError(f"Interview {store.id} is served by another machine or process.") from None
        except OSError:  # Where nothing can be written, no two writers can meet.
            pass
        self._locks[store.id] = held

    def add(self, store: InterviewStore, record: Record, form: Form, draft: Draft) -> Interview:
        """Take an interview into memory. An event has to tell the state of it before anything is awaited."""
        interview = self.interviews[record.id] = Interview(self.dispatcher, store, record, form, draft)
        self.spawn(to_thread.run_sync(_prepare_for_images, form))
        return interview

    async def load(self, id: str) -> Interview:
        """An interview, from memory or from disk. Raises `InterviewError`."""
        if id in self.interviews:
            return self.interviews[id]
        async with self._loading:
            return self.interviews.get(id) or await self._load(id)

    async def restore(self) -> None:
        """Take up what the last server left open."""
        if self.address.inbox:
            self.listeners.open(self.address.inbox.port)
        if not self.is_private:
            await self.alerts.restore()
        for id in [] if self.is_private else catalog.left_open(self.home):
            try:
                if (await self.load(id)).state.ending:
                    catalog.unlist(self.home, id)
            except InterviewError:  # `interview list` reports one that is damaged.
                if not InterviewStore(self.home, id).exists():
                    catalog.unlist(self.home, id)
        self.dispatch(events.Tick())

    def stop(self, *, release_callers: bool = False) -> None:
        """End every stream. Callers that aren't released start the next server."""
        self.releases_callers |= release_callers
        self.dispatcher.stop()
        self.stopped.set()

    async def close(self) -> None:
        """Write what is unwritten, and free the ports and the locks."""
        await self.listeners.close()
        await self.alerts.settled()
        await asyncio.gather(*(each.write() for each in self.interviews.values()), return_exceptions=True)
        for id in list(self.interviews):
            self._drop(id)

    async def _load(self, id: str) -> Interview:
        store = InterviewStore.find(id, [self.home])
        await to_thread.run_sync(self.lock, store)
        try:
            record, form, draft, result = await to_thread.run_sync(_read, store)
        except BaseException:
            self._locks.pop(id).close()
            raise
        interview = self.add(store, record, form, draft)
        ending = Ending(result.status, store.reason(), enough=result.enough) if result else None
        if result and ending:
            interview.take_result(result, ending)
        elif port := interview.attempt.preferences.port:
            self.listeners.open(port)
        terms = terms_of(record, form)
        waits = terms.thread is not None and rounds.awaits_next(self.home, terms.thread, id)
        self.dispatch(events.Loaded(id, terms, ending, time.time() - store.last_change(), waits))
        if result is None and record.attempt is None:
            interview.end(Ending("aborted"))
            await interview.settled()
        return interview

    def _perform(self, effect: events.Effect) -> None:
        match effect:
            case events.Launch(id, caller):
                self.spawn(self._launch(self.interviews[id], caller))
            case events.Store(id):
                self.spawn(self._write(self.interviews[id]), self.interviews[id].warn)
            case events.Unload() if self.opening.locked():  # Which interviews that needs isn't known yet.
                pass
            case events.Unload(id) if id in self.interviews and not self.interviews[id].users:
                self._drop(id)
                self.dispatch(events.Unloaded(id))
                wanted = {each.attempt.preferences.port for each in self.interviews.values()}
                inbox = self.address.inbox
                self.listeners.close_all_but({self.address.port, inbox.port if inbox else 0, *wanted})
            case events.Discard(alert):
                self.spawn(self.alerts.discard(alert))
            case events.CleanUp():
                self.spawn(to_thread.run_sync(cleanup.clean, self.home, self.preferences))
            case events.Exit():
                self.stop()

    async def _launch(self, interview: Interview, caller: str) -> None:
        id = interview.id
        try:
            if caller not in interview.callers:
                raise GoneError
            follows_page = await interview.callers[caller].do("launch")
        except NoResponseError as error:
            self.dispatch(
                events.LaunchAbandoned(id) if isinstance(error, GoneError) else events.LaunchFailed(id)
            )
        else:
            self.dispatch(
                events.LaunchFailed(id) if follows_page is None else events.Launched(id, follows_page)
            )

    async def _write(self, interview: Interview) -> None:
        try:
            if interview.id in self.interviews:
                with self.using(interview):
                    await interview.write()
        except Exception:  # A fault of ours, which must not leave its callers waiting for ever.
            for caller in interview.callers.values():
                caller.send({"type": "error", "text": f"The interview failed:\n{traceback.format_exc()}"})

    def _drop(self, id: str) -> None:
        renderer = self.interviews.pop(id).renderer
        renderer.release()
        if renderer.is_large:  # It is part of a cycle, and an idle server never looks for those.
            asyncio.get_running_loop().call_soon(gc.collect)
        if held := self._locks.pop(id, None):
            held.close()

    def _stop_if_replaced(self) -> None:
        """With its address deleted, as with a temporary state folder, no new caller can find it."""
        state = self.dispatcher.state
        is_used = state.lists or state.keepers or any(x.pages or x.callers for x in state.interviews.values())
        if not (self.is_private or is_used):
            found = addresses.read_address(self.home)
            if found is None or found.secret != self.address.secret:
                self.stop()


def terms_of(record: Record, form: Form) -> Terms:
    """What `runtime` has to know of an attempt."""
    attempt = record.attempt or Attempt()
    return Terms(
        token=record.token,
        thread=rounds.thread_key(record.scope, form.thread) if form.thread else None,
        is_last=form.last,
        opens=attempt.opens,
        prefers_inbox=attempt.prefers_inbox,
        timeout=attempt.preferences.timeout or None,
        lifetime=max(attempt.preferences.keep_days * 86400, attempt.preferences.timeout, 86400),
        collects_later=attempt.collects_later,
    )


def _prepare_for_images(form: Form) -> None:
    """If the installation were deleted first, each of its images would count as damaged."""
    has_images = any(media.src and media.is_local for media in form.all_media())
    if has_images or any(each.takes_answer and each.answer(EMPTY).wants_images for each in form.questions):
        images.load_readers()


def _read(store: InterviewStore) -> tuple[Record, Form, Draft, Outcome | None]:
    record, form, result = store.record(), store.form(), store.result()
    if result is None and record.attempt:
        if not store.is_marked_open():
            raise InterviewError(
                f"Interview {store.id} was submitted, and its caller got the answers. "
                "The disk refused to keep a copy."
            )
        with suppress(OSError):  # It may have been another machine's.
            store.mark_open()
    if result is None or result.status != "completed":
        for name in files.names(store.secrets):  # Of a submit that a kill cut short.
            files.remove(store.secrets / name)
    draft = store.final_draft(form)
    for answer in evaluate(form, draft):
        _ = answer.progress  # Here, off the loop, a large review is parsed for its comments.
    return record, form, draft, result
