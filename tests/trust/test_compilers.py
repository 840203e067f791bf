"""Constant time, wiping and the answers survive every compiler and optimisation level."""

import pytest

from ct import driver
from harness import EMULATORS, FULL, built, full_only, missing, run
from trust import answers, builds, machine_code

# The presets are gcc -O3, which tests/ct and test_answers.py check more fully.
MATRIX = [
    (architecture, compiler, level)
    for level in ("O2", "Os", "O1", "O3", "LTO", "O0")
    for architecture in EMULATORS
    for compiler in ("gcc", "clang")
    if (compiler, level) != ("gcc", "O3")
]
# What dpkg-buildflags and redhat-rpm-config add that changes the code.
HARDENED = "-O2 -fstack-protector-strong -fstack-clash-protection"
DISTRIBUTIONS = {
    "debian": f"{HARDENED} -D_FORTIFY_SOURCE=2",
    "fedora": f"{HARDENED} -D_FORTIFY_SOURCE=3 -fexceptions -fno-omit-frame-pointer",
}


@pytest.mark.parametrize("preset", EMULATORS)
def test_nothing_secret_is_divided(preset):
    assert machine_code.unlisted_divisions(built(preset, answers.PROGRAM)) == set()


@pytest.mark.parametrize("preset", EMULATORS)
def test_planted_divisions_are_found(preset, tmp_path):
    source, program = tmp_path / "planted.c", tmp_path / "planted"
    source.write_text(
        "unsigned narrow(unsigned a, unsigned b) { return a / b; }"
        "long long wide(long long a, long long b) { return a % b; }"
        "int main(void) { return 0; }"
    )
    run(builds.gcc(preset), "-O2", source, "-o", program)
    assert machine_code.unlisted_divisions(program) == {"narrow", "wide"}


def check_fully(directory, architecture):
    lines = [line for m in driver.MODULES for line in driver.complaints(directory, architecture, m)]
    lines += [f"{f} divides" for f in machine_code.unlisted_divisions(directory / answers.PROGRAM)]
    assert not lines, "\n".join(lines)
    answers.check(directory / answers.PROGRAM, architecture)


@pytest.mark.parametrize("architecture", EMULATORS)
@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
def test_a_distributions_flags(distribution, architecture):
    if not FULL and (distribution, architecture) != ("debian", "host"):
        pytest.skip("part of 'make test-full'")
    flags, targets = DISTRIBUTIONS[distribution], ["trust_answers", "ct_cases"]
    check_fully(builds.build(distribution, architecture, "gcc", flags, targets), architecture)


@full_only
@pytest.mark.parametrize(("architecture", "compiler", "level"), MATRIX)
def test_build(architecture, compiler, level):
    flags = "-O2" if level == "LTO" else f"-{level}"
    cache = {"CMAKE_INTERPROCEDURAL_OPTIMIZATION": "ON"} if level == "LTO" else {}
    if level == "O0":  # Only the answers are promised, and they come slowly.
        directory = builds.build(
            level, architecture, compiler, flags, ["trust_answers"], CMAKE_BUILD_TYPE="Debug"
        )
        answers.check(directory / answers.PROGRAM, architecture, pattern="*/[0-2]")
        return
    if (architecture, compiler) == ("host", "clang") and not driver.NEWER_VALGRIND.exists():
        missing("conda-forge's Valgrind")
    targets = ["trust_answers", "ct_cases"]
    check_fully(builds.build(level, architecture, compiler, flags, targets, **cache), architecture)
