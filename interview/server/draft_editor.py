"""The draft of an open interview, and every way to change it. For the server's event loop only."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from pathlib import Path

from anyio import CapacityLimiter, from_thread, to_thread
from msgspec.structs import replace

from interview.model.answer import AnyAnswer
from interview.model.draft import COMMENT, EMPTY, Draft, Entry, Item, Upload
from interview.model.form import Form
from interview.question_types import answerable
from interview.store.interviews import InterviewStore
from interview.store.uploads import Uploads
from interview.system.errors import Refusal
from interview.system.logs import log


class DraftEditor:
    """A change is made in memory at once, and told to `on_change(id, by)`. `saved` waits for the disk."""

    def __init__(
        self,
        store: InterviewStore,
        form: Form,
        items: Draft,
        deferrable: str | None,
        on_change: Callable[[str | None, str | None], None],
    ) -> None:
        self.closed = False
        self.unsaved = False
        """Whether the last try at writing failed, so that some of the draft is in memory only."""
        self._store, self._deferrable = store, deferrable
        self._items = dict(items)
        self._on_change = on_change
        self._questions = answerable(form)
        self._positions = {question.id: position for position, question in enumerate(form.questions)}
        self._uploads = Uploads(store.uploads, (file for item in items.values() for file in item.files))
        self._dirty: set[str] = set()
        self._writing = asyncio.Lock()

    def items(self) -> Draft:
        """A copy of the draft as it stands."""
        return dict(self._items)

    def answer(self, id: str) -> AnyAnswer:
        """A question as the person sees it, with its part of the draft."""
        if id not in self._questions:
            raise Refusal("refusal.does_not_fit")
        return self._questions[id].answer(self._items.get(id, EMPTY))

    def update(self, id: str, change: Callable[[AnyAnswer], Item], by: str | None = None) -> None:
        """Replace a question's item by what `change` makes of it. `by` is the page that asked."""
        if self.closed:
            raise Refusal("refusal.ended")
        before = self.answer(id)
        item = change(before)
        if item != before.item:
            self._items[id] = item
            self._dirty.add(id)
            self._on_change(id, by)

    def enter(self, id: str, entry: Entry, by: str | None = None) -> None:
        """Set a question's controls, unless a later entry is there. An entry with no `at` is made now."""

        def change(answer: AnyAnswer) -> Item:
            if entry.at and entry.at < answer.entry.at:
                return answer.item
            # The same entry again may bring back what was redacted when it was stored.
            if entry.at and entry.at == answer.entry.at and entry.redacted() != answer.entry:
                return answer.item
            may_defer = self._deferrable == "all" or (self._deferrable and not answer.question.required)
            if (entry.delegated or entry.asked_back) and not (may_defer or answer.deferred):
                raise Refusal("refusal.does_not_fit")
            accepted = answer.accept(entry)
            return replace(answer.item, entry=accepted if entry.at else stamped(accepted, answer))

        self.update(id, change, by)

    def mark_unwritten(self) -> None:
        """Have all of it written: it came from elsewhere, or its folder was deleted."""
        self._dirty.update(self._items)

    async def saved(self) -> None:
        """Return once every change so far is on disk, or has failed to get there. That stops nothing."""
        async with self._writing:
            batch = {id: self._items[id] for id in self._dirty}
            if not batch:
                return
            was_unsaved = self.unsaved
            try:
                await to_thread.run_sync(self._write, batch)
            except OSError as error:
                self.unsaved = True
                if not was_unsaved:
                    log.warning(f"The draft can't be kept on disk ({error.strerror}). The form still works.")
            else:
                self.unsaved = False
                self._dirty -= {id for id, item in batch.items() if self._items[id] is item}
            if self.unsaved != was_unsaved:
                self._on_change(None, None)

    def find_upload(self, upload_id: str) -> tuple[str, Upload] | None:
        """An upload, and the id of its question."""
        found = (
            (id, file) for id, item in self._items.items() for file in item.files if file.id == upload_id
        )
        return next(found, None)

    async def receive(self, id: str, name: str, upload_id: str, chunks: AsyncIterator[bytes]) -> None:
        """Add a file as it arrives. Sending one `upload_id` again adds nothing."""

        async def next_chunk() -> bytes | None:
            return await anext(chunks, None)

        def arriving() -> Iterator[bytes]:
            while (chunk := from_thread.run(next_chunk)) is not None:
                yield chunk

        if id == COMMENT:
            raise Refusal("refusal.does_not_fit")
        job = partial(
            self._uploads.add, name, arriving(), id=upload_id, as_image=self.answer(id).wants_images
        )
        # Outside the shared limit on threads, which stalled uploads could otherwise use up.
        upload = await to_thread.run_sync(job, limiter=CapacityLimiter(1))
        if self.find_upload(upload.id) is None:
            try:
                self.update(id, lambda answer: replace(answer.item, files=(*answer.item.files, upload)))
            except Refusal:
                await to_thread.run_sync(self._uploads.discard, upload.id)
                raise
        await self.saved()

    async def detach(self, upload_id: str) -> None:
        """Remove an upload, whether it has arrived or not."""

        def change(answer: AnyAnswer) -> Item:
            rest = (file for file in answer.item.files if file.id != upload_id)
            if found and answer.is_value(found[1]):  # What is left is the person's own choice now.
                rest = (replace(file, inherited=False) for file in rest)
            return replace(answer.item, files=tuple(rest))

        if found := self.find_upload(upload_id):
            self.update(found[0], change)
            await self.saved()
        await to_thread.run_sync(self._uploads.discard, upload_id)

    async def drop_missing_files(self) -> dict[str, Refusal]:
        """Take out the uploads that are no longer on disk, and say so for each of their questions."""
        uploads = [(id, file) for id, item in self._items.items() for file in item.files]
        missing = await to_thread.run_sync(lambda: [x for x in uploads if not Path(x[1].path).is_file()])
        names: dict[str, list[str]] = {}
        for id, file in missing:
            await self.detach(file.id)
            names.setdefault(id, []).append(file.name)
        return {id: Refusal("refusal.file_gone", name=", ".join(each)) for id, each in names.items()}

    def _write(self, batch: Draft) -> None:
        for id, item in batch.items():
            self._store.write_item(self._positions.get(id, -1), id, item)


def stamped(entry: Entry, replaced: AnyAnswer) -> Entry:
    """The entry, marked as later than the one that it replaces."""
    return replace(entry, at=max(time.time_ns() // 10**6, replaced.entry.at + 1))
