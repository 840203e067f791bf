"""The performance page's SVG charts."""

from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import NullLocator

from .. import rivals, units
from ..keys import Key, Results
from ..platforms import PLATFORMS
from . import headline
from . import markdown as md

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#999999"
_TICKS = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4)

rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "neoncurve", "font.size": 9})
rcParams.update({"axes.spines.top": False, "axes.spines.right": False})


def _beside_the_best(results: Results) -> Figure:
    """Binary curves are left out: their margin over OpenSSL would flatten the others."""
    works = [work for work in headline.WORK if work[0] != "ecdh"]
    figure = Figure((8.6, 7.4), layout="constrained")
    figure.suptitle("Our speed as a multiple of the best peer's", fontsize=12)
    found = [
        [(key, r) for p in headline.PROCESSORS if (r := rivals.best(key := Key(p, *w), results))]
        for w in works
    ]
    ratios = [1.0, *(rival.ratio for rows in found for _, rival in rows)]
    low, high = min(ratios) / 1.3, max(ratios) * 1.3
    grid = figure.add_gridspec(len(works), 1, height_ratios=[len(rows) + 0.4 for rows in found])
    for position, (work, rows) in enumerate(zip(works, found, strict=True)):
        axes = figure.add_subplot(grid[position], xscale="log")
        axes.set_title(md.work(Key("", *work)), loc="left", fontsize=10, fontweight="bold")
        for row, (key, rival) in enumerate(rows):
            colour = GREY if rival.is_level else ORANGE if rival.is_ahead else BLUE
            if rival.steady:
                reach = rival.ratio / (1 + rival.error), rival.ratio * (1 + rival.error)
                axes.plot(reach if key.is_modelled else [], [row] * 2 * key.is_modelled, c=colour)
                axes.plot(rival.ratio, row, "o", color=colour, markersize=5)
            axes.text(high * 1.02, row, md.name(rival), va="center", fontsize=8)
        axes.axvline(1, color="black", linewidth=0.8)
        axes.set_yticks(range(len(rows)), [md.processor(key) for key, _ in rows])
        axes.set_xticks(_TICKS, [f"{tick:g}\N{MULTIPLICATION SIGN}" for tick in _TICKS])
        axes.xaxis.set_minor_locator(NullLocator())
        axes.set(xlim=(low, high), ylim=(len(rows) - 0.3, -0.7))
        axes.tick_params(labelbottom=position == len(works) - 1)
        axes.grid(axis="x", color="#e8e8e8")
    meanings = {"We are faster": BLUE, "Too close to call": GREY, "We are slower": ORANGE}
    handles = [Line2D([], [], c=c, marker="o", ls="", label=text) for text, c in meanings.items()]
    handles.append(Line2D([], [], c="black", label="The model's error (x86-64 is measured)"))
    figure.legend(handles=handles, loc="outside lower center", ncols=4, frameon=False)
    return figure


def _without_aes(results: Results) -> Figure:
    figure = Figure((8.6, 3.9), layout="constrained")
    figure.suptitle("Encrypting 16 KiB without AES instructions", fontsize=12)
    panels = figure.subplots(len(headline.WITHOUT_AES), 1, sharex=True, squeeze=False)[:, 0]
    for axes, key in zip(panels, headline.WITHOUT_AES, strict=True):
        bars = [(rival.cost, md.name(rival), GREY) for rival in rivals.of(key, results)[:3]]
        for other, name, colour in (
            (key, "neoncurve", BLUE),
            (headline.chacha(key), "OpenSSL", GREEN),
        ):
            bars += [(units.cost(results[other]), name, colour)] if other in results else []
        error = PLATFORMS[key.platform].error
        for row, (cost, _, colour) in enumerate(sorted(bars)):
            length = units.scaled(cost, key, "cycles/byte")
            bar = axes.barh(row, length, color=colour, xerr=length * error)
            axes.bar_label(bar, [units.show(length)], padding=4)
        axes.set_yticks(range(len(bars)), [name for _, name, _ in sorted(bars)])
        axes.invert_yaxis()
        axes.margins(x=0.08)
        axes.set_title(md.processor(key), loc="left", fontsize=10, fontweight="bold")
    panels[-1].set_xlabel("Modelled cycles a byte, with the model's error; less is better")
    meanings = {"ChaCha20-Poly1305": GREEN, "Our AES-128-GCM": BLUE, "Others' AES-128-GCM": GREY}
    handles = [Patch(color=colour, label=text) for text, colour in meanings.items()]
    figure.legend(handles=handles, loc="outside lower center", ncols=3, frameon=False)
    return figure


def draw(results: Results, directory: Path, suffix: str = "svg") -> None:
    directory.mkdir(exist_ok=True)
    for name, chart in ("peers", _beside_the_best), ("without-aes", _without_aes):
        path = directory / f"{name}.{suffix}"
        chart(results).savefig(path, metadata={"Date": None, "Creator": None})
