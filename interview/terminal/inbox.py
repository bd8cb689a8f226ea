"""The list in a terminal, from which the picker opens on any interview."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import PurePath
from typing import Any

import msgspec

from interview.languages import Translator
from interview.server.protocol import Row, Rows
from interview.system import logs
from interview.system.errors import InterviewError
from interview.terminal import app, keys
from interview.terminal.device import Device
from interview.terminal.drawing.lines import (
    ACCENT,
    BAD,
    DIM,
    GOOD,
    Line,
    paragraph,
    shorten,
    spaced,
    width_of,
    wrap,
)
from interview.terminal.drawing.panes import Pane, stack
from interview.terminal.layout import usable_width
from interview.terminal.stream import EventStream

POLL = 0.1
REPEAT_GUARD = 0.4
"""How long after a picker has closed the list takes no key, which may have been meant for the picker."""

_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -5, "pagedown": 5, "home": -(2**31), "end": 2**31}
_UNITS = ((86400, "inbox.days"), (3600, "inbox.hours"), (60, "inbox.minutes"))


class ListScreen:
    """The list's state and its drawing. It needs no terminal."""

    def __init__(self, t: Translator) -> None:
        self.t = t
        self.rows = Rows()
        self.message: tuple[str, str] | None = None
        """A style, and the text."""
        self.chosen: Row | None = None
        self.has_quit = False
        self._cursor_id: str | None = None
        self._pane = Pane()

    def press(self, key: keys.Key) -> None:
        """Act on one key."""
        rows, self.message = self._all(), None
        if key.name in ("q", "c-c", "c-q"):
            self.has_quit = True
        elif rows and key.name in _STEPS:
            self._cursor_id = rows[max(0, min(self._cursor() + _STEPS[key.name], len(rows) - 1))].id
        elif rows and key.name == "enter":
            self.chosen = rows[self._cursor()]
        elif len(key.name) == 1 and "1" <= key.name <= str(min(len(self.rows.waiting), 9)):
            self.chosen = rows[int(key.name) - 1]

    def update(self, rows: Rows) -> bool:
        """Take in the latest rows, and say whether an interview has come."""
        before, self.rows = {row.id for row in self.rows.waiting}, rows
        # The cursor stays with its interview, but doesn't follow it down among the unfinished.
        if self._cursor_id in before - {row.id for row in rows.waiting}:
            self._cursor_id = None
        return any(row.id not in before for row in rows.waiting)

    def lines(self, width: int, height: int) -> list[Line]:
        """The whole terminal."""
        t, width, waiting = self.t, usable_width(width), self.rows.waiting
        title: Line = [("bold", t("inbox.title"))]
        count: Line = [(DIM, " " + t("inbox.count", count=len(waiting)))] if waiting else []
        top = [[*title, (DIM, " " + "─" * (width - width_of(title) - width_of(count) - 1)), *count]]
        body = [] if waiting else paragraph(t("inbox.empty"), width, DIM)
        focus = range(0)
        for at, row in enumerate(self._all()):
            start = len(body)
            if at == len(waiting):
                body += [[], [("bold", t("inbox.unfinished"))]]
            body += self._row(row, at, width)
            focus = range(start, len(body)) if at == self._cursor() else focus
        hints = (("↑/↓", "inbox.key_move"), ("enter", "inbox.key_open"), ("q", "inbox.key_quit"))
        bottom = wrap([self.message], width) if self.message else []
        bottom += shorten(
            [run for key, name in hints for run in ((ACCENT, key), (DIM, f" {t(name)}  "))], width
        )
        room = height - len(top) - len(bottom) - 2
        return spaced([top, stack([self._pane.show(body, focus)], width, room, t), bottom])

    def _row(self, row: Row, at: int, width: int) -> list[Line]:
        t, is_current = self.t, at == self._cursor()
        seconds = time.time() - row.created
        ages = (t(key, count=int(seconds // unit)) for unit, key in _UNITS if seconds >= unit)
        age: Line = [(DIM, next(ages, t("inbox.now")))]
        number = f"{at + 1} " if row.status == "open" and at < 9 else "  "
        mark: Line = [(ACCENT, "› " if is_current else "  "), (DIM, number)]
        [title] = shorten([(f"bold {ACCENT}" if is_current else "", row.title)], width - width_of(age) - 5)
        status = None if row.status == "open" else t(f"inbox.status_{row.status}")
        round = t("inbox.round", count=row.round) if row.round else None
        where = " · ".join(filter(None, [row.asker, PurePath(row.project).name, row.branch, round, status]))
        gap = " " * (width - width_of([*mark, *title, *age]))
        return [[*mark, *title, ("", gap), *age], [("", "    "), *shorten([(DIM, where)], width - 4)[0]]]

    def _all(self) -> tuple[Row, ...]:
        return self.rows.waiting + self.rows.unfinished

    def _cursor(self) -> int:
        return next((at for at, row in enumerate(self._all()) if row.id == self._cursor_id), 0)


class _Feed:
    """The latest rows. While it is open, the inbox counts as watched."""

    def __init__(self, url: Callable[[], str]) -> None:
        self.rows = Rows()
        self._stream = EventStream(lambda: f"{url()}events", {}, on_event=self._take, on_drop=lambda: None)
        self._stream.open()
        self.close = self._stream.close

    def _take(self, event: Any, is_first: bool) -> None:
        self.rows = msgspec.convert(event["rows"], Rows) if "rows" in event else self.rows


def run(
    t: Translator,
    url: Callable[[], str],
    pick: Callable[[Row], bool],
    stop: Callable[[], object],
    *,
    bell: bool,
) -> None:
    """Show the list at `url()` until the person quits, `stop()` is true or the terminal is gone.

    `pick` runs the picker, and says whether the interview was submitted.
    """
    screen, guard = ListScreen(t), 0.0
    with closing(_Feed(url)) as feed:
        screen.update(feed.rows)
        while row := _choose(screen, feed, stop, guard, bell=bell):
            screen.message, guard = _answer(row, pick, t), REPEAT_GUARD
            screen.update(feed.rows)


def _answer(row: Row, pick: Callable[[Row], bool], t: Translator) -> tuple[str, str] | None:
    """Run the picker, and return the message that tells what came of it."""
    is_submitted = False
    with logs.captured() as messages:
        try:
            is_submitted = pick(row)
        except (InterviewError, OSError) as error:
            messages.append(str(error))
    for message in messages:  # It may hold answers that are nowhere else, so it goes into the scrollback too.
        logs.log.warning(message)
    if messages:
        return BAD, messages[-1].partition("\n")[0]
    if not is_submitted:
        return None
    if row.status == "open":
        return GOOD, t("inbox.submitted", title=row.title)
    # It was resumed from the list, so its agent has stopped waiting.
    return GOOD, f"{t('script.saved')} interview wait {row.id}"


def _choose(
    screen: ListScreen, feed: _Feed, stop: Callable[[], object], guard: float, *, bell: bool
) -> Row | None:
    screen.chosen, heeds_from = None, time.monotonic() + guard

    def press(key: keys.Key) -> bool:
        if time.monotonic() >= heeds_from and not screen.chosen:
            screen.press(key)
        return screen.has_quit or screen.chosen is not None

    async def watch(application: app.App) -> None:
        before: object = None
        while not stop() and device.is_connected():
            if screen.update(feed.rows) and bell:
                application.output.bell()
            now = (screen.rows, application.output.get_size(), time.time() // 20)
            if now != before:
                application.invalidate()
            before = now
            await asyncio.sleep(POLL)

    with closing(Device()) as device, device.exclusive(threading.Event()):
        if not stop():
            app.show(device, screen.lines, press, watch)
    return None if stop() else screen.chosen
