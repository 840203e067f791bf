"""Byte-sliced multiplication: eight word products at once, one in each lane.

Transposing eight words leaves byte j of all of them in slice j. The words are then polynomials
whose coefficients are whole registers, and multiply with no rotations and no masks.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

from gen.asm import Reg

from .karatsuba import interpolate
from .words import Neon

Slice = tuple[Reg, ...]  # one byte position of both operands, however the instruction set holds it
Term = list[Slice]  # a product is wanted of each; several terms are summed
Column = list[Reg]  # one coefficient of the result, a register for each eight lanes

SCHOOLBOOK = 2  # bytes at which Karatsuba stops paying
PACK = 4  # bytes at which coefficients are packed; later would need too many registers


def transpose(neon: Neon, regs: Sequence[Reg], lane: int) -> list[Reg]:
    """Transposes each square of len(regs) lanes."""
    if len(regs) == 1:
        return list(regs)
    half = len(regs) // 2
    low, high = transpose(neon, regs[:half], lane), transpose(neon, regs[half:], lane)
    swapped = [neon.transpose(a, b, lane * half) for a, b in zip(low, high, strict=True)]
    return [pair[side] for side in range(2) for pair in swapped]


@dataclass
class Sliced:
    neon: Neon
    add_slices: Callable[[Slice, Slice], Slice]
    multiply: Callable[[Slice, Slice], Column]  # the first's left operand by the second's right

    def products(self, terms: list[Term]) -> list[list[Reg]]:
        """For each eight lanes, the products in lane order."""
        with self.neon.k.step("sliced product"):
            columns = self._product(terms, packed=True)
        with self.neon.k.step("unslice"):
            return [transpose(self.neon, regs, 16) for regs in zip(*columns, strict=True)]

    def _add(self, a: Column, b: Column) -> Column:
        return list(map(self.neon.add, a, b))

    def _product(self, terms: list[Term], *, packed: bool) -> list[Column]:
        size = len(terms[0])
        if size <= SCHOOLBOOK:
            return [self._coefficient(terms, i) for i in range(2 * size - 1)]
        if packed and size <= PACK:
            return self._pack(self._product(terms, packed=False))
        half = size // 2
        sums = [list(map(self.add_slices, term[:half], term[half:])) for term in terms]
        operands = [[term[:half] for term in terms], [term[half:] for term in terms], sums]
        low, high, middle = (self._product(part, packed=packed) for part in operands)
        stride = half // 2 if packed else half
        return interpolate([low, high], {(0, 1): middle}, stride, self._add)

    def _coefficient(self, terms: list[Term], degree: int) -> Column:
        size = len(terms[0])
        rows = range(max(0, degree - size + 1), min(degree, size - 1) + 1)
        return reduce(self._add, (self.multiply(t[i], t[degree - i]) for t in terms for i in rows))

    def _pack(self, coefficients: list[Column]) -> list[Column]:
        """Coefficients are 15 bits long but a byte apart: split each odd one between its
        neighbours. The two pieces that meet share no bit, so one shift-and-add joins them."""
        op = self.neon.op
        packed = []
        below: Column = []
        for even, above in zip(coefficients[::2], [*coefficients[1::2], []], strict=True):
            odd = [op("shl", reg, count=8, lane=16) for reg in above]
            if odd and below:
                odd = [op("usra", *regs, count=8, lane=16) for regs in zip(odd, below, strict=True)]
            odd = odd or [op("ushr", reg, count=8, lane=16) for reg in below]
            packed.append(self._add(odd, even))
            below = above
        return packed
