"""Every comparison with another library, in full."""

from .. import rivals, units
from ..keys import Results
from . import markdown as md


def tables(results: Results) -> str:
    header = ["Platform", "Work", "Unit", "Ours:", "Peers, fastest first", "Against the best:"]
    parts = []
    for family, keys in rivals.COMPARISONS.items():
        rows = []
        for key in (key for key in keys if key in results):
            others = (f"{md.name(r)} {md.figure(key, r.cost)}" for r in rivals.of(key, results))
            cells = [f"`{key.platform}`", md.code(key), f"{md.basis(key)} {md.unit(key)}"]
            cells += [md.figure(key, units.cost(results[key])), "; ".join(others)]
            rows.append([*cells, md.speed(rivals.best(key, results))])
        parts += [f"### {family}", md.table(header, rows)]
    return md.paragraphs(*parts)
