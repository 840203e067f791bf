"""The benchmark's programs run, and bad requests are refused with their cause."""

import subprocess
import sys

import pytest

from bench import modelled, programs, timed
from bench.keys import Key
from bench.runner import Runner
from harness import ROOT, require


def test_a_trace_gives_every_figure():
    require("aarch64-linux-gnu-gcc", "qemu-aarch64")
    program = programs.ours("aarch64", "x25519_public", 1)
    key = Key("a53-plain", "x25519_public")
    figures = modelled.measure(program, key)
    assert figures["instructions"] == modelled.count(program, key)["instructions"]
    assert figures["cycles"] >= figures["instructions"] / 2  # The core issues two at a time.
    assert figures["code"] > figures["loop_code"] > 0
    assert figures["tables"] > 1024 and figures["stack"] > 0


def test_host_programs_take_turns(monkeypatch):
    monkeypatch.setattr(timed, "SECONDS", 0)
    key = Key("host", "x25519_public")
    program = programs.ours("host", "x25519_public", 1)  # Its own X25519 serves as the yardstick.
    figures = timed.measure({key: program}, program)[key]
    assert figures["ns"] > 0 and figures["yardstick_ns"] > 0


def test_rounds_keep_the_least_time_of_each_side():
    times = timed.least({"ns": 3, "yardstick_ns": 9}, {"ns": 4, "yardstick_ns": 8})
    assert times == {"ns": 3, "yardstick_ns": 8}


def test_one_failure_does_not_cost_the_other_figures():
    require("aarch64-linux-gnu-gcc", "qemu-aarch64")
    good, bad, absent = (Key("a53", *w) for w in (("ghash", "16"), ("ghash", "x"), ("absent",)))
    runner = Runner(1)
    assert list(runner.measure([bad, absent, good])) == [good]
    assert (list(runner.failed), list(runner.skipped)) == ([bad], [absent])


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
