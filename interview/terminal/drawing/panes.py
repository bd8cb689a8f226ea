"""Parts of the screen that scroll by themselves, so that a question and its options are both in view."""

from interview.languages import Translator
from interview.terminal.drawing.lines import DIM, Line, crop, shorten, spaced, width_of
from interview.terminal.drawing.tables import share

SIDEWAYS_STEP = 16


class Pane:
    """Lines, of which as many show as there is room for."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.focus: range | None = None
        self.top = 0
        self.left = 0
        self._measured: tuple[list[Line], int] = (self.lines, 0)
        self._height = 0
        self._followed: tuple[range | None, int] | None = None

    def show(self, lines: list[Line], focus: range | None = None) -> "Pane":
        """Set its lines. Those in `focus` are brought into view whenever they move."""
        self.lines, self.focus = lines, focus
        return self

    def scroll(self, direction: int) -> bool:
        """Move by a page, and say whether that was possible. One with a focus stays within it."""
        reach = self.focus or range(len(self.lines))
        hidden = reach.stop - self.top - self._height if direction > 0 else self.top - reach.start
        self.top += direction * max(0, min(hidden, max(1, self._height - 1)))
        return hidden > 0

    def scroll_sideways(self, direction: int) -> None:
        """Move the lines that are too wide."""
        self.left += direction * SIDEWAYS_STEP

    def is_too_wide(self, width: int) -> bool:
        """Whether it has lines that must not wrap, such as those of a box drawing, and don't fit."""
        if self._measured[0] is not self.lines:
            self._measured = (self.lines, max(map(width_of, self.lines), default=0))
        return self._measured[1] > width

    def is_too_tall(self) -> bool:
        """Whether some lines were out of view when it was last drawn."""
        return 0 < self._height < len(self.lines)

    def shows_end(self) -> bool:
        """Whether its last line was in view when it was last drawn."""
        return self.top + self._height >= len(self.lines)

    def view(self, height: int, width: int, t: Translator) -> list[Line]:
        """The lines in view. If some aren't, the last line says how many."""
        has_mark = len(self.lines) > height > 1
        self._height = height = height - has_mark
        if self.focus and self._followed != (self.focus, height):
            self.top = min(max(self.top, self.focus.stop - height), self.focus.start)
        self._followed = (self.focus, height)
        self.top = max(0, min(self.top, len(self.lines) - height))
        lines = self._cropped(self.lines[self.top : self.top + height], width)
        if has_mark:
            counts = {"↑": self.top, "↓": len(self.lines) - self.top - height}
            parts = [f"{arrow} {t('picker.more', count=count)}" for arrow, count in counts.items() if count]
            lines += shorten(
                [(DIM, "  " + " · ".join([*parts, *([] if self.focus else ["pgup/pgdn"])]))], width
            )
        return lines

    def _cropped(self, lines: list[Line], width: int) -> list[Line]:
        excess = max(map(width_of, lines), default=0) - width
        self.left = max(0, min(self.left, excess))
        edge = [(DIM, "›")] if self.left < excess else []
        return [
            crop(line, self.left, width - len(edge)) + edge if width_of(line) > width else line
            for line in lines
        ]


def stack(panes: list[Pane], width: int, height: int, t: Translator) -> list[Line]:
    """The panes one below the other, sharing the height. In a very short terminal the gaps go first."""
    panes = [pane for pane in panes if pane.lines]
    gaps = len(panes) - 1 if height >= 2 * len(panes) - 1 else 0
    heights = share([len(pane.lines) for pane in panes], height - gaps)
    views = [pane.view(size, width, t) for pane, size in zip(panes, heights, strict=True) if size]
    return spaced(views) if gaps else [line for view in views for line in view]
