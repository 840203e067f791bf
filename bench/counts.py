"""Exact ARM instruction counts and code sizes, and whether they have grown since counts.json."""

import json
import re
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from . import BENCH, Error, modelled, programs, targets
from .keys import Key
from .runner import Runner

PATH = BENCH / "counts.json"
TOLERANCE = 0.02
PRESETS = ("armv7", "aarch64")

_FURTHER = [
    *(Key(p, "ecdh", f"{c}-{m}") for p in ("armv7", "a53") for c in "KB" for m in (163, 233, 409)),
    *(Key(p, op, "64") for p in ("armv7", "a53", "a53-plain") for op in ("gcm_seal", "gcm_open")),
]


class Counts(NamedTuple):
    compilers: list[str]
    counts: dict[str, int]


def watched() -> list[Key]:
    return [target.key for target in targets.load() if target.key.is_modelled] + _FURTHER


def _library_sizes(preset: str, jobs: int) -> dict[str, int]:
    library = programs.build(preset, "neoncurve", jobs) / "libneoncurve.a"
    listing = programs.run(programs.COMPILERS[preset].replace("gcc", "size"), "-A", library)
    return {
        f"{preset}/library {name}": sum(map(int, re.findall(rf"\n{section}\S* +(\d+)", listing)))
        for name, section in (("code", r"\.text"), ("tables", r"\.(?:rodata|data\.rel\.ro)"))
    }


def measure(runner: Runner) -> Counts:
    found = runner.available(watched())
    if problems := runner.skipped | runner.failed:
        raise Error(f"cannot count every operation: {next(iter(problems.values()))}")
    counts: dict[str, int] = {}
    for preset in PRESETS:
        counts |= _library_sizes(preset, runner.jobs)
    with ProcessPoolExecutor(runner.jobs) as pool:
        for key, figures in zip(
            found, pool.map(modelled.count, found.values(), found), strict=True
        ):
            counts |= {f"{'/'.join(key[:3])} {name}": n for name, n in figures.items()}
    return Counts([programs.compiler_version(preset) for preset in PRESETS], counts)


def load() -> Counts:
    return Counts(**json.loads(PATH.read_text()))


def save(counts: Counts) -> None:
    PATH.write_text(json.dumps(counts._asdict(), indent=1) + "\n")


def regressions(committed: dict[str, int], current: dict[str, int]) -> list[str]:
    """One line for each count that grew too much, or that only one side has."""
    lines = [f"{name}: on one side only" for name in sorted(committed.keys() ^ current.keys())]
    for name, before in committed.items():
        if current.get(name, 0) > before * (1 + TOLERANCE):
            lines.append(f"{name}: {before:,} became {current[name]:,}")
    return lines
