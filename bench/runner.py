"""Measures a list of keys: builds their programs, then models or times each."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from . import BENCH, BUILD, ROOT, Unavailable, modelled, peers, programs, timed
from .keys import OURS, YARDSTICK, Figures, Key, Results
from .programs import Program

CACHE = BUILD / "peers" / "modelled"


@cache
def _model_digest() -> str:
    tool = ROOT / "tools" / "armcost" / "armcost"
    files = [path for path in tool.rglob("*") if path.suffix in (".py", ".c", ".h", ".toml")]
    return programs.digest_of([*sorted(files), BENCH / "modelled.py", BENCH / "keys.py"])


def _modelled(program: Program, key: Key) -> Figures:
    """A model's figures change only with the program or the model, so they are kept."""
    stamp = f"{program.digest} {_model_digest()}"
    path: Path = CACHE / f"{'_'.join(key)}.json"
    known: dict[str, Figures] = json.loads(path.read_text()) if path.exists() else {}
    if stamp not in known:
        known = {stamp: modelled.measure(program, key)}
        CACHE.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_text(json.dumps(known))
        path.with_suffix(".part").replace(path)
    return known[stamp]


def progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


class Runner:
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.skipped: dict[Key, str] = {}  # with the reason

    def program(self, key: Key) -> Program:
        if key.implementation == OURS:
            return programs.ours(key.preset, key.operation, self.jobs)
        return peers.program(key.implementation, key.preset, self.jobs)

    def available(self, keys: Iterable[Key]) -> dict[Key, Program]:
        """The programs of those keys that can be built; the others are noted as skipped."""
        found = {}
        failed: dict[tuple[str, ...], str] = {}
        for key in dict.fromkeys(keys):
            progress(f"building {key}")
            build = key.preset, key.implementation, key.operation * (key.implementation == OURS)
            try:
                if build not in failed:
                    found[key] = self.program(key)
            except Unavailable as reason:
                failed[build] = str(reason)
            if build in failed:
                self.skipped[key] = failed[build]
        return found

    def measure(self, keys: Iterable[Key]) -> Results:
        found = self.available(keys)
        results = self._model({key: found[key] for key in found if key.is_modelled})
        results |= self._time({key: found[key] for key in found if not key.is_modelled})
        progress("")
        return results

    def _model(self, found: dict[Key, Program]) -> Results:
        results = {}
        with ProcessPoolExecutor(self.jobs) as pool:
            for key, figures in zip(found, pool.map(_modelled, found.values(), found), strict=True):
                results[key] = figures
                progress(f"modelled {len(results)} of {len(found)}: {key}")
        return results

    def _time(self, found: dict[Key, Program]) -> Results:
        """The implementations of one operation on one subject share a run."""
        yardstick = self.available([YARDSTICK] if found else []).get(YARDSTICK)
        if not yardstick:
            self.skipped |= dict.fromkeys(found, f"no yardstick: {self.skipped[YARDSTICK]}")
            return {}
        groups: dict[Key, dict[Key, Program]] = defaultdict(dict)
        for key, program in found.items():
            groups[key.by(OURS)][key] = program
        results: Results = {}
        for number, (key, group) in enumerate(groups.items(), 1):
            progress(f"timing {number} of {len(groups)}: {key}")
            results |= timed.measure(group, yardstick)
        return results
