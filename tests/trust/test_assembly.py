"""The machine code keeps its platform's rules. tests/gen assembles it for Apple and Windows."""

import re
import signal
import subprocess

import pytest

from harness import EMULATORS, ROOT, built, run
from trust import answers, builds, machine_code

SOURCES = [ROOT / "tests/trust/answers.c"] + [
    ROOT / "fuzz/differential" / name for name in ("operations.c", "session.c")
]
SOURCES += [ROOT / "tests/harness/tiers.c"]
FLAGS = ["-O1", *(f"-I{ROOT / name}" for name in ("include", "src", "tests", "fuzz"))]
# Debian's start files have no notes, and would turn the protection off.
STRICT = ["-shared", "-nostartfiles", "-Wl,-z,text,-z,defs,--fatal-warnings"]
PROTECTION = {
    "host": (["-fcf-protection=full", "-Wl,-z,cet-report=error"], "IBT, SHSTK"),
    "aarch64": (["-mbranch-protection=standard", "-Wl,-z,force-bti"], "BTI, PAC"),
    "armv7": ([], ""),
}


def library(preset):
    return built(preset, "libneoncurve.a")


def kernels(preset):
    """The functions that the generated assembly defines in this build."""
    listing = run("nm", "-A", "--defined-only", library(preset))
    names = re.findall(r"\.S\.o:\w+ T (\w+)", listing)
    assert names
    return names


@pytest.mark.parametrize("preset", EMULATORS)
def test_every_kernel_keeps_the_callee_saved_registers(preset, tmp_path):
    names, program = kernels(preset), tmp_path / "program"
    wrapping = [f"-DKERNELS={' '.join(f'X({n})' for n in names)}"]
    wrapping += [f"-Wl,--wrap={name}" for name in names]
    shims = [ROOT / "tests/trust/kernel_canaries.c", ROOT / "tests/harness/canaries.S"]
    run(builds.gcc(preset), *FLAGS, *wrapping, *SOURCES, *shims, library(preset), "-o", program)
    answers.check(program, preset)


def test_aarch64_code_leaves_x18_and_every_system_register_but_dit_alone():
    code = machine_code.functions(library("aarch64"))
    assert machine_code.having(r"\b[xw]18\b|\tmsr\t(?!DIT,|S3_3_C4_C2_5,)", code) == set()
    assert machine_code.having(r"\b[xw]17\b", code) and machine_code.having(r"\tmrs\t", code)


@pytest.mark.parametrize("preset", EMULATORS)
def test_every_kernel_has_unwind_information(preset):
    members = re.split(r"^File: ", run("readelf", "-sW", "-wf", library(preset)), flags=re.M)
    checked = 0
    for member in (text for text in members if ".S.o)" in text.split("\n")[0]):
        sizes = [int(size, 0) for size in re.findall(r"(\w+) FUNC +GLOBAL", member)]
        frames = [int(end, 16) for end in re.findall(r" FDE .*pc=0+\.\.(\w+)", member)]
        assert sorted(sizes) == sorted(frames), member.split("\n")[0]
        checked += len(sizes)
    assert checked == len(kernels(preset))


def link_all(preset, directory, *extra):
    """A shared object of the whole archive and of `main`, and a program that is nothing else."""
    compiler, shared, program = builds.gcc(preset), directory / "all.so", directory / "program"
    archive = ["-Wl,--whole-archive", library(preset), "-Wl,--no-whole-archive"]
    run(compiler, *FLAGS, "-fPIC", *STRICT, *PROTECTION[preset][0], *extra, *archive, "-o", shared)
    run(compiler, shared, "-o", program)
    return shared, program


@pytest.mark.parametrize("preset", EMULATORS)
def test_the_archive_makes_a_protected_shared_object(preset, tmp_path):
    shared, program = link_all(preset, tmp_path, *SOURCES)
    report = run("readelf", "-lndW", shared)
    assert re.search(r"GNU_STACK .* RW +0x", report) and "TEXTREL" not in report
    assert PROTECTION[preset][1] in report
    if preset == "aarch64":
        answers.check(program, preset, cpu="max,pauth-impdef=on")


def test_the_emulator_enforces_landing_pads(tmp_path):
    source = tmp_path / "planted.S"
    source.write_text('#include "base/asm.h"\n.globl main\n.type main, %function\nmain: ret\n')
    _, program = link_all("aarch64", tmp_path, source)
    command = [*answers.emulator("aarch64", "max"), program]
    done = subprocess.run(command, capture_output=True, check=False, cwd=tmp_path)
    assert done.returncode == -signal.SIGILL
