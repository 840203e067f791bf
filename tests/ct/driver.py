"""Runs the cases of one module (see ct.h) under each check, and says what they found."""

import os
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from armcost import analysis, events
from armcost.elf import Image
from armcost.record import record
from harness import EMULATORS, ROOT, require

# From conda-forge. Debian 12's cannot decode a form of vmovq that Clang emits.
NEWER_VALGRIND = ROOT / "build/conda/bin/valgrind"
MODULES = sorted({path.parent.name for path in ROOT.glob("tests/*/ct_*.c")} - {"ct"})


class Run(NamedTuple):
    """One call, as frame.c reports it."""

    label: str  # case/subject/tier
    verdicts: str
    covers: list[str]


class Result(NamedTuple):
    runs: list[Run]
    findings: set[tuple[str, str]]  # label and text
    lines: list[list[str]]  # all of the output, as kind, label and the rest
    details: str = ""


def _read(output):
    rows = [line.split(" ", 2) for line in output.splitlines()]
    runs = [Run(label, rest[:8], rest[8:].split()) for kind, label, rest in rows if kind == "run"]
    return Result(runs, {(label, text) for kind, label, text in rows if kind == "fault"}, rows)


def directly(*command) -> Result:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-500:] + done.stderr[-3000:]
    return _read(done.stdout)._replace(details=done.stderr[:4000])


def _on_host(program, arguments):
    plain = directly(program, *arguments)
    valgrind = NEWER_VALGRIND if NEWER_VALGRIND.exists() else "valgrind"
    options = ["-q", "--error-limit=no", "--num-callers=8"]
    marked = directly(valgrind, *options, program.with_name("ct_lowered"), *arguments)
    return marked._replace(
        findings=plain.findings | marked.findings, lines=plain.lines + marked.lines
    )


def _trace(program, arguments, only=None):
    """Counts and digests of every call; with `only`, a label, the whole traces of its calls."""
    pattern = only or os.environ.get("NCV_CT_ONLY")
    qemu = ["-E", f"NCV_CT_ONLY={pattern}"] if pattern else []
    image = Image(program)
    if image.arch == "aarch64":
        qemu += ["-cpu", "cortex-a76"]  # The default authenticates pointers, very slowly.
    else:
        qemu += ["-cpu", "max"]
    return record(image, arguments, ["ct_traced"], qemu=qemu, keep_events=bool(only))


def _calls(recording):
    return zip(_read(recording.output).runs, recording.calls, strict=True)


def _unlike_pairs(recording):
    """By label, two calls with the same verdicts and different traces."""
    groups = defaultdict(list)
    for run, call in _calls(recording):
        groups[run.label, run.verdicts].append(call)
    return {
        label: (first, other)
        for (label, _), (first, *others) in groups.items()
        for other in others
        if other.digest != first.digest
    }


def _locate(program, arguments, label):
    recording = _trace(program, arguments, only=label)
    where = analysis.divergence(recording, *_unlike_pairs(recording)[label])
    return "{kind} differs at {place}, '{instruction}': {detail}".format(**where)


def _multiplying(recording, labels):
    """The functions that jump to a probe in these cases. Any of them may be at fault."""
    ran = {block for run, c in _calls(recording) if run.label in labels for block in c.block_counts}
    lines = {events.address(block): recording.blocks[block] for block in ran}
    probes = {f"b #{at:#x}" for at, block in lines.items() if block[0].text.startswith("eor x18")}
    names = {block[-1].function for block in lines.values() if block[-1].text in probes}
    return f"such instructions ran in: {' '.join(sorted(names))}"


def _by_traces(program, arguments, located=3):
    """Finding where two traces part takes another run, so only the first few are `located`."""
    recording = _trace(program, arguments)
    result = _read(recording.output)
    for i, label in enumerate(_unlike_pairs(recording)):
        text = _locate(program, arguments, label) if i < located else "the traces differ"
        result.findings.add((label, text))
    labels = {label for label, text in result.findings if "multiplies" in text}
    return result._replace(details=_multiplying(recording, labels)) if labels else result


def check(build: Path, architecture, module, *tier, full=False) -> Result:
    require(*EMULATORS[architecture][:1] or ["valgrind"])
    run = _on_host if architecture == "host" else _by_traces
    return run(build / "tests/ct/ct_cases", [*["--full"] * full, module, *tier])


def complaints(build: Path, architecture, module, full=False) -> list[str]:
    """What is wrong with a module on any tier, or nothing."""
    result = check(build, architecture, module, full=full)
    assert result.runs or "NCV_CT_ONLY" in os.environ, f"no case of {module} ran"
    unrun = [f"{name} of {of} ran nowhere" for kind, of, name in result.lines if kind == "unrun"]
    lines = [f"{label}: {text}" for label, text in sorted(result.findings)]
    return [*lines, result.details] if lines else unrun
