"""The targets beside their results, and the limits on code, tables and stack."""

from collections.abc import Container

from .. import programs, targets, units
from ..keys import OURS, Key, Results
from ..targets import LIMITS, Target
from . import markdown as md

GROUPS = {
    "lead": "X25519, FourQ and AES-GCM on ARM",
    "binary": "Binary curves and precomputed keys",
    "processors": "Further processors",
    "bulk": "Batches and long products",
    "kept": "Speeds to keep",
}
LIMIT_NAMES = {"loop_code": "Loop code", "tables": "Tables", "stack": "Stack"}


def needed() -> list[Key]:
    return [key for target in targets.load() for key in target.needs()]


def _row(target: Target, results: Results, skipped: Container[Key]) -> list[str]:
    key, speed, verdict = target.key, target.speed(results), target.verdict(results, skipped)
    if verdict == "MISSED":  # Rounded down, so that a miss never reads as 100%.
        verdict = f"**missed**, {f'{int(1000 * speed) / 10}% of its speed' if speed else 'no call'}"
    result = None if verdict == "unsteady" else target.result(results)
    figures = [f"{target.release:,g}", units.show(result), f"{target.goal:,g}"]
    cells = [f"`{key.platform}`", md.code(key), *figures, f"{md.basis(key)} {target.unit}"]
    return [*cells, verdict, target.best_peer]


def tables(results: Results, skipped: Container[Key]) -> str:
    header = ["Platform", "Work", "Release:", "Now:", "Target:", "Unit", "Verdict"]
    parts = []
    for group, title in GROUPS.items():
        rows = (_row(t, results, skipped) for t in targets.load() if t.group == group)
        parts += [f"## {title} (`{group}`)", md.table([*header, "Best peer (quoted)"], rows)]
    return md.paragraphs(*parts)


def _library_figures(results: Results) -> dict[str, Results]:
    """Our modelled figures by module, without the papers' methods."""
    by_module: dict[str, Results] = {}
    for key in sorted(results):
        source = programs.sources().get(key.operation)
        if (
            source
            and source.parent.name == "ops"
            and key.is_modelled
            and key.implementation == OURS
        ):
            by_module.setdefault(source.stem, {})[key] = results[key]
    return dict(sorted(by_module.items()))


def _breaches(results: Results) -> list[str]:
    return [
        f"**Over the limit:** {md.place(key)}, "
        f"{LIMIT_NAMES[name].lower()} of {values[name]:,.0f} bytes"
        for figures in _library_figures(results).values()
        for key, values in figures.items()
        for name in targets.broken_limits(values)
    ]


def _largest(figures: Results, name: str) -> str:
    size, key = max((values.get(name, 0), key) for key, values in figures.items())
    return f"{size:,.0f} ({md.place(key)})" if size else "0"


def unmodelled(results: Results) -> str:
    """How much of our figures rests on instructions that the model has no timing for."""
    shares = [
        (values.get("unmodelled", 0) / values["instructions"], key)
        for figures in _library_figures(results).values()
        for key, values in figures.items()
    ]
    return (
        md.bullets(f"{md.place(key)}: {share:.0%}" for share, key in shares if share >= 0.01)
        or "Nowhere."
    )


def limits(results: Results) -> str:
    by_module = _library_figures(results)
    rows = [["Limit", *(f"{limit:,}" for limit in LIMITS.values())]]
    rows += [[f"`{m}`", *(_largest(f, name) for name in LIMITS)] for m, f in by_module.items()]
    everything = {key: values for figures in by_module.values() for key, values in figures.items()}
    unknown = [f"Stack unknown: {md.place(k)}" for k, v in everything.items() if "stack" not in v]
    return md.paragraphs(
        md.table(["Largest, in bytes", *LIMIT_NAMES.values()], rows),
        md.bullets(_breaches(results) + unknown)
        or f"All {len(everything)} traced operations are within them.",
    )
