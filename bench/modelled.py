"""ARM figures: exact counts from a trace under QEMU, and cycles from armcost's pipeline model."""

from statistics import fmean

import armcost
from armcost import analysis, cores, events, reports
from armcost.elf import Image
from armcost.model import Model
from armcost.record import Call, Recording, record

from . import Error
from .keys import Figures, Key
from .platforms import PLATFORMS
from .programs import Program

LOOP = 8  # Code executed this often in one call counts as a loop's.
HWCAP_PMULL = 1 << 4


def _record(program: Program, key: Key, inputs: int) -> tuple[Recording, int]:
    """The recording, and how many calls of the operation each recorded call makes."""
    platform = PLATFORMS[key.platform]
    qemu = ["-cpu", platform.emulated]
    if program.sysroot:
        qemu += ["-L", str(program.sysroot)]
    for name, value in program.environment.items():
        qemu += ["-E", f"{name}={value}"]
    arguments = ["trace", key.operation, key.subject, *([str(inputs)] if inputs else [])]
    try:
        image = Image(program.path)
        recording = record(image, arguments, ["bench_traced"], qemu=qemu)
    except armcost.Error as error:
        raise Error(f"{key}: {error}") from error
    calls, hwcap, *_ = map(int, recording.output.split())
    if platform.preset == "aarch64" and bool(hwcap & HWCAP_PMULL) != platform.crypto:
        raise Error(f"this QEMU's '{platform.emulated}' is not a {platform.title}")
    return recording, calls


def _callers_table(recording: Recording, call: Call) -> int:
    """How much the call reads of what bench_table() gave, in whole cache lines."""
    table = range(*map(int, recording.output.split()[2:]))
    read = {a // analysis.CACHE_LINE for a in map(events.address, call.accesses) if a in table}
    return analysis.CACHE_LINE * len(read)


def _sizes(recording: Recording, calls: int) -> Figures:
    first = recording.calls[0]
    figures: Figures = {
        "instructions": round(fmean(call.instructions for call in recording.calls) / calls, 1),
        "code": analysis.code_bytes(recording, first),
        "loop_code": analysis.code_bytes(recording, first, LOOP),
        "tables": analysis.constant_bytes(recording, first) + _callers_table(recording, first),
    }
    if unknown := sum(analysis.mnemonics_of_kind(recording, first, "unknown").values()):
        figures["unmodelled"] = round(unknown / calls, 1)
    if (stack := analysis.stack_bytes(recording, first)) is not None:
        figures["stack"] = stack
    return figures


def measure(program: Program, key: Key) -> Figures:
    """Means over the operation's inputs; sizes are those of the first."""
    recording, calls = _record(program, key, 0)
    model = Model(cores.load()[PLATFORMS[key.platform].core], recording)
    cycles = round(fmean(map(model.cycles, recording.calls)) / calls, 1)
    return {"cycles": cycles} | _sizes(recording, calls)


def sizes(program: Program, key: Key) -> Figures:
    """The exact figures of the first input, without the cost of the model."""
    return _sizes(*_record(program, key, 1))


def profile(program: Program, key: Key, annotate: str | None) -> list[reports.Row]:
    """The first input's costs by function, or by instruction of the functions `annotate`."""
    recording, _ = _record(program, key, 1)
    core = cores.load()[PLATFORMS[key.platform].core]
    try:
        rows = reports.profile(recording, [core], annotate)
    except armcost.Error as error:
        raise Error(str(error)) from error
    return [{name: cell for name, cell in row.items() if name != "symbol"} for row in rows]
