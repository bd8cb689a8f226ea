"""The picker's copy of an interview, kept in step with the server over HTTP, as a page's is.

A change takes effect here at once, and a thread sends it. What the server says waits in a queue until
`poll`, so nothing changes in the middle of a key or of a drawing.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

import msgspec
from msgspec.structs import replace

from interview import languages, question_types
from interview.model.answer import AnyAnswer
from interview.model.draft import EMPTY, MAX_FILE_MB, Draft, Entry
from interview.model.last_time import Reminder
from interview.model.rounds import FoldedRound
from interview.server.protocol import Row
from interview.system import loopback, typed_paths
from interview.system.loopback import RejectedError, UnreachableError
from interview.terminal.stream import RETRY_INTERVAL, EventStream

SLOW_REQUEST_TIMEOUT = 60
"""For what copies or writes files."""


class State(msgspec.Struct, frozen=True):
    """What the picker needs of the state that the server sends."""

    status: str = "open"
    delivery: str | None = None
    timeout: float | None = None
    grace: float = 0
    editor: str | None = None
    unsaved: bool = False
    damaged: tuple[str, ...] = ()
    restored: float | None = None
    round: int | None = None
    deferrable: str | None = None
    audience: str = "agent"
    asker: str | None = None


class Client:
    """Methods that wait for the server raise `loopback.UnreachableError` or `loopback.RejectedError`."""

    def __init__(
        self, url: str, now: Callable[[], float] = time.monotonic, unfinished: Row | None = None
    ) -> None:
        """An `unfinished` interview is shown as if it were open, since the server takes a late submit."""
        document = loopback.request(
            "GET", f"{url}document{f'?interview={unfinished.id}' if unfinished else ''}"
        )
        self._ended_as = unfinished.status if unfinished else None
        self.url, self.now = url, now
        self.id: str = document["id"]
        self.notify: bool = document["notify"]
        self.form = question_types.decode_form(document["form"])
        self.t = languages.choose([document["language"], *languages.locale_languages()])
        self.earlier = msgspec.convert(document["earlier"], list[FoldedRound])
        self.reminders = msgspec.convert(document.get("reminders", {}), dict[str, Reminder])
        self.page = f"terminal-{os.urandom(8).hex()}"
        self.state = State()
        self.draft: Draft = {}
        """It is replaced at each change, never changed in place."""
        self.online = False
        self.version = 0
        """Grows whenever the server has changed something that shows."""
        self.on_update: Callable[[], None] = lambda: None
        """Called in another thread when there is something to `poll`."""
        self._questions = question_types.answerable(self.form)
        # A thread's next round has the same address.
        self._headers = {"Accept-Language": self.t.language, "X-Interview": self.id}
        self._events_url = f"{url}events?page={self.page}&viewer=terminal&full=1"
        self._deadline: float | None = None
        self._updates: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._lock = threading.Lock()
        self._unsent: dict[str, Entry] = {}
        self._pending = threading.Event()
        self._sending = threading.Lock()
        self._closed = False
        self._stream = EventStream(
            lambda: self._events_url,
            self._headers,
            on_event=lambda event, first: self._later(self._take_event, event, first, self.now()),
            on_drop=lambda: self._later(self._go_offline),
        )
        self._stream.open()
        self.poll()
        self.first_draft = self.draft
        threading.Thread(target=self._send_changes, name="interview-sender", daemon=True).start()

    def close(self) -> None:
        """Disconnect. The interview stays as it is."""
        with self._sender_paused():
            self._closed = True
        self._pending.set()
        self._stream.close()

    def poll(self) -> None:
        """Apply what the server has said meanwhile."""
        while not self._updates.empty():
            self._updates.get()()

    def answer(self, id: str) -> AnyAnswer:
        """A question, or the comment box, with its part of the draft."""
        return self._questions[id].answer(self.draft.get(id, EMPTY))

    def remaining(self) -> float | None:
        """Seconds until the timeout, negative past it. None while nothing is being counted."""
        return None if self._deadline is None else self._deadline - self.now()

    def unsent(self) -> list[AnyAnswer]:
        """The answers that have changes which the server hasn't confirmed."""
        return [self.answer(id) for id in self._questions if id in self._unsent]

    def enter(self, id: str, entry: Entry) -> None:
        """Set a question's controls, or raise `Refusal`. This doesn't wait for the server."""
        answer = self.answer(id)
        entry = replace(answer.accept(entry), at=max(time.time_ns() // 10**6, answer.entry.at + 1))
        self.draft = self.draft | {id: replace(answer.item, entry=entry)}
        self._queue(id, entry)

    def active(self) -> None:
        """Reset the clock. This doesn't wait for the server."""
        if self._deadline is not None and self.state.timeout:
            self._deadline = self.now() + self.state.timeout
        self._pending.set()

    def flush(self) -> None:
        """Send what is unsent now, if the server will take it."""
        self.poll()
        if self._unsent:
            with suppress(UnreachableError, RejectedError):
                self._post_entries("change")

    def submit(self, *, enough: bool = False) -> dict[str, str]:
        """Complete the interview, or return what stands in the way, by question id."""
        with self._sender_paused():
            reply = self._post_entries("submit", SLOW_REQUEST_TIMEOUT, **({"enough": True} if enough else {}))
            self._take_state(reply["state"], self.now())
        return dict(reply["problems"])

    def cancel(self) -> None:
        """End the interview without answering."""
        with self._sender_paused():
            self._take_state(self._post_entries("cancel")["state"], self.now())

    def claim(self) -> None:
        """Take the editing back from a page."""
        self._request("POST", "claim", {"page": self.page})
        self._reload()

    def attach(self, id: str, path: str) -> None:
        """Add a copy of the file at a path as it was typed."""
        found, limit = typed_paths.locate(path), MAX_FILE_MB * 2**20
        reply = typed_paths.upload(self.url, id, found, found.name, limit=limit, headers=self._headers)
        self.poll()
        self._take_items(reply["items"])

    def detach(self, upload_id: str) -> None:
        """Remove an upload."""
        self._request("DELETE", f"files/{upload_id}")
        self._reload()

    def _request(self, method: str, path: str, body: object = None, timeout: float = 10) -> Any:
        if not self.online:
            raise UnreachableError(self.t("picker.offline_exit", id=self.id))
        return loopback.request(method, self.url + path, body, headers=self._headers, timeout=timeout)

    def _post_entries(self, action: str, timeout: float = 10, **fields: object) -> Any:
        """The server keeps the later of two entries, so sending one twice does no harm."""
        with self._lock:
            sent = dict(self._unsent)
        reply = self._request(
            "POST", action, {"page": self.page, "entries": [*sent.items()], **fields}, timeout
        )
        # A submit also lists entries that it kept but which break a rule. They are only sent again.
        refused = dict(reply.get("problems", ()))
        with self._lock:
            for id, entry in sent.items():
                if id not in refused and self._unsent.get(id) is entry:
                    del self._unsent[id]
        return reply

    def _queue(self, id: str, entry: Entry) -> None:
        with self._lock:
            self._unsent[id] = entry
        self._pending.set()

    def _send_changes(self) -> None:
        while self._pending.wait() and not self._closed:
            self._pending.clear()
            try:
                with self._sending:
                    if self.state.status == "open" and not self._closed:
                        self._post_entries("change" if self._unsent else "active")
            except UnreachableError:
                time.sleep(RETRY_INTERVAL)
                self._pending.set()
            except RejectedError:  # The interview has ended, as the stream is about to say.
                pass

    @contextmanager
    def _sender_paused(self) -> Iterator[None]:
        """Keeps a change from being sent after the form's end. One that hangs isn't waited for."""
        paused = self._sending.acquire(timeout=1)
        try:
            yield
        finally:
            if paused:
                self._sending.release()

    def _later(self, update: Callable[..., None], *arguments: object) -> None:
        self._updates.put(partial(update, *arguments))
        self.on_update()

    def _reload(self) -> None:
        """Take the whole draft now, from a new stream's first event, so that the next key acts on it."""
        event = next(loopback.events(self._events_url, headers=self._headers), None)
        self.poll()
        if event:
            self._take_event(event, False, self.now())

    def _go_offline(self) -> None:
        self.online, self._deadline = False, None
        self.version += 1

    def _take_event(self, event: Any, is_first: bool, received: float) -> None:
        self.online = True
        self._take_state(event["state"], received)
        self._take_items(event["items"])
        if is_first:
            self.version += 1
            # A server that has just started may lack what the one before it couldn't write to disk.
            stored = {each["id"]: (each["item"].get("entry") or {}).get("at", 0) for each in event["items"]}
            for id, item in self.draft.items():
                if item.entry and _is_better(item.entry, stored.get(id, 0)):
                    self._queue(id, item.entry)

    def _take_state(self, data: Any, received: float) -> None:
        if self.state.status != "open":
            return
        state = msgspec.convert(data, State)
        state = replace(state, status="open") if state.status == self._ended_as else state
        self.version += state != self.state
        self.state = state
        self._deadline = None if data["remaining"] is None else received + data["remaining"]

    def _take_items(self, listed: list[Any]) -> None:
        for each in listed:
            id = each["id"]
            item, mine = (
                question_types.decode_item(self._questions[id], each["item"]),
                self.draft.get(id, EMPTY),
            )
            if mine.entry and mine.entry.at and _is_better(mine.entry, item.entry.at if item.entry else 0):
                item = replace(item, entry=mine.entry)
            if item != mine:
                self.draft = self.draft | {id: item}
                self.version += 1


def _is_better(entry: Entry, at: int) -> bool:
    """Whether our entry is later than the server's of time `at`, or is that one with its private fields."""
    return entry.at > at or (entry.at == at and entry.shared() != entry)
