"""Prints how many bytes each public call wipes beyond the deepest secret that it leaves:

PYTHONPATH=tests:tools/armcost python3 -m ct.margins [PRESET [MODULE...]]
"""

import sys

from ct import driver
from harness import EMULATORS, built

WITH_DIT = "max,pauth=off,sve=off,sme=off"


def report(preset, module, *tier):
    """The lines of ct_margins (margins.h), as kind, label and the rest."""
    cpu = {"aarch64": ["-cpu", WITH_DIT], "armv7": ["-cpu", "max"]}.get(preset, [])
    program = built(preset, "tests/ct/ct_margins")
    return driver.directly(*EMULATORS[preset], *cpu, program, module, *tier).lines


def least(lines):
    """By call and tier: the least margin, and the depth that left it."""
    found = {}
    for _, label, rest in (line for line in lines if line[0] == "margin"):
        call, wiped, deepest = rest.split()
        key, margin = (call, label.split("/")[-1]), (int(wiped) - int(deepest), int(wiped))
        found[key] = min(found.get(key, margin), margin)
    return found


if __name__ == "__main__":
    for preset in sys.argv[1:2] or EMULATORS:
        for module in sys.argv[2:] or driver.MODULES:
            for (call, tier), (margin, depth) in sorted(least(report(preset, module)).items()):
                print(f"{preset:8}{call:36}{tier:12}{margin:6} of {depth:6}")
