"""Fills the marked blocks of docs/performance.md, and leaves the prose around them alone."""

import re
from importlib.util import find_spec
from typing import NamedTuple

from .. import ROOT, Error
from ..keys import Key, Results
from . import goals, papers, rivals, scaling
from . import markdown as md

PATH = ROOT / "docs" / "performance.md"
_BLOCK = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


class Published(NamedTuple):
    setup: dict[str, str]
    skipped: dict[Key, str]
    figures: Results


def needed() -> list[Key]:
    keys = [*goals.needed(), *rivals.needed(), *scaling.needed(), *papers.needed()]
    return list(dict.fromkeys(keys))


def _setup(published: Published) -> str:
    reasons = sorted(set(published.skipped.values()))
    return md.paragraphs(
        md.table(["Taken with", ""], sorted(published.setup.items())),
        md.bullets(f"**Skipped:** {reason}" for reason in reasons),
    )


def text(published: Published) -> str:
    results = published.figures
    blocks = {
        "summary": md.paragraphs(goals.summary(results), rivals.losses(results)),
        "setup": _setup(published),
        "targets": goals.tables(results),
        "unmodelled": goals.unmodelled(results),
        "limits": goals.limits(results),
        **{name: rivals.table(name, results) for name in rivals.COMPARISONS},
        "provider": rivals.provider(results),
        "tenfold": scaling.tenfold(results),
        "batches": scaling.batches(results),
        "threads": scaling.threads(results),
        "papers": papers.sections(results),
    }
    old = PATH.read_text()
    if odd := blocks.keys() ^ {match[2] for match in _BLOCK.finditer(old)}:
        raise Error(f"{PATH.name} lacks, or should not have, the block '{odd.pop()}'")
    return _BLOCK.sub(lambda match: f"{match[1]}\n{blocks[match[2]]}\n\n{match[3]}", old)


def write(published: Published) -> None:
    PATH.write_text(text(published))
    if not find_spec("matplotlib"):
        raise Error("the charts need 'pip install matplotlib', then 'python3 -m bench --render'")
    from . import charts  # Slow to import, and nothing else needs matplotlib.

    charts.draw(published.figures, PATH.parent / "charts")
