"""The draft of an open interview, and every way to change it. Safe to use from any thread."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from interview.errors import Refusal
from interview.model.answer import AnyAnswer
from interview.model.draft import COMMENT, EMPTY, Draft, Entry, Item, Upload
from interview.question_types import answerable
from interview.runtime.keeper import Keeper
from interview.store.uploads import Incoming, Uploads


class Editing:
    """Each change is on disk before its method returns, and is then told to `changed(id, by)`."""

    def __init__(
        self, keeper: Keeper, items: Draft, lock: threading.RLock, changed: Callable[[str, str | None], None]
    ) -> None:
        self.closed = False
        self._keeper = keeper
        self._items = dict(items)
        self._lock = lock
        self._changed = changed
        self._questions = answerable(keeper.form)
        self._uploads = Uploads(
            keeper.folder.uploads, (file for item in items.values() for file in item.files)
        )

    def items(self) -> Draft:
        """A copy of the draft as it stands."""
        with self._lock:
            return dict(self._items)

    def answer(self, id: str) -> AnyAnswer:
        """A question as the person sees it, with its part of the draft."""
        if id not in self._questions:
            raise Refusal("refusal.does_not_fit")
        return self._questions[id].answer(self._items.get(id, EMPTY))

    def update(self, id: str, change: Callable[[AnyAnswer], Item], by: str | None = None) -> None:
        """Replace a question's item by what `change` makes of it. `by` is the page that asked."""
        with self._lock:
            if self.closed:
                raise Refusal("refusal.ended")
            before = self.answer(id)
            item = change(before)
            if item != before.item:
                self._items[id] = item
                self._keeper.save(id, item)
                self._changed(id, by)

    def enter(self, id: str, entry: Entry, by: str | None = None) -> None:
        """Set a question's controls, unless a later entry is there. An entry with no `at` is made now."""

        def change(answer: AnyAnswer) -> Item:
            if entry.at and entry.at <= answer.entry.at:
                return answer.item
            tidied = answer.accept(entry)
            return replace(answer.item, entry=tidied if entry.at else stamped(tidied, answer))

        self.update(id, change, by)

    def upload(self, upload_id: str) -> tuple[str, Upload] | None:
        """An upload, and the id of its question."""
        found = (
            (id, file) for id, item in self.items().items() for file in item.files if file.id == upload_id
        )
        return next(found, None)

    @contextmanager
    def receive(self, id: str, name: str, upload_id: str) -> Iterator[Incoming]:
        """Take in a file for a question: write to what this yields, then pass it to `keep`."""
        self._check_takes_files(id)
        with self._uploads.receive(name, upload_id) as incoming:
            yield incoming

    def keep(self, id: str, incoming: Incoming) -> None:
        """Add a file that has arrived whole."""
        self._add(id, incoming.finish(as_image=self.answer(id).wants_images))

    def attach(self, id: str, path: Path) -> None:
        """Add a copy of a file on this machine."""
        self._check_takes_files(id)
        name = path.name.encode(errors="replace").decode()
        self._add(id, self._uploads.copy(path, name, as_image=self.answer(id).wants_images))

    def detach(self, upload_id: str) -> None:
        """Remove an upload."""

        def change(answer: AnyAnswer) -> Item:
            rest = tuple(file for file in answer.item.files if file.id != upload_id)
            return replace(answer.item, files=rest)

        if found := self.upload(upload_id):
            self.update(found[0], change)
            self._uploads.discard(found[1])

    def adopt(self, saved: Draft) -> None:
        """Take in a draft from elsewhere, with copies of its files. What the person did here stays."""

        def merge(item: Item, files: tuple[Upload, ...]) -> Callable[[AnyAnswer], Item]:
            def change(answer: AnyAnswer) -> Item:
                here = answer.item
                if here.revision or (here.edited and here.entry):
                    return replace(here, files=here.files + files, threads=item.threads | here.threads)
                entry = item.entry and (stamped(item.entry, answer) if item.edited else item.entry)
                return replace(
                    item, entry=entry, files=here.files + files, threads=item.threads | here.threads
                )

            return change

        for id, item in saved.items():
            if id in self._questions:
                self.update(id, merge(item, tuple(self._copies(item.files))))

    def _copies(self, files: tuple[Upload, ...]) -> Iterator[Upload]:
        from interview.store.typed_paths import locate

        for file in files:
            try:
                yield replace(self._uploads.copy(locate(file.path), file.name), inherited=file.inherited)
            except Refusal:
                self._keeper.warn(f"The saved upload {file.name} can't be brought back from {file.path}.")

    def _check_takes_files(self, id: str) -> None:
        if id == COMMENT or id not in self._questions:
            raise Refusal("refusal.does_not_fit")

    def _add(self, id: str, upload: Upload) -> None:
        try:
            self.update(id, lambda now: replace(now.item, files=(*now.item.files, upload)))
        except Refusal:
            self._uploads.discard(upload)
            raise


def stamped(entry: Entry, replaced: AnyAnswer) -> Entry:
    """The entry, marked as later than the one that it replaces."""
    return replace(entry, at=max(time.time_ns() // 10**6, replaced.entry.at + 1))
