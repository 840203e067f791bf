"""Two multiplications at once in NEON (Lenngren, 6.2.1): what AArch64 and ARMv7 share.

A column is a register of two 64-bit sums. Its `bound` is an Interval that covers both.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

from ...asm import Interval, Kernel, Mem, Reg
from .constants import Constants
from .radix import CARRIED, LIMBS, LOOSE, RADIX25, Term, held

PAIR_BYTES = 80
PAIR_MUL = "void ncv_x25519_pair_mul(uint32_t r[20], const uint32_t f[20], const uint32_t g[20])"
PAIR_MUL_DOC = """Limb i of the two elements is at 2i and 2i + 1. f and g are loose, and r, which
overlaps neither, comes out carried."""


Pair = list[Reg]


class Vector(ABC):
    def __init__(self, kernel: Kernel, constants: Constants) -> None:
        self.k, self.constants = kernel, constants

    @abstractmethod
    def load(self, memory: Mem, bounds: list[Interval]) -> Pair: ...

    @abstractmethod
    def store(self, memory: Mem, pair: Pair) -> None: ...

    @abstractmethod
    def mul(self, f: Pair, g: Pair) -> Pair:
        """The carried products; squares if `f` is `g`."""

    def carried(self, memory: Mem) -> Pair:
        return self.load(memory, CARRIED)

    def loose(self, memory: Mem) -> Pair:
        return self.load(memory, LOOSE)

    def mul_to(self, to: Mem, f: Pair, g: Pair) -> None:
        self.store(to, self.mul(f, g))

    @abstractmethod
    def add_shifted(self, onto: Reg, column: Reg, shift: int) -> None: ...

    @abstractmethod
    def add_wrapped(self, onto: Reg, top: Reg) -> None:
        """onto += 19 (top >> 25)."""

    @abstractmethod
    def low(self, column: Reg, i: int) -> Reg:
        """A new column with just the bits of limb i."""

    def columns(
        self,
        multiply: Callable[[Term, Reg | None], Reg],
        finish: Callable[[int, Reg], None],
        *,
        square: bool,
        start: int,
    ) -> None:
        """Sums the columns one by one from the even `start`, with the carries close behind.

        `finish(i, column)` takes each limb: the column's low bits, but all of it for start + 1.
        """
        order = [(start + n) % len(LIMBS) for n in LIMBS]
        terms = list(RADIX25.terms(square=square))
        h: dict[int, Reg] = {}

        def carry(i: int) -> None:
            if i == LIMBS[-1]:
                self.add_wrapped(h[0], h[i])
            else:
                self.add_shifted(h[i + 1], h[i], RADIX25.bits(i))

        def retire(i: int) -> None:
            carry(i)
            if i in order[:2]:  # the carries come round to these two again
                h[i] = self.low(h[i], i)
            else:
                finish(i, h[i])

        for n, i in enumerate(order):
            for term in terms:
                if term.column == i:
                    h[i] = multiply(term, h.get(i))
            if n >= 2:
                retire(order[n - 2])
        for i in order[-2:]:
            retire(i)
        carry(start)
        for i in order[:2]:
            finish(i, h[i])


def pair_mul(field: Vector) -> Kernel:
    field.k.disjoint(*field.k.args)
    r, f, g = (field.k.at(pointer, 0, PAIR_BYTES) for pointer in field.k.args)
    field.mul_to(r, field.loose(f), field.loose(g))
    return field.k


def accumulate(column: Reg, more: Interval) -> None:
    column.bound = held((column.bound or Interval.of(0)) + more, 64, "a column")
