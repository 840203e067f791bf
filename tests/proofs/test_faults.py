"""The prover refuses faults that are planted in the generated kernels, and says where."""

import random
import re

import pytest

from harness import FULL
from proofs.concrete import Sample, execute
from prove.catalog import kernels
from prove.proof import Proof


def another_register(match):
    return f"{match[1]}{int(match[2]) ^ 1}{match[3]}"


def another_slot(match):
    return f"{match[1]}{abs(int(match[2]) - 16)}{match[3]}"


# For each kind, what a line must match and what becomes of that.
LOST_CARRIES = {
    r"^ +adc (\w+, 0) ": r" add \1 ",
    r"^ +sbb (\w+, 0) ": r" sub \1 ",
    r"^ +adc(s? \w+, \w+, (xzr|#0)) ": r" add\1 ",
    r"^ +sbc(s? \w+, \w+, (xzr|#0)) ": r" sub\1 ",
}
SAMPLED = {
    "dropped product": {r"^ +(v?[su]?mlal|[su]maddl|umaal|v?p?mull)\S* .*": ""},
    "wrong register": {
        r"^( +v?(?:eor|add|sub|[su]?mlal)\S* .*, [vqdxwr])(\d+)(\S* +/)": another_register
    },
    "wrong spill slot": {r"^( +v?ld\w+ .*\[sp, #)(\d+)(\] +/\* reload)": another_slot},
}


def faults(kernel, rules):
    """The number and the new text of each line of the kernel that a rule fits."""
    lines = kernel.source.read_text().splitlines()
    first, last = (lines.index(f"ncv_{mark} {kernel.name}") for mark in ("begin", "end"))
    return [
        (kernel, n, re.sub(pattern, new, lines[n]))
        for n in range(first, last)
        for pattern, new in rules.items()
        if re.search(pattern, lines[n])
    ]


def chosen(rules, among, few, many):
    """Some faults of each architecture, the same in every run."""
    rng, result = random.Random(0), []
    for arch in among:
        own = [k for k in kernels() if k.arch.name == arch and callable(k.entry) and not k.function]
        found = [fault for kernel in own for fault in faults(kernel, rules)]
        result += sorted(rng.sample(found, min(len(found), many if FULL else few)), key=name)
    return result


def name(fault):
    return f"{fault[0].source.name}:{fault[1] + 1:05}"


def planted(fault, image_of):
    kernel, n, line = fault
    lines = kernel.source.read_text().splitlines()
    return image_of(kernel.arch, "\n".join([*lines[:n], line, *lines[n + 1 :], ""]))


def line_named(refusal, kernel):
    return int(re.match(rf"{re.escape(str(kernel))} at 0x\w+, kernels.S:(\d+): ", refusal)[1])


@pytest.mark.parametrize(
    "fault",
    chosen(LOST_CARRIES, ["x86_64"], 5, 10_000) + chosen(LOST_CARRIES, ["aarch64", "armv7"], 1, 20),
    ids=name,
)
def test_lost_carry_is_refused(fault, image_of):
    kernel, n, _ = fault
    refusal = kernel.refusal(planted(fault, image_of))
    assert refusal, "the carry is always zero, so the kernel can do without this instruction"
    assert "carry" in refusal
    assert line_named(refusal, kernel) <= n + 1


@pytest.mark.parametrize(
    "fault",
    [f for rules in SAMPLED.values() for f in chosen(rules, ["aarch64", "armv7"], 2, 20)],
    ids=name,
)
def test_wrong_data_flow_is_refused_or_harmless(fault, image_of, original, runner):
    kernel, faulty = fault[0], planted(fault, image_of)
    if refusal := kernel.refusal(faulty):
        assert line_named(refusal, kernel)
        return
    proof, rng = (
        Proof(original(kernel), kernel.name),
        random.Random(0),
    )
    kernel.entry(proof)
    samples = [Sample(run, rng, extreme) for run in proof.runs for extreme in (False, True)]
    run = runner(kernel.arch)
    assert execute(run, faulty, samples) == execute(run, proof.image, samples)
