"""The list in a terminal, from which the picker opens on any interview."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any
from urllib.parse import quote, urlencode

import msgspec
from msgspec.structs import replace

from interview.languages import Translator
from interview.model.alerts import Decision, Detail
from interview.server.protocol import Away, MachineState, Row, Rows
from interview.system import logs, loopback
from interview.system.errors import InterviewError
from interview.terminal import app, keys, session
from interview.terminal.alerts import AlertScreen, LetterGuard, hint_lines, origin_of
from interview.terminal.browser import Browser
from interview.terminal.device import Device
from interview.terminal.drawing.lines import (
    ACCENT,
    BAD,
    DIM,
    GOOD,
    WARNING,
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
_ARMED = {"e": "inbox.key_dismiss", "w": "inbox.key_away"}
_HINTS = [
    *(("↑/↓", "inbox.key_move"), ("enter", "inbox.key_open"), ("q", "inbox.key_quit")),
    *((f"{letter}\xa0enter", name) for letter, name in _ARMED.items()),
]
_UNITS = ((86400, "inbox.days"), (3600, "inbox.hours"), (60, "inbox.minutes"))


class Feed:
    """The latest rows, and the routes that act on them. While it is open, the inbox counts as watched."""

    def __init__(self, t: Translator, url: Callable[[], str]) -> None:
        self.rows, self.is_away = Rows(), False
        self.down: list[MachineState] = []
        self._t, self._url = t, url
        self._stream = EventStream(lambda: f"{url()}events", {}, on_event=self._take, on_drop=lambda: None)
        self._stream.open()
        self.close = self._stream.close

    def detail(self, row: Row) -> Detail | None:
        """None if it can't be had."""
        with suppress(InterviewError):
            found = loopback.request("GET", self._url() + _route(row))["detail"]
            return msgspec.convert(found, Detail) if found else None
        return None

    def post(self, route: str, body: object) -> str | None:
        """Returns why it was refused, if it was."""
        try:
            loopback.request("POST", self._url() + route, body, headers={"Accept-Language": self._t.language})
        except loopback.RejectedError as error:
            return str(error)
        except loopback.UnreachableError:
            return self._t("inbox.not_sent")
        return None

    def _take(self, event: Any, is_first: bool) -> None:
        if "rows" in event:
            self.rows, self.is_away = msgspec.convert(event["rows"], Rows), event["is_away"]
            machines = msgspec.convert(event.get("machines", []), list[MachineState])
            self.down = [each for each in machines if each.state == "down"]


def _route(row: Row) -> str:
    return f"rows/{quote(row.id, safe='')}?{urlencode({'machine': row.machine or ''})}"


class ListScreen:
    """The list's state and its drawing. It needs no terminal, and without a feed it only lists."""

    def __init__(self, t: Translator, feed: Feed | None = None) -> None:
        self.t, self.rows = t, Rows()
        self.message: tuple[str, str] | None = None
        """A style, and the text."""
        self.chosen: Row | None = None
        self.has_quit = False
        self.drafts: dict[str, str] = {}
        """Replies and reasons that haven't been sent, by their rows' routes."""
        self._feed, self._pane = feed, Pane()
        self._alert: AlertScreen | None = None
        self._cursor_at: str | None = None
        self._guard = LetterGuard()
        self._armed_at: str | None = None
        """The route of the row that `e` was pressed on."""

    def press(self, key: keys.Key) -> None:
        """Act on one key."""
        if alert := self._alert:
            alert.press(key)
            self.drafts[_route(alert.row)] = alert.field.text
            self._alert = None if alert.is_closed else alert
            return
        rows, feed, self.message = self._all(), self._feed, None
        armed = self._guard.disarm()
        is_heeded = not (armed or self._guard.is_on)
        if key.name in ("q", "c-c", "c-q"):
            self.has_quit = True
        elif feed and key.name == "enter" and armed == "w":
            self._complain(feed.post("away", Away(not feed.is_away)))
        elif feed and self._armed_at and key.name == "enter" and armed == "e":
            self._complain(feed.post(self._armed_at, Decision("dismiss")))
        elif rows and key.name in _STEPS:
            self._cursor_at = _route(rows[max(0, min(self._cursor() + _STEPS[key.name], len(rows) - 1))])
        elif rows and key.name == "enter":
            self._open(rows[self._cursor()])
        elif len(key.name) == 1 and "1" <= key.name <= str(min(len(self.rows.waiting), 9)):
            self._open(rows[int(key.name) - 1])
        elif key.name == "w" and is_heeded:
            self._guard.armed = "w"
        elif key.name == "e" and is_heeded and rows and _can_dismiss(row := rows[self._cursor()]):
            self._guard.armed = "e"
            self._cursor_at = self._armed_at = _route(row)
        elif key.text:
            self._guard.note_stray()

    def update(self, rows: Rows) -> bool:
        """Take in the latest rows, and say whether one has come."""
        if rows is self.rows:
            return False
        before, self.rows = {_route(row) for row in self.rows.waiting + self.rows.updates}, rows
        now = {_route(row): row for row in rows.waiting + rows.updates}
        # The cursor stays with its interview, but doesn't follow it down among the unfinished.
        if self._cursor_at in before - now.keys():
            self._cursor_at = None
        if alert := self._alert:
            alert.row = now.get(_route(alert.row)) or replace(alert.row, is_awaited=False)
        return bool(now.keys() - before)

    def lines(self, width: int, height: int) -> list[Line]:
        """The whole terminal."""
        if self._alert:
            return self._alert.lines(width, height)
        t, width, rows, cursor = self.t, usable_width(width), self.rows, self._cursor()
        title: Line = [("bold", t("inbox.title"))]
        title += [(WARNING, f" {t('inbox.away')}")] if self._feed and self._feed.is_away else []
        count: Line = [(DIM, " " + t("inbox.count", count=len(rows.waiting)))] if rows.waiting else []
        top = [[*title, (DIM, " " + "─" * (width - width_of(title) - width_of(count) - 1)), *count]]
        body = [] if rows.waiting else paragraph(t("inbox.empty"), width, DIM)
        for each in self._feed.down if self._feed else ():
            words = t("script.machine_down", machine=each.name, reason=each.reason)
            top += shorten([(WARNING, words)], width)
        # With no updates, the later of the two wins.
        headings = {len(rows.waiting): "inbox.updates", len(rows.waiting + rows.updates): "inbox.unfinished"}
        focus = range(0)
        for at, row in enumerate(self._all()):
            start = len(body)
            body += [[], [("bold", t(headings[at]))]] if at in headings else []
            body += self._row(row, at, width, is_current=at == cursor)
            focus = range(start, len(body)) if at == cursor else focus
        bottom = wrap([self.message], width) if self.message else []
        hints = [("enter", _ARMED[self._guard.armed])] if self._guard.armed else _HINTS
        bottom += hint_lines(t, hints, width)[: 1 + (height > 12)]
        room = height - len(top) - len(bottom) - 2
        return spaced([top, stack([self._pane.show(body, focus)], width, room, t), bottom])

    def _open(self, row: Row) -> None:
        feed, route = self._feed, _route(row)
        if row.kind in ("question", "review"):
            self.chosen = row
        elif feed and (detail := feed.detail(row)):
            draft = self.drafts.get(route, "")
            self._alert = AlertScreen(self.t, row, detail, draft, lambda decision: feed.post(route, decision))
        else:
            self._complain(self.t("inbox.not_loaded"))

    def _complain(self, refusal: str | None) -> None:
        self.message = (BAD, refusal) if refusal else None

    def _row(self, row: Row, at: int, width: int, *, is_current: bool) -> list[Line]:
        t, seconds = self.t, time.time() - row.created
        ages = (t(key, count=int(seconds // unit)) for unit, key in _UNITS if seconds >= unit)
        age: Line = [(DIM, next(ages, t("inbox.now")))]
        number = f"{at + 1} " if at < min(len(self.rows.waiting), 9) else "  "
        mark: Line = [(ACCENT, "› " if is_current else "  "), (DIM, number)]
        name: Line = [
            (f"bold {ACCENT}" if is_current else "", row.title),
            (DIM, f"  {row.gist}" * bool(row.gist)),
        ]
        [title] = shorten(name, width - width_of(age) - 5)
        tags = [
            None if row.kind == "question" else t(f"inbox.kind_{row.kind}"),
            t("inbox.in_terminal") if row.kind == "permission" and not row.is_awaited else None,
            t("inbox.round", count=row.round) if row.round else None,
            None if row.status == "open" else t(f"inbox.status_{row.status}"),
        ]
        where = " · ".join(filter(None, [*origin_of(row), *tags]))
        gap = " " * (width - width_of([*mark, *title, *age]))
        return [[*mark, *title, ("", gap), *age], *paragraph(where, width, DIM, 4)]

    def _all(self) -> tuple[Row, ...]:
        return self.rows.waiting + self.rows.updates + self.rows.unfinished

    def _cursor(self) -> int:
        return next((at for at, row in enumerate(self._all()) if _route(row) == self._cursor_at), 0)


def _can_dismiss(row: Row) -> bool:
    if row.kind in ("question", "review"):
        return row.status != "open"
    return not (row.kind == "permission" and row.is_awaited)


def pick_unfinished(url: str, row: Row, stop: Callable[[], object]) -> None:
    """Run the picker on an interview that has ended. That doesn't make it wait again."""
    finished = threading.Event()

    def watch() -> None:
        while not (finished.wait(POLL) or stop()):
            pass
        finished.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        session.run(url, Browser(bool, None), finished, can_leave=True, unfinished=row)
    finally:
        finished.set()


def pick_joined(url: str, row: Row, stop: Callable[[], object]) -> None:
    """The same for an interview of a joined machine, which may send anything."""
    try:
        pick_unfinished(url, row, stop)
    except InterviewError:
        raise
    except Exception as error:
        raise InterviewError(f"{row.machine} sent what can't be shown ({type(error).__name__}).") from None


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
    with closing(Feed(t, url)) as feed:
        screen, guard = ListScreen(t, feed), 0.0
        screen.update(feed.rows)
        while row := _choose(screen, feed, stop, guard, bell=bell):
            screen.message, guard = _answer(row, pick, t), REPEAT_GUARD
            screen.update(feed.rows)
    for text in filter(None, screen.drafts.values()):
        logs.log.warning(f"{t('inbox.draft')}:\n{text}")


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
    return (GOOD, t("inbox.submitted", title=row.title)) if is_submitted else None


def _choose(
    screen: ListScreen, feed: Feed, stop: Callable[[], object], guard: float, *, bell: bool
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
            now = (screen.rows, feed.is_away, feed.down, application.output.get_size(), time.time() // 20)
            if now != before:
                application.invalidate()
            before = now
            await asyncio.sleep(POLL)

    with closing(Device()) as device, device.exclusive(threading.Event()):
        if not stop():
            app.show(device, screen.lines, press, watch)
    return None if stop() else screen.chosen
