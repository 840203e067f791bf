"""The papers' tables and claims, from bench/papers/*.toml; bench/README.md gives the format."""

import tomllib
from collections.abc import Iterator
from typing import Any

from .. import BENCH, Error, units
from ..keys import Key, Results
from ..platforms import PLATFORMS
from ..rivals import Rival
from . import markdown as md

Entry = dict[str, Any]
_OPERATIONS = ("baseline", "method", "ours")
_SAME_GAIN = 2 / 3  # A claim shows in full if the model gives this much of it.


def names() -> list[str]:
    return sorted(path.stem for path in BENCH.glob("papers/*.toml"))


def _entries(paper: Entry) -> list[Entry]:
    rows = [row for table in paper.get("table", []) for row in table["row"]]
    return rows + list(paper.get("claim", []))


def load(name: str) -> Entry:
    if name not in names():
        raise Error(f"no paper '{name}'; choose from {', '.join(names())}")
    try:
        paper = tomllib.loads((BENCH / "papers" / f"{name}.toml").read_text())
        if unknown := {p for e in _entries(paper) for p in e["published"]} - set(PLATFORMS):
            raise Error(f"{name}.toml names the unknown platform '{unknown.pop()}'")
        section(paper, {})
    except (KeyError, tomllib.TOMLDecodeError) as error:
        raise Error(f"{name}.toml is malformed, or lacks a field: {error}") from None
    return paper


def _platforms(entry: Entry) -> Iterator[tuple[str, float | None]]:
    for platform, figure in entry["published"].items():
        yield platform, None if figure == "-" else figure


def _core(platform: str) -> str:
    return PLATFORMS[platform].core.title() or PLATFORMS[platform].title


def _key(entry: Entry, role: str, platform: str) -> Key:
    return Key(platform, *entry[role].split("/"))


def keys_of(paper: Entry) -> list[Key]:
    return [
        _key(entry, role, platform)
        for entry in _entries(paper)
        for platform in entry["published"]
        for role in _OPERATIONS
        if role in entry
    ]


def needed() -> list[Key]:
    return [key for name in names() for key in keys_of(load(name))]


def _value(entry: Entry, role: str, platform: str, unit: str, results: Results) -> float | None:
    return units.value(results, _key(entry, role, platform), unit) if role in entry else None


def _against(ours: float | None, published: float | None, platform: str) -> str:
    if not ours or not published:
        return "-"
    return md.speed(Rival("", published, published / ours, PLATFORMS[platform].error))


def _table(table: Entry, results: Results) -> str:
    unit = table["unit"]
    exact = unit == "instructions"
    columns = {"method": "The paper's method", "ours": "neoncurve"}
    roles = [role for role in columns if any(role in row for row in table["row"])]
    header = ["Work", "Core", "Published (quoted):"]
    header += [f"{columns[role]} ({'counted' if exact else 'modelled'}):" for role in roles]
    compared = "ours" in roles and not exact
    rows = []
    for row in table["row"]:
        for platform, published in _platforms(row):
            values = {role: _value(row, role, platform, unit, results) for role in roles}
            where = PLATFORMS[platform].preset if exact else _core(platform)
            cells = [row["label"], where, "-" if published is None else f"{published:,g}"]
            cells += map(units.show, values.values())
            if compared:
                cells += [_against(values["ours"], published, platform)]
            rows.append(cells)
    header += ["Our speed against the published"] * compared
    heading = f"### {table['title']} ({unit})"
    return md.paragraphs(heading, table.get("text", ""), md.table(header, rows))


def _shows(saved: float | None, published: float | None) -> str:
    """Whether a saving, in per cent, bears out the published one."""
    if saved is None:
        return "-"
    if saved < 1:
        return "**no**"
    return "yes" if published is None or saved >= _SAME_GAIN * published else "in part"


def _claims(claims: list[Entry], results: Results) -> str:
    rows = []
    for claim in claims:
        unit = claim.get("unit", "cycles")
        for platform, published in _platforms(claim):
            before, after = (_value(claim, r, platform, unit, results) for r in _OPERATIONS[:2])
            saved = 100 * (1 - after / before) if before and after else None
            cells = [claim["label"], _core(platform), unit]
            cells += [units.show(before), units.show(after)]
            cells += ["-" if gain is None else f"{gain:z.1f}%" for gain in (saved, published)]
            rows.append([*cells, _shows(saved, published)])
    header = ["Claim", "Core", "Unit", "Baseline (modelled):", "Method (modelled):"]
    header += ["Saved (modelled):", "Saved (quoted):", "Shows in the model"]
    return md.paragraphs("### Claimed gains", md.table(header, rows))


def section(paper: Entry, results: Results) -> str:
    tables = (_table(table, results) for table in paper.get("table", []))
    claims = _claims(paper["claim"], results) if "claim" in paper else ""
    return md.paragraphs(f"## {paper['title']}", paper.get("text", ""), *tables, claims)


def sections(results: Results) -> str:
    return md.paragraphs(*(section(load(name), results) for name in names()))
