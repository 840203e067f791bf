"""The quick reports: targets beside their results, single measurements and profiles."""

import sys
from collections.abc import Container
from itertools import product

from armcost.cli import print_table
from armcost.reports import Row

from . import Error, modelled, targets, timed, units
from .keys import EXAMPLE, OURS, THREADS, Figures, Key, Results
from .platforms import PLATFORMS
from .runner import Runner
from .targets import Target


def parse_keys(text: str) -> list[Key]:
    """PLATFORM/OPERATION[/SUBJECT[/IMPLEMENTATION]], where each part may be a list with commas."""
    parts = [part.split(",") for part in text.split("/")]
    if not 2 <= len(parts) <= len(Key._fields):
        raise Error(f"'{text}' is not PLATFORM/OPERATION[/SUBJECT[/IMPLEMENTATION]]")
    if unknown := set(parts[0]) - set(PLATFORMS):
        raise Error(f"no platform '{unknown.pop()}'; choose from {', '.join(PLATFORMS)}")
    return [Key(*fields) for fields in product(*parts)]


def _details(key: Key, figures: Figures) -> Row:
    if key.implementation in (THREADS, EXAMPLE):
        return {}
    if not key.is_modelled:
        return {"µs": units.show(units.cost(figures) / 1000)}
    row: Row = {name: round(figures[name]) for name in figures if name != "cycles"}
    broken = targets.broken_limits(figures) if key.implementation == OURS else []
    return row | ({"OVER LIMIT": " ".join(broken)} if broken else {})


def print_targets(chosen: list[Target], results: Results, skipped: Container[Key]) -> None:
    rows: list[Row] = []
    for target in chosen:
        key, speed = target.key, target.speed(results)
        rows.append(
            {
                "platform": key.platform,
                "operation": key.operation,
                "subject": key.subject,
                "release": f"{target.release:g}",
                "result": units.show(target.result(results)),
                "target": f"{target.goal:g}",
                "unit": target.unit,
                "verdict": target.verdict(results, skipped),
                "speed": None if speed is None else f"{speed:.1%}",
                **(_details(key, results[key]) if key in results else {}),
            }
        )
    print_table(rows)
    verdicts = [row["verdict"] for row in rows]
    counts = (f"{verdicts.count(word)} {word.lower()}" for word in targets.VERDICTS)
    print(f"{', '.join(counts)}. Cycles are modelled; ratios and µs are measured on this machine.")


def print_figures(results: Results) -> None:
    rows: list[Row] = []
    for key, figures in results.items():
        names = ["cycles"] if key.is_modelled else list(figures)
        shown = {
            name.replace("cycles", "modelled cycles"): units.show(figures[name]) for name in names
        }
        rows.append({"measurement": str(key), **shown, **_details(key, figures)})
    print_table(rows)


def print_profiles(runner: Runner, keys: list[Key], annotate: str | None) -> None:
    for key, program in runner.available(keys).items():
        print(f"\n{key}")
        if key.is_modelled:
            print_table(modelled.profile(program, key, annotate))
        else:
            print(timed.profile(program, key, annotate))


def print_problems(runner: Runner) -> None:
    for reason in dict.fromkeys(runner.skipped.values()):
        print(f"skipped: {reason}", file=sys.stderr)
    for reason in dict.fromkeys(runner.absent.values()):
        print(f"missed: {reason}", file=sys.stderr)
    for error in dict.fromkeys(runner.failed.values()):
        print(f"FAILED: {error}", file=sys.stderr)
