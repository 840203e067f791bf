"""The library as built now, traced on ARM: nothing has grown, and nothing breaks a limit."""

import os

import pytest

from bench import counts, modelled, programs, targets
from bench.keys import Key
from bench.runner import Runner
from harness import require

REFRESH = "If that is meant, run 'python3 -m bench --counts' and commit bench/counts.json."


@pytest.fixture(scope="module", autouse=True)
def _tools():
    require("aarch64-linux-gnu-gcc", "arm-linux-gnueabihf-gcc", "qemu-aarch64", "qemu-arm")


def test_nothing_grew_by_two_per_cent_or_breaks_a_limit():
    """One test, so that parallel workers do not each trace everything."""
    traced = counts.trace(Runner(os.cpu_count()))
    over = {str(key): targets.broken_limits(sizes) for key, sizes in traced.items()}
    assert {key: names for key, names in over.items() if names} == {}, targets.LIMITS
    assert [str(key) for key, sizes in traced.items() if "stack" not in sizes] == []

    committed, current = counts.load(), counts.of(traced, os.cpu_count())
    lines = counts.regressions(committed.counts, current.counts)
    if lines and committed.compilers != current.compilers:
        lines.append(f"The committed counts come from other compilers: {committed.compilers}")
    assert not lines, "\n".join([*lines, REFRESH])


def test_an_operation_over_every_limit_is_caught(tmp_path):
    source = tmp_path / "greedy.c"
    source.write_text("""
        #include "frame/bench.h"
        static const volatile char *table;
        static void prepare(void *state, const char *subject) { table = bench_table(50000); }
        static int run(void *state)
        {
            volatile char frame[17000];
            for (int i = 0; i < 50000; i += 64)
                frame[i / 3] = table[i];
            for (volatile int i = 0; i < 8; i++)
                __asm__ volatile(".rept 6200\\n nop\\n .endr");
            return 0;
        }
        BENCH_OP(greedy, char, .prepare = prepare, .run = run)
    """)
    frame, program = programs.BENCH / "frame" / "main.c", tmp_path / "greedy"
    flags = "-O1", "-static", f"-I{programs.BENCH}"
    programs.run("aarch64-linux-gnu-gcc", *flags, source, frame, "-o", program)
    sizes = modelled.sizes(programs.Program(program), Key("a53", "greedy"))
    assert targets.broken_limits(sizes) == list(targets.LIMITS)


def test_growth_and_lost_counts_are_reported():
    committed = {"same": 1000, "within": 1000, "shrunk": 1000, "grown": 1000, "lost": 1000}
    current = {"same": 1000, "within": 1020, "shrunk": 500, "grown": 1021, "new": 1}
    named = [line.split(":")[0] for line in counts.regressions(committed, current)]
    assert sorted(named) == ["grown", "lost", "new"]
