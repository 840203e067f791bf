"""Runs a ct_<module> program (see ct.h) under one of the two checks, and says what it found."""

import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from armcost import analysis
from armcost.elf import Image
from armcost.record import record


class Run(NamedTuple):
    """One call, as frame.c reports it."""

    label: str  # case/subject/backend
    verdicts: str
    errors: int
    covers: list[str]


class Result(NamedTuple):
    runs: list[Run]
    findings: dict[str, str]  # by label
    details: str = ""


def _runs(output):
    rows = (line.split() for line in output.splitlines())
    return [Run(label, verdicts, int(errors), covers) for label, verdicts, errors, *covers in rows]


def _arguments(full):
    return ["--full"] if full else []


def under_valgrind(program: Path, full=False) -> Result:
    command = ["valgrind", "-q", "--error-limit=no", "--num-callers=8", program, *_arguments(full)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-500:] + done.stderr[-3000:]
    runs = _runs(done.stdout)
    findings = {run.label: "a secret steers a branch or an address" for run in runs if run.errors}
    return Result(runs, findings, done.stderr[:4000])


def trace(program: Path, full=False, only=None):
    """Counts and digests of every call; with `only`, a label, the whole traces of its calls."""
    qemu = ["-E", f"NCV_CT_ONLY={only}"] if only else []
    image = Image(program)
    return record(image, _arguments(full), ["ct_traced"], qemu=qemu, keep_events=bool(only))


def _unlike_pairs(recording):
    """By label, two calls with the same verdicts and different traces."""
    groups = defaultdict(list)
    for run, call in zip(_runs(recording.output), recording.calls, strict=True):
        groups[run.label, run.verdicts].append(call)
    return {
        label: (first, other)
        for (label, _), (first, *others) in groups.items()
        for other in others
        if other.digest != first.digest
    }


def _locate(program, full, label):
    recording = trace(program, full, only=label)
    where = analysis.divergence(recording, *_unlike_pairs(recording)[label])
    return "{kind} differs at {place}, '{instruction}': {detail}".format(**where)


def by_traces(program: Path, full=False, located=3) -> Result:
    """Finding where two traces part takes another run, so only the first few are `located`."""
    recording = trace(program, full)
    runs, findings = _runs(recording.output), {}
    for label in _unlike_pairs(recording):
        findings[label] = _locate(program, full, label) if len(findings) < located else "differs"
    last = {run.label: (run, call) for run, call in zip(runs, recording.calls, strict=True)}
    for run, call in last.values():
        if unreached := [name for name in run.covers if not recording.reaches(call, name)]:
            findings[run.label] = f"never calls {', '.join(unreached)}"
    return Result(runs, findings)
