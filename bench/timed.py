"""Host figures: the least times of programs that take turns on one processor."""

import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

from . import Error, units
from .keys import Key, Results
from .platforms import PLATFORMS
from .programs import Program, run

# In one pass each program runs for SECONDS, and for TURNS turns if PATIENCE seconds allow it.
SECONDS, TURNS, PATIENCE = 0.04, 6, 0.5
RACE_SECONDS = 15
THREAD_TRIALS = 15
PROFILED_TURNS = 200


def _environment(program: Program, key: Key) -> dict[str, str]:
    return {**os.environ, **program.environment, **PLATFORMS[key.platform].environment()}


class _Server:
    """A program that times a few batches whenever it is given a turn."""

    def __init__(self, program: Program, key: Key, processes: ExitStack) -> None:
        self._key = key
        command = [str(program.path), "serve", key.operation, key.subject]
        pipe, environment = subprocess.PIPE, _environment(program, key)
        self._process = subprocess.Popen(command, 0, stdin=pipe, stdout=pipe, env=environment)
        processes.enter_context(self._process)
        os.sched_setaffinity(self._process.pid, {max(os.sched_getaffinity(0))})

    def take_turn(self) -> list[float]:
        """The least time of each input."""
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(b"\n")
        except BrokenPipeError:
            raise Error(f"{self._key} failed") from None
        if not (times := self._process.stdout.readline().split()):
            raise Error(f"{self._key} failed")
        return [float(ns) for ns in times]


class Race:
    """Programs that are compared. Passes, each with new processes, feed the two halves in turn."""

    def __init__(self, programs: dict[Key, Program]) -> None:
        self.programs = programs
        self._passes, self._seconds = 0, 0.0
        self._turns: dict[Key, list[list[list[float]]]] = {key: [[], []] for key in programs}

    def run_pass(self) -> None:
        with ExitStack() as processes:
            servers = {key: _Server(p, key, processes) for key, p in self.programs.items()}
            turns, start = 0, time.monotonic()
            while not turns or (time.monotonic() - start) / len(servers) < (
                SECONDS if turns >= TURNS else PATIENCE
            ):
                for key, server in servers.items():
                    self._turns[key][self._passes % 2].append(server.take_turn())
                turns += 1
        self._passes += 1
        self._seconds += time.monotonic() - start

    def is_over(self, passes: int) -> bool:
        """After `passes` if its halves agree, and after as few as two if they are slow."""
        if self._passes >= 2 and self._seconds > RACE_SECONDS:
            return True
        return self._passes >= passes and units.halves_agree(self.results().values())

    def results(self) -> Results:
        """In each half, the mean over the inputs of each one's least time."""
        return {
            key: {
                name: round(fmean(map(min, zip(*turns, strict=True))), 2)
                for name, turns in zip(("first_ns", "second_ns"), halves, strict=True)
            }
            for key, halves in self._turns.items()
        }


def thread_rates(program: Program, key: Key) -> dict[str, float]:
    """Calls a second of one thread and then of two, from the trial with the median gain."""

    def rate(threads: int) -> float:
        arguments = "threads", key.operation, key.subject, str(threads)
        return float(run(program.path, *arguments, env=_environment(program, key)))

    trials = sorted(((rate(1), rate(2)) for _ in range(THREAD_TRIALS)), key=lambda r: r[1] / r[0])
    return dict(zip(("one_thread", "two_threads"), trials[THREAD_TRIALS // 2], strict=True))


def profile(program: Program, key: Key, annotate: str | None) -> str:
    """Samples with perf: by function, or by instruction of the function `annotate`."""
    run("perf", "--version")
    with tempfile.TemporaryDirectory() as directory:
        samples = str(Path(directory) / "perf.data")
        record = ["perf", "record", "-q", "-e", "cpu-clock", "-F", "20000", "-o", samples, "--"]
        serve = [str(program.path), "serve", key.operation, key.subject]
        turns, environment = b"\n" * PROFILED_TURNS, _environment(program, key)
        done = subprocess.run([*record, *serve], input=turns, env=environment, capture_output=True)
        if done.returncode:
            raise Error(f"perf cannot sample {key}: {done.stderr.decode()}")
        if annotate:
            return run("perf", "annotate", "--stdio", "-i", samples, annotate)
        return run("perf", "report", "-q", "--percent-limit=0.3", "--sort=symbol", "-i", samples)
