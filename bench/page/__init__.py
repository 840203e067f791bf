"""Fills the marked blocks of the pages, and leaves the prose around them alone."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from .. import BENCH, ROOT, Error, rivals
from ..choices import Choices
from ..keys import Key, Results
from . import goals, headline, implementations, papers, peers, scaling
from . import markdown as md

_BLOCK = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


class Published(NamedTuple):
    setup: dict[str, str]
    skipped: dict[Key, str]
    choices: dict[str, Choices]  # by platform
    figures: Results


def needed() -> list[Key]:
    parts = goals, rivals, headline, scaling, papers
    return list(dict.fromkeys(key for part in parts for key in part.needed()))


def _setup(published: Published) -> str:
    reasons = sorted(set(published.skipped.values()))
    return md.paragraphs(
        md.table(["Taken with", ""], sorted(published.setup.items())),
        md.bullets(f"**Skipped:** {reason}" for reason in reasons),
    )


def _filled(path: Path, blocks: dict[str, str]) -> str:
    old = path.read_text(encoding="utf-8")
    if odd := blocks.keys() ^ {match[2] for match in _BLOCK.finditer(old)}:
        raise Error(f"{path.name} lacks, or should not have, the block '{odd.pop()}'")
    return _BLOCK.sub(lambda match: f"{match[1]}{blocks[match[2]]}\n\n{match[3]}", old)


def texts(published: Published) -> dict[Path, str]:
    results, skipped = published.figures, published.skipped
    pages = {
        ROOT / "README.md": {
            "speed": md.paragraphs(
                headline.ratios(results), headline.advice(results, with_figures=False)
            )
        },
        ROOT / "docs" / "performance.md": {
            "headline": headline.figures(results),
            "losses": md.paragraphs(headline.losses(results), headline.goals(results, skipped)),
            "advice": headline.advice(results),
            "provider": headline.provider(results),
            "error": headline.model_error(),
        },
        ROOT / "docs" / "papers.md": {"papers": papers.sections(results)},
        BENCH / "targets.md": {
            "targets": goals.tables(results, skipped),
            "limits": goals.limits(results),
            "unmodelled": goals.unmodelled(results),
        },
        BENCH / "results.md": {
            "setup": _setup(published),
            "peers": peers.tables(results),
            "implementations": implementations.table(published.choices),
            "unmeasured": implementations.unmeasured(published.choices),
            "tenfold": scaling.tenfold(results),
            "batches": scaling.batches(results),
            "intersections": scaling.intersections(results),
            "threads": scaling.threads(results),
        },
    }
    return {path: _filled(path, blocks) for path, blocks in pages.items()}


def write(published: Published) -> None:
    for path, text in texts(published).items():
        path.write_text(text, encoding="utf-8")
    if not find_spec("matplotlib"):
        raise Error("the charts need 'pip install matplotlib', then 'python3 -m bench --render'")
    from . import charts  # Slow to import, and nothing else needs matplotlib.

    charts.draw(published.figures, ROOT / "docs" / "charts")
