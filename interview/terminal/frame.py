"""What stands above and below every screen: the title, the progress, the clock, messages and keys."""

import math
import time

from interview.model.draft import has_work
from interview.runtime.clock import Clock
from interview.terminal.drawing.lines import (
    ACCENT,
    BAD,
    DIM,
    WARNING,
    Line,
    apart,
    paragraph,
    shorten,
    width_of,
)
from interview.terminal.drawing.panes import Pane, stack
from interview.terminal.flow import Flow
from interview.terminal.screens.base import Hint, Screen

WIDEST = 120
COUNTDOWN_FROM = 60
LEAST_ROOM = 10
"""In a terminal too short to leave the screen this many rows, the title and the lesser keys give way."""


def usable(width: int) -> int:
    """The columns to draw in. The last stays empty, since writing there makes some terminals wrap."""
    return min(width - 1, WIDEST)


def countdown(clock: Clock) -> int | None:
    """The seconds to zero, negative past it. Each key resets the clock, so None until it runs low."""
    remaining = clock.remaining()
    if remaining is None or remaining > min(COUNTDOWN_FROM, (clock.timeout or 0) / 2):
        return None
    return math.ceil(remaining)


def draw(screen: Screen, panes: list[Pane], extras: list[Hint], width: int, height: int) -> list[Line]:
    """The whole terminal."""
    flow, width = screen.flow, usable(width)
    top = _header(flow, width)
    messages = paragraph(f"! {flow.message}", width, BAD) if flow.message else []
    messages += _banners(flow, width)
    keys, lesser = _hints(flow, screen.hints(), width, ACCENT), _hints(flow, extras, width, DIM)
    if height - len(apart([top, messages, keys + lesser])) <= LEAST_ROOM:
        top, lesser = [], []
    room = height - len(apart([top, messages, keys + lesser])) - 1
    return apart([top, stack(panes, width, room, flow.t), messages, keys + lesser])


def _header(flow: Flow, width: int) -> list[Line]:
    state: Line = []
    if (seconds := countdown(flow.interview.clock)) and seconds > 0:
        state = [(WARNING, " " + flow.t("picker.seconds", count=seconds))]
    elif len(flow.asked()) > 1:
        count = len(flow.unanswered())
        state = [(DIM, " " + flow.t("script.unanswered" if count else "script.all_answered", count=count))]
    title = flow.interview.form.title or flow.t("page.title")
    [name] = shorten([("bold", title)], width - width_of(state) - 3)
    return [[*name, (DIM, " " + "─" * (width - width_of(name) - width_of(state) - 1)), *state]]


def _banners(flow: Flow, width: int) -> list[Line]:
    interview, t, lines = flow.interview, flow.t, []
    offer = interview.offer
    if offer and not has_work(interview.draft.items()):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(offer.time))
        lines += paragraph(t("script.offer", time=when), width, WARNING)
        lines += _hints(flow, [("ctrl+r", "script.restore")], width, ACCENT)
    if interview.behind:
        lines += paragraph(t("picker.behind"), width, WARNING)
    return lines


def _hints(flow: Flow, hints: list[Hint], width: int, style: str) -> list[Line]:
    """Keys with their meanings, on as many lines as it takes to keep each pair together."""
    lines: list[Line] = []
    for key, meaning in hints:
        pair = [(style, key), (DIM, f" {flow.t(meaning)}")]
        if lines and width_of(lines[-1]) + 3 + width_of(pair) <= width:
            lines[-1] += [(DIM, " · "), *pair]
        else:
            lines.append([("", "  "), *pair])
    return lines
