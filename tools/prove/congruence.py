"""Proves that the results of a circuit equal a formula modulo p, and lie within their bounds.

The proof is an identity of polynomials in the inputs and in every quotient that is not shown to be
constant, so a lost carry counts however rarely it is set. It is tested at a random point, which a
false one passes with probability degree / p. Samples and gradients only choose the questions.
"""

import random
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from . import Refused
from .bits import Formula
from .circuit import ONE, Atom, Circuit, Form, Kind, combine, value
from .ranges import Ranges

SAMPLES = 24
SMALL = 256  # bounds the coefficients of a constant sum of carries


@dataclass(frozen=True)
class Operand:
    parts: list[Form]
    limbs: list[tuple[Form, int, int]]
    algebra: Callable[..., Any] | None
    count: int
    where: int

    def at(self, point: dict[Atom, int]) -> list[Any]:
        """Its separate values."""
        parts = [value(form, point) for form in self.parts]
        size = len(parts) // self.count
        if not self.algebra:
            return parts
        return [self.algebra(*parts[i : i + size]) for i in range(0, len(parts), size)]


@dataclass(frozen=True)
class Claim:
    results: list[Operand]
    formula: Formula
    inputs: list[Operand]


def prove(circuit: Circuit, p: int, claims: list[Claim]) -> None:
    ranges = Ranges(circuit)
    results = [result for claim in claims for result in claim.results]
    if lost := _lost_quotients(ranges, p, results):
        Sweep(ranges, p, lost).run()
    point = _point(ranges, p, secrets.randbelow)
    for claim in claims:
        for i, result, expected in _expectations(claim, point):
            parts = zip(result.parts, expected, strict=True)
            if any((value(form, point) - number) % p for form, number in parts):
                raise Refused(f"result {i + 1}, stored here, is not the formula's", result.where)
    for result in results:
        if not all(ranges.proves(*limb) for limb in result.limbs):
            raise Refused("the result stored here may exceed its bounds", result.where)


def _expectations(claim: Claim, point: dict[Atom, int]) -> Iterator[tuple[int, Operand, list[int]]]:
    lanes = zip(*(operand.at(point) for operand in claim.inputs), strict=True)
    by_result = zip(*(claim.formula(*lane) for lane in lanes), strict=True)
    for i, (result, values) in enumerate(zip(claim.results, by_result, strict=True)):
        yield i, result, [part for v in values for part in (v.parts if result.algebra else [v])]


def _point(ranges: Ranges, p: int, below: Callable[[int], int]) -> dict[Atom, int]:
    """Values modulo p that are random but for what has been proved."""
    point = {ONE: 1}
    for atom in ranges.circuit.atoms:
        if atom.kind is Kind.SUM:
            number = value(atom.form, point)
        elif atom.kind is Kind.PRODUCT:
            number = point[atom.parents[0]] * point[atom.parents[1]]
        elif zero := ranges.relations.get(atom):
            point[atom] = 0
            number = -value(zero, point) * pow(zero[atom], -1, p)
        else:
            number = atom.lo if atom.lo == atom.hi else below(p)
        point[atom] = number % p
    return point


def _lost_quotients(ranges: Ranges, p: int, results: list[Operand]) -> dict[Atom, int]:
    """Those that do not cancel, each with the derivative of a random sum of the results."""
    rng = random.Random(0)
    point = _point(ranges, p, rng.randrange)
    slopes = combine(*((rng.randrange(p), form) for result in results for form in result.parts))
    lost = {}
    for atom in reversed(ranges.circuit.atoms):
        if slope := slopes.get(atom, 0) % p:
            if atom.kind is Kind.QUOTIENT:
                lost[atom] = slope
            factors = [point[parent] for parent in atom.parents[::-1]]
            derivatives = zip(atom.parents, factors, strict=True)
            for parent, c in derivatives if atom.kind is Kind.PRODUCT else atom.form.items():
                slopes[parent] = slopes.get(parent, 0) + slope * c
    return lost


class Sweep:
    """Settles the lost quotients, oldest first, so that each proof can rest on the earlier ones."""

    def __init__(self, ranges: Ranges, p: int, lost: dict[Atom, int]) -> None:
        self.ranges, self.p, self.lost = ranges, p, lost
        rng = random.Random(0)
        self.samples = [
            ranges.circuit.run(lambda atom: rng.randint(atom.lo, atom.hi)) for _ in range(SAMPLES)
        ]
        self.open: list[Atom] = []

    def run(self) -> None:
        for atom in list(self.ranges.circuit.atoms):
            atom.narrow(*atom.implied())
            if atom in self.lost and atom.lo < atom.hi:
                self._settle(atom)
            elif atom.kind is not Kind.PRODUCT:
                self._shorten(atom)
        self._refuse(self.open)

    @staticmethod
    def _refuse(unsettled: Iterable[Atom]) -> None:
        """A part of an input is no carry: it fails the identity, which names a result."""
        reason = "a carry or other high bits from here are lost, and not shown to be constant"
        for atom in unsettled:
            if atom.parents[0].kind is not Kind.INPUT:
                raise Refused(reason, atom.parents[0].where)

    def _constant(self, form: Form) -> int | None:
        seen = {value(form, sample) for sample in self.samples}
        number = seen.pop()
        return number if not seen and self.ranges.proves(form, number, number) else None

    def _settle(self, atom: Atom) -> None:
        if (number := self._constant({atom: 1})) is not None:
            atom.narrow(number, number)
            atom.parents[0].narrow(number << atom.shift, (number + 1 << atom.shift) - 1)
            return
        # In signed tricks a lost borrow equals a bit that is used, and only their sum is constant.
        self.open.append(atom)
        form = self._relatives(atom, self.open)
        if len(form) > 1 and (number := self._constant(form)) is not None:
            self.ranges.relations[atom] = combine((1, form), (-number, {ONE: 1}))
            self.open = [other for other in self.open if other not in form]
        elif not any(other.index > atom.index for other in self._relatives(atom, [*self.lost])):
            self._refuse(form)

    def _relatives(self, atom: Atom, others: list[Atom]) -> Form:
        """Those whose weight in the results is like `atom`'s, with their weights."""
        p = self.p
        unit = 16 * pow(self.lost[atom], -1, p)
        weights = {other: (self.lost[other] * unit + p // 2) % p - p // 2 for other in others}
        return {other: weight for other, weight in weights.items() if abs(weight) <= SMALL}

    def _shorten(self, atom: Atom) -> None:
        """The top word of an element has a spare bit, or almost, which keeps later proofs local."""
        if atom.lo >= 0 and atom.width in (32, 64):
            half = 1 << atom.width - 1
            if all(sample[atom] < half for sample in self.samples):
                for most in (half - 1, half + (half >> 16)):
                    if atom.hi <= most or self.ranges.proves({atom: 1}, 0, most):
                        return atom.narrow(0, most)
