"""What stands above and below every screen: the title, the progress, the clock, messages and keys."""

import math
import time

from interview.terminal.client import Client
from interview.terminal.drawing.lines import (
    ACCENT,
    BAD,
    DIM,
    WARNING,
    Line,
    paragraph,
    shorten,
    spaced,
    width_of,
)
from interview.terminal.drawing.panes import Pane, stack
from interview.terminal.flow import Flow
from interview.terminal.screens.base import Hint

MAX_WIDTH = 120
COUNTDOWN_FROM = 60
MIN_BODY_ROWS = 10
"""In a terminal too short to leave the screen this many rows, the title and the lesser keys give way."""


def usable_width(width: int) -> int:
    """The columns to draw in. The last stays empty, since writing there makes some terminals wrap."""
    return min(width - 1, MAX_WIDTH)


def countdown(client: Client) -> int | None:
    """The seconds to zero, negative past it. Each key resets the clock, so None until it runs low."""
    remaining = client.remaining()
    if remaining is None or remaining > min(COUNTDOWN_FROM, (client.state.timeout or 0) / 2):
        return None
    return math.ceil(remaining)


def draw(
    flow: Flow, panes: list[Pane], hints: list[Hint], extras: list[Hint], width: int, height: int
) -> list[Line]:
    """The whole terminal."""
    width = usable_width(width)
    top = _header(flow, width)
    message = flow.message or (flow.at != flow.end and flow.objection(flow.here()))
    messages = paragraph(f"! {message}", width, BAD) if message else []
    messages += _banners(flow, width)
    if any(pane.is_too_wide(width) for pane in panes):
        extras = [("shift+←/→", "picker.scroll"), *extras]
    keys, lesser = _hints(flow, hints, width, ACCENT), _hints(flow, extras, width, DIM)
    if height - len(spaced([top, messages, keys + lesser])) <= MIN_BODY_ROWS:
        top, lesser = [], []
    room = height - len(spaced([top, messages, keys + lesser])) - 1
    return spaced([top, stack(panes, width, room, flow.t), messages, keys + lesser])


def _header(flow: Flow, width: int) -> list[Line]:
    """The title and the progress. Who is asking stands between them, or below if there is no room."""
    client, status = flow.client, _status(flow, width // 2)
    title: Line = [("bold", client.form.title or flow.t("page.title"))]
    round = flow.t("picker.round", count=client.state.round) if client.state.round else None
    source = " · ".join(filter(None, [client.state.asker, round]))
    room, below = width - width_of(status) - 3, []
    if source and width_of(both := [*title, (DIM, f" · {source}")]) < room:
        title = both
    elif source:
        below = shorten([(DIM, source)], width)
    [title] = shorten(title, room)
    return [[*title, (DIM, " " + "─" * (width - width_of(title) - width_of(status) - 1)), *status], *below]


def _status(flow: Flow, width: int) -> Line:
    t, counts = flow.t, flow.counts()
    if (seconds := countdown(flow.client)) and seconds > 0:
        return [(WARNING, " " + t("picker.seconds", count=seconds))]
    if counts.total() < 2:
        return []
    parts = [t("script.unanswered", count=counts["open"])] if counts["open"] else []
    parts += [t("picker.defaults", count=counts["default"])] if counts["default"] else []
    line = [(DIM, " " + (" · ".join(parts) or t("script.all_answered")))]
    return [(DIM, f" {parts[0]}")] if parts and width_of(line) > width else line


def _banners(flow: Flow, width: int) -> list[Line]:
    client, t, lines = flow.client, flow.t, []
    if client.state.restored and client.draft == client.first_draft:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(client.state.restored))
        lines += paragraph(t("script.restored", time=when), width, WARNING)
    for id in client.state.damaged:
        name = client.answer(id).question.heading or t("page.comment")
        lines += paragraph(t("script.damaged", name=name), width, WARNING)
    if not client.online:
        lines += paragraph(t("picker.offline", id=client.id), width, WARNING)
    elif client.state.unsaved:
        lines += paragraph(t("picker.unsaved"), width, WARNING)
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
