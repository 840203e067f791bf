"""The same answers on every back end and processor, wherever the buffers lie."""

import re
import signal
import subprocess

import pytest

from harness import EMULATORS, FULL, ROOT, built, full_only, require, run
from trust import answers, builds

WITHOUT_CRYPTO = "cortex-a53,neon=off,vfp=off"  # A quirk of QEMU: NEON stays, as on a Pi 3.
MODELS = [
    ("aarch64", WITHOUT_CRYPTO, "neon"),
    ("aarch64", "cortex-a53", "pmull"),
    ("aarch64", "cortex-a72", "pmull"),
    ("aarch64", "cortex-a76,midr=0x410fd400", "pmull"),  # Poses as a Neoverse V1, which is wide.
    ("armv7", "cortex-a8", "neon"),
    ("armv7", "cortex-a9,neon=off", "portable"),
    ("host", "Nehalem", "portable"),
    ("host", "SandyBridge", "portable"),
    ("host", "Haswell", "avx2"),
    ("host", "Haswell,-aes", "avx2"),
]


@pytest.mark.parametrize("preset", EMULATORS)
def test_back_ends_agree_with_each_other_and_openssl_wherever_the_buffers_lie(preset):
    program = built(preset, answers.PROGRAM)
    if FULL or preset == "host":
        answers.check(program, preset, rounds=17)
    else:  # Every subject meets both guard pages and one misalignment; the first meets them all.
        answers.check(program, preset, rounds=3)
        answers.check(program, preset, rounds=17, pattern="*/0")


def test_lowered_instructions_give_the_same_answers():
    program = built("host", "tests/trust/trust_lowered")
    answers.check(program, "host")


@pytest.mark.parametrize(("preset", "cpu", "backend"), MODELS)
def test_each_processor_gets_code_that_it_can_run(preset, cpu, backend):
    program, pattern = built(preset, answers.PROGRAM), "*" if FULL else "*/[0-2]"
    assert answers.check(program, preset, "best", pattern=pattern, cpu=cpu) == backend


@pytest.mark.parametrize(
    ("preset", "cpu"),
    [("aarch64", WITHOUT_CRYPTO), ("armv7", "cortex-a9,neon=off"), ("host", "Haswell")],
)
def test_the_emulator_traps_what_a_processor_lacks(preset, cpu, tmp_path):
    command = [*answers.emulator(preset, cpu), built(preset, answers.PROGRAM), "pretend"]
    done = subprocess.run(command, capture_output=True, check=False, cwd=tmp_path)
    assert done.returncode == -signal.SIGILL


@full_only
def test_a_build_with_crypto_still_asks_the_processor():
    flags = "-O2 -mcpu=cortex-a72+crypto"
    program = builds.build("crypto", "aarch64", "gcc", flags, ["trust_answers"]) / answers.PROGRAM
    assert answers.check(program, "aarch64", "best", cpu=WITHOUT_CRYPTO) == "neon"


def test_a_brief_run_of_the_fuzzer(tmp_path):
    require("clang-19")
    script, library = ROOT / "fuzz/differential/run.sh", built("host", "libneoncurve.a")
    output = run("sh", "-c", '"$@" -seed=1 -runs=400 2>&1', "sh", script, library, tmp_path)
    assert re.findall(r"number_of_executed_units: *(\d+)", output) == ["400"]
