"""The page's SVG charts."""

from pathlib import Path

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, PercentFormatter

from .. import targets
from ..keys import Key, Results
from ..peers import TITLES
from . import rivals

# Okabe and Ito's colours, which colour-blind readers can tell apart; shapes differ as well.
MET, MISSED = "#0072b2", "#d55e00"
STYLES = [("#0072b2", "o"), ("#009e73", "s"), ("#e69f00", "^"), ("#cc79a7", "D")]
WIDTH, ROW_HEIGHT, MARGIN = 8.0, 0.17, 0.55  # inches

rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "neoncurve", "font.size": 8.5})


def _panels(title: str, keys: list[Key]) -> tuple[Figure, list[tuple[Axes, list[Key]]]]:
    """One panel of rows for the measured keys, and one for the modelled."""
    groups = {
        "Measured on x86-64": [key for key in keys if not key.is_modelled],
        "Modelled on ARM": [key for key in keys if key.is_modelled],
    }
    groups = {name: group for name, group in groups.items() if group}
    heights = [len(group) for group in groups.values()]
    size = WIDTH, MARGIN * (1 + len(groups)) + ROW_HEIGHT * sum(heights)
    figure = Figure(size, layout="constrained")
    grid = figure.add_gridspec(len(groups), 1, height_ratios=heights)
    figure.suptitle(title, fontsize=11)
    panels = []
    for position, (name, group) in enumerate(groups.items()):
        axes = figure.add_subplot(grid[position])
        labels = [" ".join(key[not key.is_modelled : 3]).removesuffix(" -") for key in group]
        axes.set_yticks(range(len(group)), labels)
        axes.set_ylim(len(group) - 0.4, -0.6)
        axes.set_title(name, fontsize=9.5)
        axes.axvline(1, color="black", linewidth=0.8)
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        panels.append((axes, group))
    return figure, panels


def _targets(results: Results) -> Figure:
    speeds = {target.key: target.speed(results) for target in targets.load()}
    figure, panels = _panels("Our speed as a share of each target (orange: missed)", list(speeds))
    for axes, keys in panels:
        for row, key in enumerate(keys):
            if (speed := speeds[key]) is not None:
                bar = axes.barh(row, speed - 1, left=1, color=MET if speed >= 1 else MISSED)
                axes.bar_label(bar, [f"{int(100 * speed)}%"], padding=2, fontsize=7.5)
        axes.use_sticky_edges = False
        axes.margins(x=0.15)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def _comparison(comparison: rivals.Comparison, results: Results) -> Figure:
    keys = [key for key in rivals.in_order(comparison) if comparison.rows[key]]
    ratios = {key: comparison.ratios(key, results) for key in keys}
    title = f"{comparison.title}: our speed as a multiple of each peer's (shaded: we are slower)"
    figure, panels = _panels(title, keys)
    handles = {}
    for axes, group in panels:
        everything = [1.0, *(ratio for key in group for ratio in ratios[key].values())]
        low, high = min(everything) / 1.3, max(everything) * 1.3
        for peer, (colour, marker) in zip(comparison.peers(), STYLES, strict=False):
            rows = [row for row, key in enumerate(group) if peer in ratios[key]]
            points = [ratios[group[row]][peer] for row in rows]
            handles[TITLES[peer]] = axes.scatter(points, rows, 22, colour, marker=marker, zorder=3)
        axes.set_xscale("log")
        axes.set_xlim(low, high)
        axes.axvspan(low, 1, color=MISSED, alpha=0.12, linewidth=0)
        steps = (1, 1.5, 2, 3, 5, 7) if high / low < 12 else (1, 2, 5)
        axes.xaxis.set_major_locator(LogLocator(subs=steps))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda ratio, _: f"{ratio:g}x"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.grid(color="#e4e4e4", linewidth=0.6)
    figure.legend(handles.values(), handles, loc="outside lower center", ncols=4, frameon=False)
    return figure


def draw(results: Results, directory: Path, suffix: str = "svg") -> None:
    figures = {name: _comparison(c, results) for name, c in rivals.COMPARISONS.items()}
    directory.mkdir(exist_ok=True)
    for name, figure in {"targets": _targets(results), **figures}.items():
        figure.savefig(directory / f"{name}.{suffix}", metadata={"Date": None, "Creator": None})
