"""The prover's model of each kernel gives what the processor or QEMU gives."""

import contextlib
import random

import pytest

from harness import FULL
from oracle.gcm import _SBOX
from proofs.concrete import Sample, execute
from prove import terms
from prove.carryless import reduce
from prove.catalog import kernels
from prove.loops import Loop
from prove.proof import Proof, Run


def affordable(kernel):
    """Compiling is slow, so a few of the C files stand for all of them."""
    return FULL or not kernel.function or kernel.source.name in ("f283.c", "radix25.c")


PROVED = [kernel for kernel in kernels() if callable(kernel.entry) and affordable(kernel)]


class FirstClaim(Exception):
    pass


def stop(*_):
    raise FirstClaim


def turns_then_the_last(loop, turns=Loop.turns):
    """A sample is a loop's last turn, whose bit the model must know."""
    yield from turns(loop)
    loop._assume(1, 1)


def substitute(_, state):
    data = state.to_bytes(16, "little")
    return int.from_bytes(bytes(_SBOX[data[5 * i % 16]] for i in range(16)), "little")


def mix_columns(_, state):
    data, result = state.to_bytes(16, "little"), 0
    for i in range(16):
        a, b, c, d = (data[i & 12 | i + n & 3] for n in range(4))
        result |= reduce((a ^ b) << 1 ^ b ^ c ^ d, 0x11B) << 8 * i
    return result


@pytest.mark.parametrize("kernel", PROVED, ids=str)
def test_model_equals_the_processor(kernel, original, runner, monkeypatch):
    monkeypatch.setitem(terms.OPERATIONS, "AES_SUBSTITUTE", substitute)
    monkeypatch.setitem(terms.OPERATIONS, "AES_MIX_COLUMNS", mix_columns)
    monkeypatch.setattr(Loop, "turns", turns_then_the_last)
    for claim in ("ensure", "copies") if not FULL else ():
        monkeypatch.setattr(Run, claim, stop)
    image = original(kernel)
    proof, rng = Proof(image, kernel.name), random.Random(str(kernel))
    with contextlib.suppress(FirstClaim):
        kernel.entry(proof)
    if FULL:
        proof.conclude()  # so that the intervals below include those that z3 has proved

    samples = []
    for run in proof.runs:
        if run.machine.writable.isdisjoint(run.machine.stored_by):
            continue  # Opening an empty text writes nothing.
        for extreme in (False, True) if FULL else (True,):
            samples.append(sample := Sample(run, rng, extreme))
            sample.by_terms = sample.evaluate(sample.result)
            if sample.atoms:
                assert sample.concrete(proof.domain[sample.result]) == sample.by_terms
                assert all(atom.lo <= value <= atom.hi for atom, value in sample.atoms.items())
    assert all(sample.by_terms for sample in samples)
    assert execute(runner(kernel.arch), image, samples) == [sample.by_terms for sample in samples]
