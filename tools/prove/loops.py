"""Proves a whole loop by induction, cut at its head.

The invariant needs no hints: at the head, with n turns left, the machine is as the prologue would
leave it for the count n and some valid state. Bytes that break this are taken to be unknown.
"""

from collections.abc import Iterator, Sequence

from . import Refused
from .bits import Layout, bits_of
from .decode import REGISTER_BYTES
from .machine import BackEdge, Counter, Machine
from .proof import Argument, Place, Proof, Run
from .terms import constant

# Registers have negative numbers, and memory has its addresses.
Snapshot = dict[int, int]


def counter(proof: Proof, most: int, size: int = 4) -> Counter:
    """A public argument of `size` bytes that counts from 1 to `most` turns."""
    return Counter(proof.arbitrary(Layout(size)), range(1, most + 1))


def _snapshot(registers: list[int], memory: dict[int, int]) -> Snapshot:
    return {~i: byte for i, byte in enumerate(registers[:REGISTER_BYTES])} | memory


class Loop:
    """A kernel that updates `state` once for each n from its counter down to 1.

    Turn n may depend on bit n + `offset` of the secret `bits`.
    """

    def __init__(
        self,
        proof: Proof,
        *arguments: Argument,
        state: Sequence[Place],
        bits: Place | None = None,
        offset: int = 0,
    ) -> None:
        self.proof, self.arguments, self.state = proof, arguments, state
        self.counter = next(a for a in arguments if isinstance(a, Counter))
        self.bits, self.offset = bits, offset
        self.secret = proof.domain[bits.value] if bits else []
        self._assume(self.counter.values[-1], 0)
        trial = proof.start(arguments, state)
        trial.finish()
        if not trial.back_edge:
            raise Refused("no loop follows the count", trial.graph.where)
        self.head = trial.back_edge.head
        unknown = self._varying(trial)
        machine = proof.start(arguments, state)
        machine.run_to(self.head)
        for place in unknown:
            (byte,) = proof.graph.variable(("varying", place), 1)
            if place < 0:
                machine.cells[~place] = byte
            else:
                machine.memory[place] = byte
        self.run = Run(proof, machine, arguments, proof.name)
        pairs = [pair for place, pair in self._differences(machine).items() if place not in unknown]
        self.reached, self.wanted = ((0, *(pair[i] for pair in pairs)) for i in (0, 1))

    def turns(self) -> Iterator[tuple[Run, int]]:
        """The turn n alone, with its bit, for every n and bit. Make the claims for each."""
        domain, edge = self.proof.domain, self._edge(self.run.machine)
        for bit in range(2 if self.bits else 1):
            for n in self.counter.values:
                self._assume(n, bit)
                if domain[edge.condition][0] != (n > 1):
                    raise Refused("the loop does not count down to 1", edge.where)
                if n > 1 and domain[self.reached] != domain[self.wanted]:
                    raise Refused("the loop does not keep its invariant", edge.where)
                yield self.run, bit

    def _assume(self, n: int, bit: int) -> None:
        domain, variable, at = self.proof.domain, self.counter.variable, n + self.offset
        given = {variable: bits_of(n, 8 * len(variable))}
        if self.bits:
            given[self.bits.value] = [*self.secret[:at], bit, *self.secret[at + 1 :]]
        domain.assume(given)

    def _edge(self, machine: Machine) -> BackEdge:
        assert machine.back_edge and machine.back_edge.head == self.head
        return machine.back_edge

    def _differences(self, finished: Machine) -> dict[int, tuple[int, int]]:
        """Between the head of the next turn, and the prologue's work on this turn's results."""
        variable = self.counter.variable
        less = self.proof.graph.apply(
            "INT_SUB", len(variable), variable, constant(1, len(variable))
        )
        machine = self.proof.start(
            [less if a is self.counter else a for a in self.arguments], self.state
        )
        machine.memory.update(
            {a: finished.memory[a] for place in self.state for a in place.addresses}
        )
        machine.counter = Counter(variable, self.counter.values[1:])
        machine.run_to(self.head)
        edge = self._edge(finished)
        reached, wanted = (
            _snapshot(edge.registers, edge.memory),
            _snapshot(machine.cells, machine.memory),
        )
        return {at: (reached[at], byte) for at, byte in wanted.items() if reached[at] != byte}

    def _varying(self, finished: Machine) -> set[int]:
        """A guess, from a few turns, which `turns` then checks for all."""
        differences, domain, places = self._differences(finished), self.proof.domain, set()
        for n, bit in ((2, 0), (3, 0), (4, 0), (self.counter.values[-1], 1)):
            self._assume(n, bit)
            places |= {at for at, (a, b) in differences.items() if domain[(a,)] != domain[(b,)]}
        return places
