"""Measures a list of keys: builds their programs, then models or times each."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from . import (
    BENCH,
    BUILD,
    ROOT,
    Absent,
    Error,
    Unavailable,
    intersection,
    modelled,
    peers,
    programs,
    timed,
)
from .keys import EXAMPLE, OURS, THREADS, Figures, Key, Results
from .platforms import PLATFORMS
from .programs import Program

CACHE = BUILD / "peers" / "modelled"
PASSES = 4  # A race gets four times as many if its halves keep disagreeing.
_ALONE: dict[str, Callable[[Program, Key], Figures]] = {
    THREADS: timed.thread_rates,
    EXAMPLE: intersection.measure,
}


@cache
def _model_digest() -> str:
    tool = ROOT / "tools" / "armcost" / "armcost"
    files = [path for path in tool.rglob("*") if path.suffix in (".py", ".c", ".h", ".toml")]
    return programs.digest_of([*sorted(files), BENCH / "modelled.py"])


def _modelled(program: Program, key: Key) -> Figures:
    """A model's figures change only with the program or the model, so they are kept."""
    platform = PLATFORMS[key.platform]
    stamp = f"{program.digest} {_model_digest()} {platform.core} {platform.emulated}"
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
        self.absent: dict[Key, str] = {}  # for want of the call in the library
        self.failed: dict[Key, str] = {}
        self._programs: dict[tuple[str, str, str], Program | Error] = {}

    def _program(self, key: Key) -> Program | Error:
        if lacking := PLATFORMS[key.platform].lacks():
            return Unavailable(f"{key.platform} needs a processor with {' and '.join(lacking)}")
        name = key.platform, key.operation, key.implementation
        if name not in self._programs:
            progress(f"building {key}")
            try:
                if key.implementation in (OURS, THREADS):
                    self._programs[name] = programs.ours(key.preset, key.operation, self.jobs)
                elif key.implementation == EXAMPLE:
                    self._programs[name] = intersection.program()
                else:
                    self._programs[name] = peers.program(key, self.jobs)
            except Error as error:
                self._programs[name] = error
        return self._programs[name]

    def _note(self, keys: Iterable[Key], error: Error) -> None:
        problems = {Unavailable: self.skipped, Absent: self.absent}.get(type(error), self.failed)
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

    def measure(self, keys: Iterable[Key], passes: int = PASSES) -> Results:
        """Times come last, when no model is running."""
        found = self.available(keys)
        results = self._model({key: found.pop(key) for key in list(found) if key.is_modelled})
        for key in [key for key in found if key.implementation in _ALONE]:
            try:
                results[key] = _ALONE[key.implementation](found.pop(key), key)
            except Error as error:
                self._note([key], error)
        results |= self._time(found, passes)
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

    def _time(self, found: dict[Key, Program], passes: int) -> Results:
        """A race's passes are spread over the run, as a neighbour can slow a core for seconds."""
        groups: dict[Key, dict[Key, Program]] = defaultdict(dict)
        for key, program in found.items():
            groups[key.race][key] = program
        races = {name: timed.Race(group) for name, group in groups.items()}
        for number in range(4 * passes):
            for name, race in list(races.items()):
                if race.is_over(passes):
                    continue
                progress(f"timing, pass {number + 1}: {name}")
                try:
                    race.run_pass()
                except Error as error:
                    self._note(races.pop(name).programs, error)
        return {key: f for race in races.values() for key, f in race.results().items()}
