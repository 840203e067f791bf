"""The benchmark's programs run, and bad requests are refused with their cause."""

import os
import subprocess
import sys

import pytest

from bench import choices, modelled, page, programs, timed
from bench.keys import OURS, Key
from bench.platforms import PLATFORMS
from bench.runner import Runner
from harness import ROOT, require


def test_a_trace_gives_every_figure():
    require("aarch64-linux-gnu-gcc", "qemu-aarch64")
    program = programs.ours("aarch64", "x25519_public", 1)
    key = Key("a53-plain", "x25519_public")
    figures = modelled.measure(program, key)
    assert figures["instructions"] == modelled.sizes(program, key)["instructions"]
    assert figures["cycles"] >= figures["instructions"] / 2  # The core issues two at a time.
    assert figures["code"] > figures["loop_code"] > 0
    assert figures["tables"] > 1024 and figures["stack"] > 0


def test_every_program_of_ours_builds():
    """They use the library's internals, and no other test builds the papers'."""
    require("aarch64-linux-gnu-gcc", "arm-linux-gnueabihf-gcc")
    runner = Runner(os.cpu_count())
    runner.available(key for key in page.needed() if key.implementation == OURS)
    assert not runner.failed, next(iter(runner.failed.values()))


def test_host_programs_take_turns_in_both_halves(monkeypatch):
    monkeypatch.setattr(timed, "SECONDS", 0)
    keys = [Key("host-full", operation) for operation in ("x25519", "x25519_public")]
    race = timed.Race({key: programs.ours("host", key.operation, 1) for key in keys})
    race.run_pass()
    race.run_pass()
    results = race.results()
    assert list(results) == keys
    assert all(figures["first_ns"] > 0 and figures["second_ns"] > 0 for figures in results.values())


def test_each_platform_runs_the_code_that_it_stands_for():
    require("aarch64-linux-gnu-gcc", "qemu-aarch64")
    crypto, plain = (choices.on(platform, 1) for platform in ("a53", "a53-plain"))
    assert (crypto["poly/poly_ops"][0], plain["poly/poly_ops"][0]) == ("pmull", "neon")
    assert "portable" in plain["poly/poly_ops"][1:]


def test_a_host_platform_masks_features():
    if PLATFORMS["host"].lacks():
        pytest.skip("this processor has no ADX to mask")
    full, masked = (choices.on(platform, 1) for platform in ("host", "host-sse"))
    assert full["x25519/x25519_best_ladder"][0] != masked["x25519/x25519_best_ladder"][0]


def test_one_failure_does_not_cost_the_other_figures():
    require("aarch64-linux-gnu-gcc", "qemu-aarch64")
    good, bad, unknown = (Key("a53", *w) for w in (("ghash", "16"), ("ghash", "x"), ("unknown",)))
    runner = Runner(1)
    assert list(runner.measure([bad, unknown, good])) == [good]
    assert (set(runner.failed), runner.skipped) == ({bad, unknown}, {})


def test_a_build_without_the_module_is_a_failure(monkeypatch, tmp_path):
    monkeypatch.setattr(programs, "BUILD", tmp_path)
    monkeypatch.setattr(programs, "build", programs.build.__wrapped__)
    directory = tmp_path / "bench-host"
    programs.run(
        "cmake", "--preset=host", "-B", directory, "-DBUILD_TESTING=OFF", "-DNCV_MODULES=hash"
    )
    runner, key = Runner(1), Key("host-full", "x25519")
    assert runner.available([key]) == {} and list(runner.failed) == [key]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("z80", "no row"),
        ("z80/ecdh", "no platform 'z80'"),
        ("a53/a/b/c/d", "is not PLATFORM"),
        ("--paper absent", "no paper 'absent'"),
        ("--publish absent", "no figure"),
    ],
)
def test_bad_requests_name_their_cause(arguments, cause):
    command = [sys.executable, "-m", "bench", *arguments.split()]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
