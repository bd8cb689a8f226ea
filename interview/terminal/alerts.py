"""An alert in the terminal's inbox: what it shows, and its answer."""

import time
from collections.abc import Callable
from pathlib import PurePath

from interview.languages import Translator
from interview.model.alerts import Block, Decision, Detail, mark_hidden
from interview.server.protocol import Row
from interview.terminal import keys
from interview.terminal.drawing.lines import ACCENT, BAD, DIM, GOOD, Line, paragraph, spaced, wrap
from interview.terminal.drawing.markdown import prose
from interview.terminal.drawing.panes import Pane, stack
from interview.terminal.field import Field
from interview.terminal.layout import usable_width

STRAY_GUARD = 1.0
"""For so long after a letter that means nothing here, the person is taken to be typing something else."""

_DIFF_STYLES = {"+": GOOD, "-": BAD, "@": DIM}


class LetterGuard:
    """What can't be undone takes a letter and then Enter, and no letter that stands amid other typing."""

    def __init__(self) -> None:
        self.armed: str | None = None
        """The letter for which the next key, if it is Enter, acts."""
        self._until = 0.0

    @property
    def is_on(self) -> bool:
        """Whether the person seems to be typing something else."""
        return time.monotonic() < self._until

    def note_stray(self) -> None:
        """A letter came that means nothing here."""
        self._until = time.monotonic() + STRAY_GUARD

    def disarm(self) -> str | None:
        """The letter that the last key armed, if it did."""
        armed, self.armed = self.armed, None
        return armed


def origin_of(row: Row) -> list[str]:
    """Who asks, and where."""
    return [name for name in (row.asker, row.machine, PurePath(row.project).name, row.branch) if name]


def hint_lines(t: Translator, hints: list[tuple[str, str]], width: int) -> list[Line]:
    """Keys, each with the message that says what it does."""
    return wrap([run for key, name in hints for run in ((ACCENT, key), (DIM, f"\xa0{t(name)}  "))], width)


class AlertScreen:
    """`decide` sends a decision, and returns why it was refused, if it was."""

    def __init__(
        self, t: Translator, row: Row, detail: Detail, text: str, decide: Callable[[Decision], str | None]
    ) -> None:
        self.t, self.row, self.is_closed = t, row, False
        self.field = Field(t("inbox.reason" if row.kind == "permission" else "inbox.reply"), multiline=True)
        self.field.text = text
        self._detail, self._decide = detail, decide
        self._is_typing = bool(text) or (row.kind == "finished" and row.is_awaited)
        self._problem: str | None = None
        self._body, self._input = Pane(), Pane()
        self._rule: int | None = None
        self._width = 0
        self._has_seen_all = False
        self._guard = LetterGuard()

    def press(self, key: keys.Key) -> None:
        """Act on one key."""
        name, is_asked = key.name, self.row.kind == "permission" and self.row.is_awaited
        rules = [str(number) for number in range(1, len(self._detail.rules) + 1)]
        armed, self._problem = self._guard.disarm(), None
        if (armed or self._guard.is_on) and key.text and not self._is_typing:
            self._guard.note_stray()
        elif name in ("pageup", "pagedown") or (name in ("up", "down", " ") and not self._is_typing):
            self._body.scroll(-1 if name.endswith("up") else 1)
        elif name in ("escape", "c-c", "c-q") or (name == "q" and not self._is_typing):
            self.is_closed = True
        elif self._is_typing and name != "enter":
            self.field.press(key)
        elif self._is_typing and (self.row.kind == "permission" or self.field.text.strip()):
            self._send(Decision("deny" if self.row.kind == "permission" else "reply", self.field.text))
        elif is_asked and name in rules:  # Only a tick, since the same digit may have opened this.
            self._rule = None if self._rule == rules.index(name) else rules.index(name)
        elif is_asked and name == "enter" and armed == "a":
            self._send(Decision("allow", rule=self._rule))
        elif is_asked and name == "a" and not self._has_seen_all:
            self._problem = self.t("inbox.read_on")
        elif name == ("a" if is_asked else "e"):
            self._guard.armed = name
        elif is_asked and name == "d":
            self._is_typing = True
        elif name == "enter" and armed == "e" and not is_asked:
            self._send(Decision("dismiss"))
        elif key.text:
            self._guard.note_stray()

    def lines(self, width: int, height: int) -> list[Line]:
        """The whole terminal."""
        t, row, width = self.t, self.row, usable_width(width)
        if width != self._width:
            self._width = width
            self._body.show(spaced(_block_lines(block, width) for block in self._detail.blocks))
        top = wrap([("bold", t(f"inbox.kind_{row.kind}")), (DIM, f"  {' · '.join(origin_of(row))}")], width)
        self._input.show(*(self.field.lines(width) if self._is_typing else (self._offers(width), None)))
        bottom = wrap([(BAD, self._problem)], width) if self._problem else []
        if not row.is_awaited and self.field.text:
            bottom = wrap([(BAD, t("inbox.unsent"))], width)
        bottom += hint_lines(t, self._hints(), width)
        middle = stack([self._body, self._input], width, height - len(top) - len(bottom) - 2, t)
        self._has_seen_all |= self._body.shows_end()
        return spaced([top, middle, bottom])

    def _offers(self, width: int) -> list[Line]:
        t, row = self.t, self.row
        if not row.is_awaited:
            where = "inbox.answer_there" if row.kind == "permission" else "inbox.reply_there"
            return [] if row.kind == "message" else paragraph(t(where), width, DIM, 0)
        labels = (
            t(f"inbox.rule_{rule.grants}", subject=rule.subject, scope=t(f"inbox.scope_{rule.scope}"))
            for rule in self._detail.rules
        )
        numbered = (
            [(ACCENT, f"{at + 1} [{'x' if at == self._rule else ' '}] "), ("", label)]
            for at, label in enumerate(labels)
        )
        return [line for each in numbered for line in wrap(each, width)]

    def _hints(self) -> list[tuple[str, str]]:
        if self._is_typing:
            action = "inbox.key_deny" if self.row.kind == "permission" else "inbox.key_reply"
            hints = [("enter", action)] if self.row.is_awaited else []
        elif self.row.is_awaited and self._guard.armed:
            hints = [("enter", "inbox.key_allow")]
        elif self.row.is_awaited:
            hints = [("a\xa0enter", "inbox.key_allow"), ("d", "inbox.key_deny")]
        else:
            hints = [("e\xa0enter", "inbox.key_dismiss")]
        return [*hints, ("esc", "inbox.key_list")]

    def _send(self, decision: Decision) -> None:
        self._problem = self._decide(decision)
        if not self._problem:
            self.field.text, self.is_closed = "", True


def _block_lines(block: Block, width: int) -> list[Line]:
    lines = wrap([(DIM, mark_hidden(block.label))], width) if block.label else []
    if block.style == "markdown":
        return lines + prose(block.text, width)
    for text in mark_hidden(block.text).split("\n"):
        style = _DIFF_STYLES.get(text[:1], "") if block.style == "diff" else DIM * (block.style == "text")
        lines += wrap([(style, text)], width, exact=True)
    return lines
