"""ARM instruction counts and code sizes have not grown. They are exact, so nothing is timed."""

import os

from bench import counts
from bench.runner import Runner
from harness import require

REFRESH = "If that is meant, run 'python3 -m bench --counts' and commit bench/counts.json."


def test_nothing_grew_by_more_than_two_per_cent():
    require("aarch64-linux-gnu-gcc", "arm-linux-gnueabihf-gcc", "qemu-aarch64", "qemu-arm")
    committed, current = counts.load(), counts.measure(Runner(os.cpu_count()))
    lines = counts.regressions(committed.counts, current.counts)
    if lines and committed.compilers != current.compilers:
        lines.append(f"The committed counts come from other compilers: {committed.compilers}")
    assert not lines, "\n".join([*lines, REFRESH])


def test_growth_and_lost_counts_are_reported():
    committed = {"same": 1000, "within": 1000, "shrunk": 1000, "grown": 1000, "lost": 1000}
    current = {"same": 1000, "within": 1020, "shrunk": 500, "grown": 1021, "new": 1}
    named = [line.split(":")[0] for line in counts.regressions(committed, current)]
    assert sorted(named) == ["grown", "lost", "new"]
