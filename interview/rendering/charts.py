"""A chart as SVG, for a snapshot, which has no script to run Chart.js. Its table has the exact values."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from markupsafe import Markup

MAX_POINTS = 5000
"""A chart with more is only its table."""

# As in `media/blocks.js`.
_PALETTE = ("#6f8ff0", "#e69a2e", "#35b394", "#c07fe0", "#ea706b", "#98a1b3", "#b5bd3c", "#4cbde3")
_ROUND = ("pie", "doughnut")
_WIDTH, _HEIGHT, _MARGIN, _BAR, _CHARACTER = 560, 220, 12, 22, 7

Point = tuple[float, float]


class _Series(NamedTuple):
    kind: str
    name: str
    points: list[Point]
    """A point's first number is its label's index, unless it has an `x` of its own."""


def chart_picture(chart: dict[str, Any]) -> Markup:
    """Bars, lines, points or slices, with a legend. Empty if it can't be drawn truly."""
    try:
        labels = [str(label) for label in chart["data"].get("labels") or ()]
        series = [_series(each, chart["type"]) for each in chart["data"]["datasets"]]
        options = chart.get("options") or {}
        scales = (options.get("scales") or {}).values()
        is_plain = not any(scale.get("type") in ("logarithmic", "time") for scale in scales)
        kinds = {each.kind for each in series}
        if not (is_plain and 0 < sum(len(each.points) for each in series) <= MAX_POINTS):
            return Markup()
        if chart["type"] in _ROUND and len(series) == 1:
            return _figure(_slices(series[0], chart["type"] == "doughnut"), _HEIGHT, _HEIGHT, labels)
        has_two_scales = len({each.get("yAxisID") for each in chart["data"]["datasets"]}) > 1
        if has_two_scales or not kinds <= {"bar", "line", "scatter"}:
            return Markup()
        plot = _Plot(series, labels, options.get("indexAxis") == "y", any(x.get("stacked") for x in scales))
        return _figure(plot.shapes(), _WIDTH, plot.height, [each.name for each in series])
    except (AttributeError, KeyError, TypeError, ValueError, ArithmeticError):  # It is the author's JSON.
        return Markup()


def _series(data_set: dict[str, Any], kind: str) -> _Series:
    pairs = ((x["x"], x["y"]) if isinstance(x, dict) else (at, x) for at, x in enumerate(data_set["data"]))
    points = [(float(x), float(y)) for x, y in pairs if y is not None]
    return _Series(data_set.get("type", kind), str(data_set.get("label") or ""), points)


def _colour(index: int) -> str:
    return _PALETTE[index] if index < len(_PALETTE) else f"hsl({index * 137.508 % 360:.0f}, 55%, 58%)"


def _figure(shapes: Iterator[str], width: float, height: float, names: Sequence[str]) -> Markup:
    key = Markup('<li style="--colour: {}" dir="auto">{}</li>')
    legend = Markup().join(key.format(_colour(at), name) for at, name in enumerate(names) if name)
    size = f'viewBox="0 0 {width} {height}" style="max-width: {width}px; min-width: {width * 0.8:.0f}px"'
    picture = f'<svg {size} aria-hidden="true">{"".join(shapes)}</svg>'
    return Markup(f'<div class="chart" tabindex="0">{picture}</div>') + (
        legend and Markup('<ul class="chart-legend">{}</ul>').format(legend)
    )


def _slices(series: _Series, has_hole: bool) -> Iterator[str]:
    """Each is a dash of a circle's outline."""
    thickness = _HEIGHT / (4 if has_hole else 2)
    middle, sizes = _HEIGHT / 2, [abs(value) for _, value in series.points]
    circle = (
        f'cx="{middle}" cy="{middle}" r="{middle - thickness / 2}" transform="rotate(-90 {middle} {middle})"'
    )
    total = sum(sizes)
    for (index, _), size, end in zip(series.points, sizes, accumulate(sizes), strict=True):
        dashes = f"0 {100 * (end - size) / total:.2f} {100 * size / total:.2f} 100"
        yield (
            f'<circle {circle} fill="none" stroke="{_colour(int(index))}" stroke-width="{thickness}" '
            f'pathLength="100" stroke-dasharray="{dashes}"/>'
        )


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers that span the values."""
    low, high = min(values), max(values)
    rough = (high - low or abs(high) or 1) / 5
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    first = math.floor(low / step)
    return [at * step for at in range(first, max(math.ceil(high / step), first + 1) + 1)]


class _Plot:
    """Two axes. A position is `along` the labels and `up` the values, whichever way those run."""

    def __init__(self, series: list[_Series], labels: list[str], sideways: bool, stacked: bool) -> None:
        self.series, self.sideways, self.stacked = series, sideways, stacked
        self.spans = list(self._spans())
        self.ups = _ticks([edge for spans in self.spans for _, *edges in spans for edge in edges])
        alongs = [along for each in series for along, _ in each.points]
        if labels:
            self.names: list[tuple[float, str]] = list(
                enumerate(label[:24] + "…" * (len(label) > 24) for label in labels)
            )
            self.ends = (-0.5, max(len(labels) - 1, *alongs) + 0.5)
        else:
            ticks = _ticks(alongs)
            half = 0.5 * any(each.kind == "bar" for each in series)
            self.names = [(tick, f"{tick:,.10g}") for tick in ticks]
            self.ends = (ticks[0] - half, ticks[-1] + half)
        beside = [name for _, name in self.names] if sideways else [f"{up:,.10g}" for up in self.ups]
        self.left = _MARGIN + _CHARACTER * max(map(len, beside))
        self.right = _WIDTH - 2 * _MARGIN
        self.bottom = max(_HEIGHT / 2, _BAR * len(self.names)) if sideways else _HEIGHT
        self.longest = _CHARACTER * max(len(name) for _, name in self.names)
        self.slanted = not sideways and self.longest * len(self.names) > self.right - self.left
        self.height = self.bottom + 2 * _MARGIN + (0.7 * self.longest if self.slanted else 0)

    def _spans(self) -> Iterator[list[tuple[float, float, float]]]:
        """For each series, its points' places, bases and tips."""
        heights: dict[tuple[str, float, bool], float] = {}
        for each in self.series:
            spans = []
            for along, value in each.points:
                base = heights.get(pile := (each.kind, along, value < 0), 0) if self.stacked else 0
                if self.stacked:
                    heights[pile] = base + value
                spans.append((along, base if each.kind == "bar" else base + value, base + value))
            yield spans

    def _at(self, along: float, up: float) -> Point:
        across = (along - self.ends[0]) / (self.ends[1] - self.ends[0])
        rise = (up - self.ups[0]) / (self.ups[-1] - self.ups[0])
        x, y = (rise, across) if self.sideways else (across, 1 - rise)
        return round(self.left + x * (self.right - self.left), 1), round(
            _MARGIN + y * (self.bottom - _MARGIN), 1
        )

    def _path(self, *points: Point) -> str:
        return " ".join("{},{}".format(*self._at(*point)) for point in points)

    def _label(self, text: str, x: float, y: float, *, is_beside: bool) -> str:
        if is_beside:
            place = f'x="{self.left - 6}" y="{y + 4}" text-anchor="end"'
        elif self.slanted:
            place = f'transform="translate({x} {self.bottom + 12}) rotate(-40)" text-anchor="end"'
        else:
            place = f'x="{x}" y="{self.bottom + 16}" text-anchor="middle"'
        return f"<text {place}>{Markup.escape(text)}</text>"

    def shapes(self) -> Iterator[str]:
        for up in self.ups:
            yield f'<polyline class="rule" points="{self._path((self.ends[0], up), (self.ends[1], up))}"/>'
            yield self._label(f"{up:,.10g}", *self._at(0, up), is_beside=not self.sideways)
        for along, name in self.names[:: 1 if self.sideways else math.ceil(len(self.names) / 25)]:
            yield self._label(name, *self._at(along, 0), is_beside=self.sideways)
        bars = [at for at, each in enumerate(self.series) if each.kind == "bar"]
        width = 0.8 / (1 if self.stacked else len(bars) or 1)
        for at, (each, spans) in enumerate(zip(self.series, self.spans, strict=True)):
            yield f'<g color="{_colour(at)}" fill="currentColor">'
            for along, base, tip in spans:
                if each.kind == "bar":
                    start = along - 0.4 + (0 if self.stacked else width * bars.index(at))
                    corners = (start, base), (start, tip), (start + width, tip), (start + width, base)
                    yield f'<polygon points="{self._path(*corners)}"/>'
                else:
                    yield '<circle cx="{}" cy="{}" r="3"/>'.format(*self._at(along, tip))
            if each.kind == "line":
                yield f'<polyline points="{self._path(*((along, tip) for along, _, tip in spans))}"/>'
            yield "</g>"
