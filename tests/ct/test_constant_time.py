"""Every module's cases, on every back end. NCV_BUILD_DIR names other builds to check."""

import os
from pathlib import Path

import pytest

from ct import driver
from harness import EMULATORS, FULL, ROOT, built, missing, require

MODULES = sorted({path.parent.name for path in ROOT.glob("tests/*/ct_*.c")})
CPU_INFO = Path("/proc/cpuinfo")
CPU_FLAGS = set(CPU_INFO.read_text().split()) if CPU_INFO.exists() else set()
BACKENDS = {
    "host": {"portable", "avx2"} if {"avx2", "pclmulqdq", "aes"} <= CPU_FLAGS else {"portable"},
    "aarch64": {"portable", "neon", "neon-ooo", "pmull", "pmull-wide"},
    "armv7": {"portable", "neon"},
}
LEAKS = {"leaky_index", "leaky_branch", "leaky_after_verdict", "leaky_after_result"}


def check(preset, module):
    require(*EMULATORS[preset][:1] or ["valgrind"])
    program = built(preset, f"tests/ct/ct_{module}")
    if not program.exists():
        missing(f"{program} (is its module in NCV_MODULES?)")
    return (driver.under_valgrind if preset == "host" else driver.by_traces)(program, FULL)


@pytest.mark.parametrize("preset", BACKENDS)
@pytest.mark.parametrize("module", MODULES)
def test_secrets_steer_nothing(module, preset):
    result = check(preset, module)
    lines = [f"{label}: {finding}" for label, finding in result.findings.items()]
    assert not lines, "\n".join([*lines, result.details])
    backends = {run.label.split("/")[-1] for run in result.runs}
    assert backends and (backends >= BACKENDS[preset] or "NCV_CT_ONLY" in os.environ)


@pytest.mark.parametrize("preset", BACKENDS)
def test_planted_leaks_are_caught(preset, monkeypatch):
    monkeypatch.setenv("NCV_CT_ONLY", "*/portable")
    result = check(preset, "planted")
    caught = {label.split("/")[0] for label in result.findings}
    assert caught == (LEAKS if preset == "host" else LEAKS | {"false_claim"})
    assert {run.label.split("/")[0] for run in result.runs} > caught
    if preset != "host":
        assert result.findings["leaky_index/-/portable"].startswith("address differs at look_up")
        assert result.findings["leaky_branch/-/portable"].startswith("branch differs at branch")
