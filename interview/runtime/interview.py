"""An open interview. One event loop owns it: only that loop's thread may call it or read it."""

import asyncio
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from anyio import to_thread
from msgspec.structs import replace

from interview.model.draft import Draft, normalize_text
from interview.model.evaluation import as_reported, evaluate, problems
from interview.model.outcome import Outcome
from interview.model.report import Ending
from interview.runtime import clock, ending, events, rounds
from interview.runtime.caller import Delivery
from interview.runtime.draft_editor import DraftEditor
from interview.runtime.setup import Setup
from interview.runtime.state import State, step
from interview.store import files, history, outputs
from interview.store.recovery import Offer
from interview.store.threads import Waiting
from interview.system.errors import Refusal
from interview.system.logs import log

TICK = 0.25

Listener = Callable[[str | None, str | None], None]
"""Told the id of the question that changed (None for anything else), and the page that changed it."""


class Interview:
    """It feeds events to `state.step`, carries out the effects, and holds the draft."""

    def __init__(self, setup: Setup, offer: Offer | None, launch: Callable[[], None]) -> None:
        self.record, self.form, self.settings = setup.record, setup.form, setup.settings
        self.draft = DraftEditor(
            setup.store, setup.form, setup.draft, setup.record.deferrable, self._on_change
        )
        if not setup.resumed:
            self.draft.mark_unwritten()
        self.offer = offer
        self.language = "en"
        """That of the latest page, for a snapshot's own words."""
        self.outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        """Done once the result is on disk, or has failed to get there."""
        self.delivery: Delivery | None = None
        self.waiting: Waiting | None = None
        """Once it has ended: the pages that stay for the next round."""
        self.final_draft: Draft = {}
        """What the outcome was made of."""
        self._store, self._caller, self._queue, self._channel = (
            setup.store,
            setup.caller,
            setup.queue,
            setup.channel,
        )
        self._launch = launch
        self._listeners: list[Listener] = []
        self._connection_numbers = itertools.count()
        self._finishing: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self._queue_due = asyncio.Event()
        self._submitting = asyncio.Lock()
        self._snapshotting = asyncio.Lock()

    @property
    def state(self) -> State:
        """The frozen state."""
        return self._channel.state

    @property
    def status(self) -> str:
        """`open` until the result has been stored, so that no page says "sent" too soon."""
        return self.outcome.result().status if self.outcome.done() else "open"

    async def run(self) -> Outcome:
        """Keep the clock and the queue going until the end, and store that."""
        loop = asyncio.get_running_loop()
        self._channel.connect(lambda event: loop.call_soon_threadsafe(self.dispatch, event))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._follow_queue())
            ticks, entry = 0, None
            while not (await asyncio.wait([self._finishing], timeout=TICK))[0]:
                self.dispatch(events.Tick())
                ticks += 1
                if ticks >= self.state.ticks_per_read or entry != self.state.entry:
                    ticks, entry = 0, self.state.entry
                    self._queue_due.set()
                if self.draft.is_dirty:  # After a failure, or a change that no request waits for.
                    await self.draft.saved()
            self._queue_due.set()
            await self._finish(self._finishing.result())
        return self.outcome.result()

    def dispatch(self, event: events.Event) -> None:
        """Take one step."""
        before = self.state
        self._channel.state, effects = step(before, event, clock.now())
        for effect in effects:
            match effect:
                case events.Launch():
                    self._launch()
                case events.ReadQueue():
                    self._queue_due.set()
                case events.Finish(how):
                    self.draft.closed = True
                    self._finishing.set_result(how)
        if self.state != before or not isinstance(event, events.Tick | events.QueueRead):
            self._notify()

    @contextmanager
    def listen(self, listener: Listener) -> Iterator[None]:
        """Call `listener` at every change."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    @contextmanager
    def connected(self, page: str, viewer: str) -> Iterator[None]:
        """Count a page, or the picker, as showing this interview."""
        connection = events.Connection(next(self._connection_numbers), page, viewer)
        self.dispatch(events.Connected(connection))
        try:
            yield
        finally:
            self.dispatch(events.Disconnected(connection))

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Hold the clock while the person waits for something."""
        self.dispatch(events.Held(1))
        try:
            yield
        finally:
            self.dispatch(events.Held(-1))

    async def settled(self) -> None:
        """Return once all that has happened so far is on disk: the draft, and the result if it has ended."""
        await (asyncio.shield(self.outcome) if self.state.ending else self.draft.saved())

    async def restore(self) -> None:
        """Accept the offer of an earlier draft."""
        offer, self.offer = self.offer, None
        if offer:
            await self.draft.restore(offer.draft)
            self.record = replace(self.record, continues=offer.id)
            await to_thread.run_sync(ending.update_record, self._store, self.record)
            self._notify()

    async def save_snapshot(self) -> str:
        """Write a snapshot, and return the path of its page. Raises `Refusal`."""
        if self.draft.closed:
            raise Refusal("refusal.ended")
        return await self._write_snapshot(self.draft.items())

    async def submit(self, *, enough: bool = False) -> dict[str, Refusal]:
        """Complete the interview, or return what stands in the way, by question id."""
        async with self._submitting:
            while not self.state.ending:
                draft = self.draft.items()
                if found := problems(self.form, draft):
                    return found
                final, found = await to_thread.run_sync(self._prepare_submit, draft)
                if found:
                    return found
                if not self.state.ending and draft == self.draft.items():
                    self.final_draft = final
                    self.dispatch(
                        events.Ended(Ending("completed", enough=enough and bool(self.record.round)))
                    )
                else:  # Something happened meanwhile.
                    await to_thread.run_sync(outputs.remove, final)
        return {}

    def cancel(self, reason: str = "") -> None:
        """The person doesn't want to answer."""
        self.dispatch(events.Ended(Ending("cancelled", normalize_text(reason))))

    def _prepare_submit(self, draft: Draft) -> tuple[Draft, dict[str, Refusal]]:
        """Off the loop: make the answers' files, and have the caller check the answers."""
        final = outputs.write(self._store, self.form, draft)
        if self._caller.validate is None:
            return final, {}
        asked = (answer for answer in evaluate(self.form, final) if answer.question.takes_answer)
        rejected = self._caller.validate({answer.original.id: answer for answer in asked})
        if rejected:
            outputs.remove(final)
        return final, {id: Refusal("refusal.rejected", reason=reason) for id, reason in rejected.items()}

    async def _follow_queue(self) -> None:
        while True:
            await self._queue_due.wait()
            self._queue_due.clear()
            if self.state.ending:
                return
            own = self.state.entry
            self.dispatch(events.QueueRead(own, await to_thread.run_sync(self._queue.exchange, own)))

    async def _write_snapshot(self, draft: Draft) -> str:
        async with self._snapshotting:
            folder = ending.snapshot_folder(self._store, self.record, self.settings)
            self.record = await to_thread.run_sync(
                ending.write_snapshot, self._store, self.record, self.form, draft, folder, self.language
            )
        return str(ending.snapshot_folder(self._store, self.record, self.settings) / "index.html")

    async def _finish(self, how: Ending) -> None:
        completed = how.status == "completed"
        if not completed:
            self.final_draft = self.draft.items()
        await self.draft.saved()
        # A snapshot from the Save button, in this attempt or an earlier one, has to agree with the result.
        folder = ending.snapshot_folder(self._store, self.record, self.settings)
        if completed and (self.settings.save_on_submit or self._snapshotting.locked() or files.names(folder)):
            try:
                await self._write_snapshot(self.final_draft)
            except Refusal as refusal:
                log.warning(f"The snapshot can't be written ({refusal.details['reason']}).")
        outcome, self.delivery = await to_thread.run_sync(self._conclude, how)
        self.outcome.set_result(outcome)
        self._notify()

    def _conclude(self, how: Ending) -> tuple[Outcome, Delivery | None]:
        self.waiting = rounds.waiting_pages(self.record, self.form, self.state)
        rounds.note_ending(self.record, self.form, self.state, self.waiting)
        # Asked first, since whoever waits leaves as soon as the result is there.
        has_waiter = self._store.waiter.is_held()
        outcome, stored = ending.conclude(self._store, self.record, self.form, self.final_draft, how)
        if how.status != "completed":
            return outcome, None
        answers = as_reported(self.form, self.final_draft)
        history.add(self._store, self.record, self.form, outcome, answers, self.settings.history_days)
        return outcome, self._caller.delivery(stored=stored, has_waiter=has_waiter)

    def _on_change(self, id: str | None, by: str | None) -> None:
        self._notify(id, by)
        if by is not None:
            self.dispatch(events.Active())

    def _notify(self, id: str | None = None, by: str | None = None) -> None:
        for listener in list(self._listeners):
            listener(id, by)
