"""Measures a list of keys: builds their programs, then models or times each."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from . import BENCH, BUILD, ROOT, Error, Unavailable, modelled, peers, programs, timed
from .keys import OURS, THREADS, YARDSTICK, Figures, Key, Results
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
    path = CACHE / f"{'_'.join(key)}.json"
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
    """One measurement's failure does not cost the others: it is noted, and they go on."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.skipped: dict[Key, str] = {}  # for want of a tool or a peer, with the reason
        self.failed: dict[Key, str] = {}
        self._programs: dict[tuple[str, str], Program | Error] = {}

    def _program(self, key: Key) -> Program | Error:
        is_ours = key.implementation in (OURS, THREADS)
        name = key.preset, f"our {key.operation}" if is_ours else key.implementation
        if name not in self._programs:
            progress(f"building {key}")
            try:
                if is_ours:
                    self._programs[name] = programs.ours(key.preset, key.operation, self.jobs)
                else:
                    self._programs[name] = peers.program(key.implementation, key.preset, self.jobs)
            except Error as error:
                self._programs[name] = error
        return self._programs[name]

    def _note(self, keys: Iterable[Key], error: Error) -> None:
        problems = self.skipped if isinstance(error, Unavailable) else self.failed
        problems |= dict.fromkeys(keys, str(error))

    def available(self, keys: Iterable[Key]) -> dict[Key, Program]:
        """The programs of those keys that can be built."""
        found = {}
        for key in keys:
            program = self._program(key)
            if isinstance(program, Error):
                self._note([key], program)
            else:
                found[key] = program
        return found

    def measure(self, keys: Iterable[Key], rounds: int = 1) -> Results:
        """Times come last, when no model is running. Each is the best of `rounds` passes."""
        found = self.available(keys)
        results = self._model({key: found[key] for key in found if key.is_modelled})
        groups: dict[Key, dict[Key, Program]] = defaultdict(dict)
        for key in (key for key in found if not key.is_modelled):
            groups[key if key.implementation == THREADS else key.by(OURS)][key] = found[key]
        queue = [*groups, *[key for key in groups if key.implementation != THREADS] * (rounds - 1)]
        for number, key in enumerate(queue, 1):
            progress(f"timing {number} of {len(queue)}: {key}")
            try:
                for member, figures in self._time(key, groups[key]).items():
                    results[member] = timed.least(figures, results.get(member, figures))
            except Error as error:
                self._note(groups[key], error)
        progress("")
        return results

    def _model(self, found: dict[Key, Program]) -> Results:
        results = {}
        with ProcessPoolExecutor(self.jobs) as pool:
            futures = {key: pool.submit(_modelled, found[key], key) for key in found}
            for number, (key, future) in enumerate(futures.items(), 1):
                progress(f"modelling {number} of {len(found)}: {key}")
                try:
                    results[key] = future.result()
                except Error as error:
                    self._note([key], error)
        return results

    def _time(self, key: Key, group: dict[Key, Program]) -> Results:
        """The implementations of one operation on one subject share a run."""
        if key.implementation == THREADS:
            return {key: timed.thread_rates(group[key], key)}
        yardstick = self._program(YARDSTICK)
        if isinstance(yardstick, Error):
            raise yardstick
        return timed.measure(group, yardstick)
