"""Host figures: the least times of programs that take turns on one processor."""

import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

from . import Error
from .keys import YARDSTICK, Figures, Key, Results
from .programs import Program, run

PROCESSES = 3  # for each figure, as now and then one is slow for its whole life
TURNS = 8  # for each process, of up to 16 batches each
SECONDS = 1.0  # Quick operations get further turns, to outlast a burst of noise.
THREAD_TRIALS = 41
PROFILED_TURNS = 200


def _environment(program: Program) -> dict[str, str]:
    return {**os.environ, **program.environment}


class _Server:
    """A program that times a few batches whenever it is given a turn."""

    def __init__(self, program: Program, key: Key, processes: ExitStack) -> None:
        self._key = key
        command = [str(program.path), "serve", key.operation, key.subject]
        pipe, environment = subprocess.PIPE, _environment(program)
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


def measure(programs: dict[Key, Program], yardstick: Program) -> Results:
    """Times everything given, and the yardstick, in one interleaved run."""
    everything = {YARDSTICK: yardstick, **programs}
    times: dict[Key, list[list[float]]] = {key: [] for key in everything}
    with ExitStack() as processes:
        keys = list(everything) * PROCESSES
        servers = [_Server(everything[key], key, processes) for key in keys]
        turns, deadline = 0, time.monotonic() + SECONDS
        while turns < TURNS or time.monotonic() < deadline:
            for key, server in zip(keys, servers, strict=True):
                times[key].append(server.take_turn())
            turns += 1
    ns = {key: round(fmean(map(min, zip(*rows, strict=True))), 2) for key, rows in times.items()}
    return {key: {"ns": ns[key], "yardstick_ns": ns[YARDSTICK]} for key in programs}


def least(one: Figures, other: Figures) -> Figures:
    """The better of two runs' times, ours and the yardstick's alike."""
    return {name: min(one[name], other[name]) for name in one}


def thread_rates(program: Program, key: Key) -> dict[str, float]:
    """Calls a second of one thread and then of two, from the trial with the median gain."""

    def rate(threads: int) -> float:
        return float(run(program.path, "threads", key.operation, key.subject, str(threads)))

    trials = sorted(((rate(1), rate(2)) for _ in range(THREAD_TRIALS)), key=lambda r: r[1] / r[0])
    return dict(zip(("one_thread", "two_threads"), trials[THREAD_TRIALS // 2], strict=True))


def profile(program: Program, key: Key, annotate: str | None) -> str:
    """Samples with perf: by function, or by instruction of the function `annotate`."""
    run("perf", "--version")
    with tempfile.TemporaryDirectory() as directory:
        samples = str(Path(directory) / "perf.data")
        record = ["perf", "record", "-q", "-e", "cpu-clock", "-F", "20000", "-o", samples, "--"]
        serve = [str(program.path), "serve", key.operation, key.subject]
        turns, environment = b"\n" * PROFILED_TURNS, _environment(program)
        done = subprocess.run([*record, *serve], input=turns, env=environment, capture_output=True)
        if done.returncode:
            raise Error(f"perf cannot sample {key}: {done.stderr.decode()}")
        if annotate:
            return run("perf", "annotate", "--stdio", "-i", samples, annotate)
        return run("perf", "report", "-q", "--percent-limit=0.3", "--sort=symbol", "-i", samples)
