"""Concrete inputs for the calls of a specification, and their results on the processor or QEMU."""

import platform
import struct
import subprocess
from pathlib import Path

from harness import require
from prove.bits import bits_of, number_of
from prove.integers import Integers
from prove.machine import Counter
from prove.proof import ARENA, Place, Secret
from prove.terms import join, known, lanes

EMULATORS = {"x86_64": "qemu-x86_64", "aarch64": "qemu-aarch64", "arm": "qemu-arm"}


def build_runner(arch, folder):
    """Returns its command."""
    flags = Path("/proc/cpuinfo").read_text().split()
    native = platform.machine() == arch.name == "x86_64" and {"adx", "avx2"} <= set(flags)
    emulator = [] if native else [EMULATORS[arch.family], "-cpu", "max"]
    require(f"{arch.triple}-gcc", *emulator[:1])
    program, source = folder / arch.name, Path(__file__).with_name("runner.c")
    options = ["-O1", "-static", "-Wl,-Ttext-segment=0x60000000"]
    subprocess.run([f"{arch.triple}-gcc", *options, "-o", program, source], check=True)
    return [*emulator, program]


def region(start, pieces):
    """As the runner reads it, from (address, bytes) pairs."""
    data = bytearray(max(address + len(piece) for address, piece in pieces) - start)
    for address, piece in pieces:
        data[address - start : address - start + len(piece)] = piece
    return struct.pack("<2Q", start, len(data)) + data


class Sample:
    """Valid inputs for one run. With `extreme`, most limbs are at one of their bounds."""

    def __init__(self, run, rng, extreme):
        self.run, self.rng, self.domain = run, rng, run.proof.domain
        self.outputs = sorted(a for a in run.machine.writable if a in run.machine.stored_by)
        self.result = tuple(run.machine.memory[address] for address in self.outputs)
        for argument in run.arguments:
            if isinstance(argument, Secret | Counter):  # a loop's run is its last turn
                number = rng.choice(argument.values) if isinstance(argument, Secret) else 1
                self.domain.assume({argument.variable: bits_of(number, 8 * len(argument.variable))})
        self.places = [m for a in run.arguments if isinstance(a, Place) for m in a.struct]
        words = [run.proof.word(argument) for argument in run.arguments]
        everything = join([self.result, *words, *(place.value for place in self.places)])
        variables = [t.value for t in run.proof.graph.ancestry(everything) if not t.operands]
        symbolic = self.domain[join(variables)]
        self.atoms, self.free = {}, {0: 0}
        if isinstance(self.domain, Integers):
            self.domain[self.result]
            self.atoms = self.domain.circuit.run(lambda atom: self.draw(atom, extreme))
        self.given = dict(zip(join(variables), self.concrete(symbolic), strict=True))

    def draw(self, atom, extreme):
        anywhere = self.rng.randint(atom.lo, atom.hi)
        return self.rng.choice((atom.lo, atom.hi, atom.hi, anywhere)) if extreme else anywhere

    def concrete(self, bits):
        def value(bit):
            if atom := getattr(self.domain, "owners", {}).get(bit):
                return self.atoms[atom] >> atom.bits.index(bit) & 1
            return self.free.setdefault(bit, self.rng.getrandbits(1))

        return bytes(map(number_of, lanes([value(bit & ~1) ^ bit & 1 for bit in bits], 8)))

    def evaluate(self, value):
        """By the terms alone."""
        number = self.run.proof.graph.evaluate(value, self.given.items())
        return number.to_bytes(len(value), "little")

    def request(self, image):
        proof = self.run.proof
        words = [known(self.evaluate(proof.word(argument))) for argument in self.run.arguments]
        data = iter(self.evaluate(join(place.value for place in self.places)))
        pieces = [(p.address, bytes(next(data) for _ in p.value)) for p in self.places]
        ends = [p.addresses.stop for p in self.places]
        pieces.append((max(*ends, self.outputs[-1] + 1), b""))  # a product outgrows its factor
        call = struct.pack("<11Q", image.functions[self.run.name], *words, *[0] * (10 - len(words)))
        return call, region(ARENA, pieces)


def execute(runner, image, samples):
    """The output bytes of each sample, or None if the code crashes."""
    requests = [sample.request(image) for sample in samples]
    text = region(image.segments[0][0], image.segments) + b"".join(map(b"".join, requests))
    done = subprocess.run(runner, input=text, capture_output=True, check=False, timeout=600)
    results, start = [], 0
    for sample, (_, memory) in zip(samples, requests, strict=True) if not done.returncode else []:
        results.append(bytes(done.stdout[start + address - ARENA] for address in sample.outputs))
        start += len(memory) - 16
    return results or None
