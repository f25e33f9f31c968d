"""The benchmark's samples as a table and a chart."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

Samples = Mapping[str, Sequence[float]]
# What is compared, the kit's samples, the rival's, and how many times faster the kit aims to be.
RATIOS = (
    ("step with screenshot and DOM", "kit step", "BrowserGym step", 12),
    ("step with screenshot and DOM", "kit step", "BrowserGym step, delay off", 6),
    ("step with the DOM alone", "kit step, DOM alone", "BrowserGym step", 20),
    ("step with screenshot alone", "kit step, screenshot alone", "floor step", 1 / 1.5),
    ("reset, back to back", "kit reset", "BrowserGym reset", 7),
    ("step on a plain page", "kit step, plain page", "BrowserGym step, plain page", 15),
    ("reset of a plain page", "kit reset, plain page", "BrowserGym reset, plain page", 7),
    ("reset_group of 8", "kit reset_group", "kit reset", 1 / 3),
    ("reference episode, screenshots alone", "kit episode, screenshots alone", "upstream episode", 7),
    ("the same in groups of 8", "kit episode, in groups", "upstream episode", 9),
    ("reference episode, with the DOM too", "kit episode", "upstream episode", 7),
)


def spread(seconds: Sequence[float]) -> str:
    high = sorted(seconds)[min(len(seconds) - 1, int(len(seconds) * 0.95))]
    return f"{statistics.median(seconds) * 1000:,.0f} ({high * 1000:,.0f})"


def _times(speed: float) -> str:
    return f"{speed:.3g}x faster" if speed >= 1 else f"{1 / speed:.3g}x its time"


def table(samples: Samples) -> str:
    lines = ["| Work | Kit, ms | Against | Its ms | Ratio | Aim |", "|---|---|---|---|---|---|"]
    for work, ours, theirs, aim in RATIOS:
        if samples.get(ours) and samples.get(theirs):
            speed = statistics.median(samples[theirs]) / statistics.median(samples[ours])
            verdict = f"{_times(aim)}: {'met' if speed >= aim else 'missed'}"
            cells = work, spread(samples[ours]), theirs, spread(samples[theirs]), _times(speed), verdict
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def profile(profiles: Mapping[str, Counter[str]], rounds: int) -> str:
    lines = [
        "| CPU per episode, ms | Screenshots alone | With the DOM too | In groups |",
        "|---|---|---|---|",
    ]
    columns = [profiles[label] for label in (", screenshots alone", "", ", in groups")]
    rows = [(part, [column[part] for column in columns]) for part, _ in columns[0].most_common()]
    for part, sums in (*rows, ("all", [column.total() for column in columns])):
        lines.append(f"| {part} | {' | '.join(f'{seconds / rounds * 1000:,.0f}' for seconds in sums)} |")
    return "\n".join(lines)


def chart(samples: Samples, path: Path) -> None:
    from matplotlib.figure import Figure

    panels = {
        "Step": {
            "BrowserGym": "BrowserGym step",
            "BrowserGym, delay off": "BrowserGym step, delay off",
            "this kit": "kit step",
            "this kit, screenshot alone": "kit step, screenshot alone",
            "bare click and capture": "floor step",
        },
        "Reset": {"BrowserGym": "BrowserGym reset", "this kit": "kit reset"},
        "Episode, graded, on all cores": {
            "the upstream way": "upstream episode",
            "this kit": "kit episode",
            "this kit, screenshots alone": "kit episode, screenshots alone",
        },
    }
    figure = Figure(figsize=(7.5, 4.4), layout="constrained")
    all_axes = figure.subplots(len(panels), height_ratios=[len(bars) for bars in panels.values()])
    for axes, (title, bars) in zip(all_axes, panels.items(), strict=True):
        medians = [statistics.median(samples[name]) * 1000 for name in bars.values()]
        drawn = axes.barh(
            list(bars), medians, color=["#2563eb" if "kit" in name else "#9aa5b4" for name in bars]
        )
        axes.bar_label(drawn, fmt="{:,.0f} ms", padding=4)
        axes.set_title(f"{title} (median; shorter is faster)", loc="left", fontsize=10, fontweight="bold")
        axes.set(xticks=[], xlim=(0, max(medians) * 1.18))
        axes.invert_yaxis()
        axes.spines[["top", "right", "bottom"]].set_visible(False)
        axes.tick_params(length=0)
    figure.savefig(path, dpi=110, metadata={"Software": None})
