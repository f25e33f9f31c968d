"""Charts as inline SVG. A chart's accessible name lists its values, so an agent without screenshots can read it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from markupsafe import Markup, escape

COLORS = ("#3b6fe0", "#e8833a", "#2f9e6e", "#c9477e", "#8158d0", "#d9b012", "#2aa7c4", "#7d8794")
_LEFT, _TOP, _BOTTOM, _LEGEND = 62, 10, 24, 20
_MOST_NAMED = 40  # values in the accessible name
Series = Mapping[str, Sequence[float]]


def _plain(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def _text(x: float, y: float, words: str, anchor: str = "middle", room: int = 24) -> str:
    shown = words if len(words) <= room else f"{words[: room - 1]}…"
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(shown)}</text>'


def _key(x: float, y: float, number: int, words: str, room: int) -> str:
    swatch = (
        f'<rect x="{x:.1f}" y="{y - 9}" width="10" height="10" rx="2" fill="{COLORS[number % len(COLORS)]}"/>'
    )
    return swatch + _text(x + 14, y, words, "start", room)


def _ticks(values: Sequence[float]) -> list[float]:
    """Return round values for an axis that takes in 0 and all of `values`."""
    low, high = min([0, *values]), max([0, *values])
    whole = all(float(value).is_integer() for value in values)
    least = max((high - low) / 4, 1 if whole else 0.01)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= least)
    first = math.floor(low / step)
    return [step * number for number in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _pie(
    labels: Sequence[str], values: Sequence[float], width: int, height: int, show: Callable[[float], str]
) -> Iterator[str]:
    slices = [(label, value) for label, value in zip(labels, values, strict=False) if value > 0]
    total, start = sum(value for _, value in slices), 0.0
    radius = min(height / 2, width / 4) - 8

    def rim(share: float) -> str:
        angle = 2 * math.pi * share
        return f"{radius * math.sin(angle):.1f} {-radius * math.cos(angle):.1f}"

    for number, (label, value) in enumerate(slices):
        end = start + value / total
        # Two arcs, because one cannot close a full circle.
        arcs = "".join(f"A{radius:.1f} {radius:.1f} 0 0 1 {rim(share)}" for share in ((start + end) / 2, end))
        place = f'transform="translate({radius + 8:.1f} {height / 2})"'
        yield f'<path {place} d="M0 0L{rim(start)}{arcs}z" fill="{COLORS[number % len(COLORS)]}"/>'
        start = end
        if (y := 20 + 18 * number) < height:
            yield _key(2 * radius + 28, y, number, f"{label[:24]}: {show(value)}", 44)


def _marks(
    kind: str, points: list[tuple[float, float]], color: str, zero: float, bar: float
) -> Iterator[str]:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    if kind == "area" and points:
        corners = f"{points[-1][0]:.1f},{zero:.1f} {points[0][0]:.1f},{zero:.1f}"
        yield f'<polygon points="{path} {corners}" fill="{color}" opacity=".2"/>'
    if kind in ("line", "area"):
        yield f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="2"/>'
    for x, y in points:
        if kind == "bar":
            box = f'x="{x:.1f}" y="{min(y, zero):.1f}" width="{bar:.1f}" height="{abs(zero - y):.1f}"'
            yield f'<rect {box} fill="{color}"/>'
        elif kind == "scatter" or len(points) <= 16:
            yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{color}"/>'


def _plot(
    kind: str, labels: Sequence[str], series: Series, width: int, height: int, show: Callable[[float], str]
) -> Iterator[str]:
    ticks = _ticks([value for values in series.values() for value in values])
    top, bottom = _TOP + (_LEGEND if len(series) > 1 else 0), height - _BOTTOM
    slot = (width - _LEFT - 8) / max(1, len(labels))

    def y_of(value: float) -> float:
        return bottom - (bottom - top) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    for tick in ticks if any(any(values) for values in series.values()) else ticks[:1]:
        yield f'<path d="M{_LEFT} {y_of(tick):.1f}H{width - 8}" stroke="var(--line)"/>'
        yield _text(_LEFT - 6, y_of(tick) + 4, show(tick), "end", 10)
    every = math.ceil((36 if kind == "bar" else 52) / slot)
    for index in range(0, len(labels), every):
        yield _text(_LEFT + slot * (index + 0.5), height - 7, labels[index], room=int(slot * every / 6))
    bar = 0.7 * slot / max(1, len(series))
    for number, (name, values) in enumerate(series.items()):
        offset = 0.15 * slot + number * bar if kind == "bar" else slot / 2
        points = [(_LEFT + slot * n + offset, y_of(value)) for n, value in enumerate(values[: len(labels)])]
        yield from _marks(kind, points, COLORS[number % len(COLORS)], y_of(0), bar)
        if len(series) > 1:
            yield _key(_LEFT + 120 * number, 14, number, name, 17)


def chart(
    kind: str,
    title: str,
    labels: Sequence[str],
    series: Series,
    *,
    width: int = 480,
    height: int = 220,
    show: Callable[[float], str] = _plain,
) -> Markup:
    """Draw a `bar`, `line`, `area`, `scatter` or `pie` chart. `series` has one value for each label, by its name.

    A pie shows the first series. `show` writes a value as text.
    """
    width, height = max(width, 200), max(height, 100)
    if kind == "pie":
        body = _pie(labels, next(iter(series.values()), ()), width, height, show)
    else:
        body = _plot(kind, labels, series, width, height, show)
    named = [
        f"{f'{name}, ' if len(series) > 1 else ''}{label[:40]}: {show(value)}"
        for name, values in series.items()
        for label, value in zip(labels, values, strict=False)
    ]
    name = f"{title}. {'; '.join(named[:_MOST_NAMED])}{'; …' if len(named) > _MOST_NAMED else ''}"
    start = Markup('<svg class="chart-svg" role="img" aria-label="{}" width="{}" viewBox="0 0 {} {}">')
    return start.format(name, width, width, height) + Markup(
        f'<g aria-hidden="true">{"".join(body)}</g></svg>'
    )
