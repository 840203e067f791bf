"""Exact ARM instruction counts and code sizes, and whether they have grown since counts.json."""

import json
import re
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from . import BENCH, Error, modelled, programs, targets
from .keys import Key, Results
from .platforms import PLATFORMS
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
    """One key for each program and emulated processor, as the modelled core changes no count."""
    keys = [target.key for target in targets.load() if target.key.is_modelled] + _FURTHER
    return list({(key[1:], PLATFORMS[key.platform].emulated): key for key in keys}.values())


def _library_sizes(preset: str, jobs: int) -> dict[str, int]:
    library = programs.build(preset, "neoncurve", jobs) / "libneoncurve.a"
    listing = programs.run(programs.COMPILERS[preset].replace("gcc", "size"), "-A", library)
    return {
        f"{preset}/library {name}": sum(map(int, re.findall(rf"\n{section}\S* +(\d+)", listing)))
        for name, section in (("code", r"\.text"), ("tables", r"\.(?:rodata|data\.rel\.ro)"))
    }


def trace(runner: Runner) -> Results:
    """The sizes of every watched operation that the library has."""
    found = runner.available(watched())
    for key, problem in (runner.skipped | runner.failed).items():
        if key in watched():
            raise Error(f"cannot count every operation: {problem}")
    with ProcessPoolExecutor(runner.jobs) as pool:
        return dict(zip(found, pool.map(modelled.sizes, found.values(), found), strict=True))


def of(traced: Results, jobs: int) -> Counts:
    counts: dict[str, int] = {}
    for preset in PRESETS:
        counts |= _library_sizes(preset, jobs)
    for key, sizes in traced.items():
        counts |= {f"{'/'.join(key[:3])} {n}": int(sizes[n]) for n in ("instructions", "code")}
    return Counts([programs.compiler_version(preset) for preset in PRESETS], counts)


def load() -> Counts:
    return Counts(**json.loads(PATH.read_text()))


def refresh(runner: Runner) -> None:
    counts = of(trace(runner), runner.jobs)
    PATH.write_text(json.dumps(counts._asdict(), indent=1) + "\n")


def regressions(committed: dict[str, int], current: dict[str, int]) -> list[str]:
    """One line for each count that grew too much, or that only one side has."""
    lines = [f"{name}: on one side only" for name in sorted(committed.keys() ^ current.keys())]
    for name, before in committed.items():
        if current.get(name, 0) > before * (1 + TOLERANCE):
            lines.append(f"{name}: {before:,} became {current[name]:,}")
    return lines
