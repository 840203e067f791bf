"""The targets beside their results, and the limits on code, tables and stack."""

from .. import programs, targets, units
from ..keys import OURS, Key, Results
from ..targets import LIMITS, Target
from . import markdown as md

FAMILIES = {"binary": "Binary curves", "x25519": "X25519", "fourq": "FourQ", "gcm": "AES-GCM"}
LIMIT_NAMES = {"loop_code": "Loop code", "tables": "Tables", "stack": "Stack"}


def needed() -> list[Key]:
    return [key for target in targets.load() for key in units.needs(target.key, target.unit)]


def _share(target: Target, results: Results) -> str:
    """Rounded down, so that a miss never reads as 100%."""
    return f"{int(1000 * (target.speed(results) or 0)) / 10}% of its speed"


def summary(results: Results) -> str:
    rows = targets.load()
    verdicts = [target.verdict(results) for target in rows]
    text = f"Of the {len(rows)} [targets](#targets), {verdicts.count('met')} are met"
    text += f" and **{verdicts.count('MISSED')} missed**"
    text += f"; {verdicts.count('skipped')} were not measured." if "skipped" in verdicts else "."
    missed = (
        f"{md.place(t.key)}: {units.show(t.result(results))} {t.unit} ({md.basis(t.key)}) "
        f"for a target of {t.goal:,g}, or {_share(t, results)}"
        for t, verdict in zip(rows, verdicts, strict=True)
        if verdict == "MISSED"
    )
    return md.paragraphs(text, md.bullets([*missed, *_breaches(results)]))


def _reference(target: Target, result: float | None) -> list[str]:
    """The best figure known for the same work, and our speed against it."""
    if not target.reference or target.reference_is == "prototype":
        return ["", ""]
    known = float(target.reference)
    costs = (known, result) if target.unit == units.TIMES_OPENSSL else (result, known)
    return [f"{known:,g}: {target.reference_is}", md.speed(target.key, *costs)]


def _row(target: Target, results: Results) -> list[str]:
    key, result, verdict = target.key, target.result(results), target.verdict(results)
    if verdict == "MISSED":
        verdict = f"**missed**, {_share(target, results)}"
    figures = [units.show(result), f"{target.goal:,g}", f"{md.basis(key)} {target.unit}"]
    return [f"`{key.platform}`", md.work(key), *figures, verdict, *_reference(target, result)]


def tables(results: Results) -> str:
    header = ["Platform", "Work", "Ours:", "Target:", "Unit", "Verdict"]
    header += ["Reference (quoted)", "Our speed against it"]
    parts = []
    for family, title in FAMILIES.items():
        rows = (_row(target, results) for target in targets.load() if target.family == family)
        parts += [f"### Targets: {title}", md.table(header, rows)]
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
        f"**Over the [limit](#limits-that-keep-the-model-honest):** {md.place(key)}, "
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
    return md.bullets(f"{md.place(key)}: {share:.0%}" for share, key in shares if share >= 0.01)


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
