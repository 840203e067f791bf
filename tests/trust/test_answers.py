"""The same answers on every back end and processor, wherever the buffers lie."""

import re
import signal
import subprocess

import pytest

from harness import EMULATORS, FULL, ROOT, built, full_only, require, run
from trust import answers, builds

WITHOUT_CRYPTO = "cortex-a53,neon=off,vfp=off"  # A quirk of QEMU: NEON stays, as on a Pi 3.
# Each row of the table in docs/install.md, and the emulated processors that stand for it.
MODELS = {
    "Raspberry Pi 3": [("aarch64", WITHOUT_CRYPTO)],
    "Raspberry Pi 4": [("aarch64", "cortex-a72,neon=off,vfp=off")],
    "Cortex-A53": [("aarch64", "cortex-a53")],
    "Raspberry Pi 5": [("aarch64", "cortex-a76"), ("aarch64", "cortex-a72")],
    "Graviton 3": [("aarch64", "cortex-a76,midr=0x410fd400")],
    "A 32-bit system on ARMv8": [("armv7", "max")],
    "ARMv7 with NEON": [("armv7", "cortex-a8")],
    "ARM without NEON": [("armv7", "cortex-a9,neon=off")],
    "Zen 3": [("lowered", "EPYC-Milan")],
    "Ice Lake": [("lowered", "Icelake-Server")],
    "Broadwell": [("host", "Broadwell")],
    "Haswell": [("host", "Haswell")],
    "AES-NI without AVX2": [("host", "SandyBridge"), ("host", "Westmere")],
    "Any other": [("host", "Nehalem")],
}


def documented():
    """By the first cell of each row, the code of each module."""
    section = (ROOT / "docs/install.md").read_text().split("## Which processor gets what")[1]
    rows = [
        line.split("|")[1:-1] for line in section.split("\n## ")[0].splitlines() if "` |" in line
    ]
    return {row[0].strip(): [cell.strip(" `") for cell in row[1:]] for row in rows}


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


@pytest.mark.parametrize("row", documented())
def test_each_processor_gets_the_documented_code_and_can_run_it(row):
    (models,) = (models for start, models in MODELS.items() if row.startswith(start))
    for preset, cpu in models:
        name = "tests/trust/trust_lowered" if preset == "lowered" else answers.PROGRAM
        preset = preset.replace("lowered", "host")
        pattern = "*" if FULL else "*/[0-2]"
        code = answers.check(built(preset, name), preset, "best", pattern=pattern, cpu=cpu)
        assert code == documented()[row], cpu


def test_a_virtual_machine_may_hide_aes_alone():
    program = built("host", answers.PROGRAM)
    code = answers.check(program, "host", "best", pattern="*/0", cpu="Haswell,-aes")
    assert (code[0], code[3]) == ("avx2", "portable")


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
    assert answers.check(program, "aarch64", "best", cpu=WITHOUT_CRYPTO) == ["neon"] * 5


def test_a_brief_run_of_the_fuzzer(tmp_path):
    require("clang-19")
    script, library = ROOT / "fuzz/differential/run.sh", built("host", "libneoncurve.a")
    output = run("sh", "-c", '"$@" -seed=1 -runs=400 2>&1', "sh", script, library, tmp_path)
    assert re.findall(r"number_of_executed_units: *(\d+)", output) == ["400"]
