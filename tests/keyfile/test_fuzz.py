"""A brief run of each fuzz target, with a fixed seed."""

import re

from harness import FULL, ROOT, built, require, run


def test_parsers_survive_mutations_of_our_own_output(tmp_path):
    require("clang-19")
    runs = 100_000 if FULL else 3_000
    library = built("host", "libneoncurve.a")
    script = f'"$@" -seed=1 -runs={runs} 2>&1'
    output = run("sh", "-c", script, "sh", ROOT / "fuzz/run.sh", library, tmp_path)
    assert re.findall(r"number_of_executed_units: *(\d+)", output) == [str(runs)] * 4
