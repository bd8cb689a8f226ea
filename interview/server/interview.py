"""An interview in the server's memory: its form, its draft, its callers, and the future of its outcome."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from anyio import to_thread
from msgspec.structs import replace

from interview.model.draft import Draft
from interview.model.evaluation import as_reported, evaluate, problems
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.model.report import Ending, with_stale
from interview.runtime import events
from interview.runtime.state import InterviewState
from interview.server import views
from interview.server.caller import Caller, NoResponseError
from interview.server.dispatcher import Dispatcher
from interview.server.draft_editor import DraftEditor
from interview.server.renderer import Renderer
from interview.store import catalog, files, history, outputs, results, rounds
from interview.store.interviews import InterviewStore
from interview.store.record import Attempt, Record
from interview.system.errors import Refusal
from interview.system.logs import log
from interview.system.loopback import alias

_alias = lru_cache(maxsize=1024)(alias)


class Interview:
    """For the event loop's thread only. What becomes of it when is for `runtime` to say."""

    def __init__(
        self, dispatcher: Dispatcher, store: InterviewStore, record: Record, form: Form, draft: Draft
    ) -> None:
        self.id, self.store, self.record, self.form = record.id, store, record, form
        self.draft = DraftEditor(store, form, draft, record.deferrable, self._on_change)
        self.renderer = Renderer(
            form, sum(InterviewStore(store.home, id).size() for id in (self.id, *record.earlier))
        )
        self.callers: dict[str, Caller] = {}
        self.language = "en"
        """That of the latest page, for a snapshot's own words."""
        self.outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        """What callers block on. It is done once the result is on disk, or has failed to get there."""
        self.final_draft: Draft = draft
        """What the outcome was made of."""
        self.folded: str | None = None
        """Once it is submitted, its HTML as an earlier round."""
        self.runs_scripts = False
        """Whether the person has let its frames do so, in a browser that can't keep them off the network."""
        self.is_on_disk = True
        self.users = 0
        """How many requests are using it."""
        self._dispatcher, self._loop = dispatcher, asyncio.get_running_loop()
        self._changes: list[tuple[str, set[str]]] = []
        self._concluded: Ending | None = None
        self._successor: str | None = None
        self._submitting, self._writing, self._snapshotting = asyncio.Lock(), asyncio.Lock(), asyncio.Lock()

    @property
    def state(self) -> InterviewState:
        """Its part of the frozen state."""
        return self._dispatcher.state.interviews[self.id]

    @property
    def attempt(self) -> Attempt:
        """The terms of its latest attempt."""
        return self.record.attempt or Attempt()

    @property
    def successor(self) -> str | None:
        """The id of the interview that took its draft over, or that finished its recovery file."""
        return self._successor or (self.store.successor() if self.state.ending else None)

    @successor.setter
    def successor(self, id: str) -> None:
        self._successor = id

    @property
    def alias(self) -> str:
        """Names its token, in the address of a frame or of a proof."""
        return _alias(self.record.token)

    @property
    def status(self) -> str:
        """`open` until the result has been stored, so that no page says "sent" too soon."""
        return self.outcome.result().status if self.outcome.done() else "open"

    def context(self, language: str) -> views.Context:
        """What rendering needs beside the form."""
        return views.Context(self.store.home, self.record, self.attempt.preferences, language)

    def damaged(self) -> list[str]:
        """The ids of the questions whose saved item couldn't be read, until they are answered anew."""
        ids = self.store.damaged_ids(self.form)
        return [id for id in ids if id not in self.draft.items()] if ids else []

    def answers_for_caller(self, draft: Draft) -> dict[str, Any]:
        """What a caller makes `Answer`s of."""
        return {"form": self.form, "draft": {id: item.redacted() for id, item in draft.items()}}

    def warn(self, message: str) -> None:
        """Have its callers write a line to their stderr. Any thread may call this."""

        def send() -> None:
            for caller in self.callers.values():
                caller.send({"type": "warning", "text": message})

        self._loop.call_soon_threadsafe(send)

    @contextmanager
    def changes(self, page: str) -> Iterator[set[str]]:
        """A set that gathers the ids of the questions which anybody but this page changes."""
        self._changes.append(listener := (page, set(self.draft.items())))
        try:
            yield listener[1]
        finally:
            self._changes = [each for each in self._changes if each is not listener]

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Hold the clock while the person waits for something."""
        with self._dispatcher.between(events.Held(self.id, 1), events.Held(self.id, -1)):
            yield

    def end(self, ending: Ending) -> None:
        """Cancel or abort it. `settled` waits for the result."""
        self._dispatcher.dispatch(events.Ended(self.id, ending))

    def take_result(self, outcome: Outcome, ending: Ending) -> None:
        """It had ended when it was read from disk."""
        self._concluded, self.draft.closed = ending, ending.status == "completed"
        self.outcome.set_result(outcome)

    async def reopen(self, record: Record, opened: events.Opened) -> bool:
        """Begin another attempt, unless it has been submitted meanwhile."""
        async with self._submitting, self._writing:
            if self.state.is_completed:
                return False
            self.record, self._concluded = record, None
            if self.outcome.done():
                self.outcome = self._loop.create_future()
            self._dispatcher.dispatch(opened)
            try:
                await to_thread.run_sync(self.store.reopen, record)
            except OSError as error:
                log.warning(f"{self.store.path} can't be written ({error.strerror}). The form still works.")
        return True

    async def submit(self, *, enough: bool = False) -> dict[str, Refusal]:
        """Complete it, or return what stands in the way, by question id."""
        async with self._submitting:
            while not self.draft.closed:
                if found := await self.draft.drop_missing_files() or problems(self.form, self.draft.items()):
                    return found
                draft = self.draft.items()
                final = await to_thread.run_sync(outputs.write, self.store, self.form, draft)
                found = await self._objections(final)
                if not found and (thread := self.state.terms.thread):
                    final = await to_thread.run_sync(
                        rounds.reserve_ids, self.store.home, thread, self.form, final
                    )
                if not found and draft == self.draft.items() and not self.draft.closed:
                    self.final_draft, self.draft.closed = final, True
                    is_last = any(x in self.form.last_if for x in evaluate(self.form, final)[0].given())
                    self.end(Ending("completed", enough=enough and bool(self.record.round), is_last=is_last))
                    break
                await to_thread.run_sync(outputs.remove, final)
                if found:
                    return found
        return {}

    async def note_stale(self, ids: list[str]) -> Outcome:
        """Take the first caller's word on what had changed on disk by the submit, and return the outcome."""
        async with self._writing:
            if self.record.is_watched and self.status == "completed":
                self.record = replace(self.record, is_watched=False, stale=tuple(ids))
                outcome = with_stale(self.outcome.result(), ids)
                self.outcome = self._loop.create_future()
                self.outcome.set_result(outcome)
                await to_thread.run_sync(results.amend, self.store, self.record, outcome, self.final_draft)
        return await self.outcome

    async def settled(self) -> None:
        """Return once all that has happened so far is on disk: the draft, and the result if it has ended."""
        await (self.draft.saved() if self.state.ending == self._concluded else self.write())

    async def write(self) -> None:
        """Write what the disk lacks. If it has ended, that is where the outcome is made."""
        async with self._writing:
            if self.state.ending != self._concluded or self.draft.unsaved:
                await self._put_back_folder()
            await self.draft.saved()
            ending, is_stored = self.state.ending, not self.draft.unsaved
            draft = self.final_draft if self.state.is_completed else self.draft.items()
            if ending and (
                ending != self._concluded or draft != self.final_draft or not self.state.is_stored
            ):
                is_stored = await self._conclude(ending, draft) and (
                    is_stored or ending.status == "completed"
                )
            self._dispatcher.dispatch(events.Stored(self.id, is_stored))

    async def save_snapshot(self, draft: Draft) -> str:
        """Write a snapshot, and return the path of its page. Raises `Refusal`."""
        async with self._snapshotting:
            folder = self._snapshot_folder()
            redacted = {id: item.redacted() for id, item in draft.items()}
            if reason := await self.renderer.run(
                views.snapshot, self.context(self.language), redacted, folder
            ):
                raise Refusal("refusal.no_snapshot", reason=reason)
            self.record = replace(self.record, snapshot=str(files.as_others_see(folder)))
            await to_thread.run_sync(results.update_record, self.store, self.record)
        return str(self._snapshot_folder() / "index.html")

    async def _objections(self, final: Draft) -> dict[str, Refusal]:
        """A class's own validation. A caller that doesn't respond checks the result when it gets that."""
        for caller in [each for each in self.callers.values() if each.validates]:
            with suppress(NoResponseError), self.busy():
                if rejected := await caller.do("validate", **self.answers_for_caller(final)):
                    return {id: Refusal("refusal.rejected", reason=reason) for id, reason in rejected.items()}
        return {}

    async def _put_back_folder(self) -> None:
        with suppress(OSError):
            if not await to_thread.run_sync(self.store.exists):
                await to_thread.run_sync(self.store.create, self.record, self.form)
                self.draft.mark_unwritten()

    async def _conclude(self, ending: Ending, draft: Draft) -> bool:
        is_new = ending != self._concluded
        # A snapshot from the Save button, in this attempt or an earlier one, has to agree with the result.
        has_snapshot = self._snapshotting.locked() or files.names(self._snapshot_folder())
        if (
            is_new
            and ending.status == "completed"
            and (self.attempt.preferences.save_on_submit or has_snapshot)
        ):
            try:
                await self.save_snapshot(draft)
            except Exception as error:  # The answers must arrive, whatever becomes of their copy.
                reason = error.details["reason"] if isinstance(error, Refusal) else repr(error)
                log.warning(f"The snapshot can't be written ({reason}).")
        outcome, is_stored = await to_thread.run_sync(self._store_result, ending, draft, self.state, is_new)
        self._concluded, self.final_draft = ending, draft
        if self.outcome.done():  # Those who waited for the first ending have been released.
            self.outcome = self._loop.create_future()
        self.outcome.set_result(outcome)
        self.renderer.release()
        return is_stored

    def _store_result(
        self, ending: Ending, draft: Draft, known: InterviewState, is_new: bool
    ) -> tuple[Outcome, bool]:
        store, record, completed = self.store, self.record, ending.status == "completed"
        # Before the result, which may start the next round.
        if completed and known.terms.thread:
            is_last = self.form.last or ending.enough or ending.is_last
            waits = known.round_until is not None
            rounds.end_round(store.home, known.terms.thread, self.id, is_last=is_last, waits=waits)
        outcome, failure = results.conclude(store, record, self.form, draft, ending)
        if failure and is_new:
            log.warning(f"The result can't be kept on disk ({failure}), so it lasts as long as the server.")
        if failure and known.is_collected:  # Then no later server may take it for unfinished.
            store.forget_result()
            catalog.unlist(store.home, self.id)
        if completed and (is_new or not failure) and history.RECORDED not in files.names(store.path):
            days = self.attempt.preferences.history_days
            history.add(store, record, self.form, outcome, as_reported(self.form, draft), days, time.time())
        return outcome, failure is None

    def _snapshot_folder(self) -> Path:
        parent = self.attempt.preferences.snapshot_dir or self.store.home.snapshots
        return Path(self.record.snapshot or Path(parent, self.record.file_name))

    def _on_change(self, id: str | None, by: str | None) -> None:
        for page, changed in self._changes:
            if id is not None and by != page:
                changed.add(id)
        self._dispatcher.dispatch(events.Edited(self.id))
        if by is not None:
            self._dispatcher.dispatch(events.Active(self.id))
