"""Runs the cases of one module (see ct.h) under each check, and says what they found."""

import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from armcost import analysis, events
from armcost.elf import Image
from armcost.record import record
from harness import EMULATORS, ROOT, has_avx2, require

# From conda-forge. Debian 12's cannot decode a form of vmovq that Clang emits.
NEWER_VALGRIND = ROOT / "build/conda/bin/valgrind"
MODULES = sorted({path.parent.name for path in ROOT.glob("tests/*/ct_*.c")} - {"ct"})
BACKENDS = {
    "host": ["portable", "avx2"],
    "aarch64": ["portable", "neon", "pmull"],
    "armv7": ["portable", "neon"],
}
# Other forms of a back end, for the modules whose sources ask about these features.
VARIATIONS = {
    "host": {"avx2-basic": "NCV_CPU_(ADX|AES)", "avx2-sha": "NCV_CPU_SHA2"},
    "aarch64": {"neon-ooo": "NCV_CPU_OUT_OF_ORDER", "pmull-wide": "NCV_CPU_WIDE"},
    "armv7": {},
}


class Run(NamedTuple):
    """One call, as frame.c reports it."""

    label: str  # case/subject/backend
    verdicts: str
    covers: list[str]


class Result(NamedTuple):
    runs: list[Run]
    findings: set[tuple[str, str]]  # label and text
    details: str = ""


def backends(architecture, module):
    source = "".join(path.read_text() for path in ROOT.glob(f"src/{module}/*.*"))
    asked = [name for name, word in VARIATIONS[architecture].items() if re.search(word, source)]
    return BACKENDS[architecture] + asked


def _read(output):
    rows = [line.split(" ", 2) for line in output.splitlines()]
    runs = [Run(label, rest[:8], rest[8:].split()) for kind, label, rest in rows if kind == "run"]
    return Result(runs, {(label, text) for kind, label, text in rows if kind == "fault"})


def directly(*command) -> Result:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-500:] + done.stderr[-3000:]
    return _read(done.stdout)._replace(details=done.stderr[:4000])


def _on_host(program, arguments):
    plain = directly(program, *arguments)
    valgrind = NEWER_VALGRIND if NEWER_VALGRIND.exists() else "valgrind"
    marked = directly(valgrind, "-q", "--error-limit=no", "--num-callers=8", program, *arguments)
    return marked._replace(findings=plain.findings | marked.findings)


def _trace(program, arguments, only=None):
    """Counts and digests of every call; with `only`, a label, the whole traces of its calls."""
    qemu = ["-E", f"NCV_CT_ONLY={only}"] if only else []
    image = Image(program)
    if image.arch == "aarch64":
        qemu += ["-cpu", "cortex-a76"]  # The default authenticates pointers, very slowly.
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


def check(build: Path, architecture, module, names, full=False) -> Result:
    require(*EMULATORS[architecture][:1] or ["valgrind"])
    arguments = [*["--full"] * full, module, *names]
    run = _on_host if architecture == "host" else _by_traces
    return run(build / "tests/ct/ct_cases", arguments)


def complaints(build: Path, architecture, module, full=False) -> list[str]:
    """What is wrong with a module on any back end, or nothing."""
    result = check(build, architecture, module, backends(architecture, module), full)
    assert result.runs, f"no case of {module} ran (is it in NCV_MODULES?)"
    ran = {run.label.split("/")[-1] for run in result.runs}
    needed = BACKENDS[architecture] if architecture != "host" or has_avx2() else ["portable"]
    absent = [f"{name} did not run" for name in needed if name not in ran]
    lines = [f"{label}: {text}" for label, text in sorted(result.findings)]
    return [*lines, result.details] if lines else absent
