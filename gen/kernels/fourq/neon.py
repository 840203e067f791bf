"""GF(p^2) in NEON, in Longa's interleaved form: a limb is a pair of lanes (real, imaginary).

With x = a + b i, the product x y is a y + b (i y). So each product of limbs is two multiplications
of a pair by one lane, and both parts of a column share an accumulator.
"""

from abc import abstractmethod
from collections.abc import Callable

from ...asm import Interval, Kernel, Mem, Reg
from .radix26 import BITS, COLUMN_ORDER, LIMBS, Radix26, accumulator, carried, limb, terms
from .unit import Element

# The limbs of each register. Limb 0 is alone because no term scales it.
GROUPS = ((0,), (1, 2), (3, 4))
PLACE = {i: (g, half) for g, group in enumerate(GROUPS) for half, i in enumerate(group)}

Half = tuple[Reg, int]  # a limb: its register, and which half of that


def piece(home: Mem, group: int) -> Mem:
    return home.part(8 * GROUPS[group][0], 8 * len(GROUPS[group]))


class Neon(Radix26):
    def __init__(self, k: Kernel) -> None:
        super().__init__(k)
        self._rotated: tuple[Element, list[Reg]] | None = None

    @abstractmethod
    def load(self, memory: Mem) -> Reg: ...

    @abstractmethod
    def lanewise(self, name: str, group: int, a: Reg, b: Reg | int) -> Reg:
        """add, sub or shl, on 32-bit lanes."""

    @abstractmethod
    def times_i(self, group: int, a: Reg) -> Reg:
        """(re, im) becomes (-im, re)."""

    @abstractmethod
    def mul_add(self, total: Reg | None, pair: Half, factor: Half, part: int) -> Reg:
        """Adds `pair` times one lane of `factor` to `total`, in place, or starts a total."""

    @abstractmethod
    def carry_into(self, total: Reg, previous: Reg, bits: int) -> None: ...

    @abstractmethod
    def finish(self, column: Callable[[int], Reg]) -> list[Reg]:
        """Calls `column` in COLUMN_ORDER, and does the last carries and the narrowing."""

    def registers(self, a: Element) -> list[Reg]:
        if not a.regs and a.home:
            a.regs = [self.load(piece(a.home, g)) for g in range(len(GROUPS))]
        return a.regs

    def _result(self, bounds: list[Interval], regs: list[Reg], to: Mem | None) -> Element:
        result = Element(bounds, None, regs)
        if to:
            store(self.k, result, to)
        return result

    def _linear(
        self, name: str, a: Element, b: Element, bounds: list[Interval], to: Mem | None
    ) -> Element:
        pairs = enumerate(zip(self.registers(a), self.registers(b), strict=True))
        regs = [self.lanewise(name, g, x, y) for g, (x, y) in pairs]
        return self._result([limb(bound) for bound in bounds], regs, to)

    def add(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        bounds = [x + y for x, y in zip(a.bounds, b.bounds, strict=True)]
        return self._linear("add", a, b, bounds, to)

    def sub(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        bounds = [x - y for x, y in zip(a.bounds, b.bounds, strict=True)]
        return self._linear("sub", a, b, bounds, to)

    def mul(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        return self._product(a, b, to, square=False)

    def sqr(self, a: Element, to: Mem | None = None) -> Element:
        return self._product(a, a, to, square=True)

    def _product(self, a: Element, b: Element, to: Mem | None, *, square: bool) -> Element:
        plain = self.registers(b)
        scaled = {(g, 1): reg for g, reg in enumerate(self.registers(a))}
        if not self._rotated or self._rotated[0] is not b:
            self._rotated = b, [self.times_i(g, reg) for g, reg in enumerate(plain)]
        rotated = self._rotated[1]
        bounds = [Interval.of(0)] * LIMBS
        done: list[tuple[Reg, int]] = []

        def lanes(i: int, factor: int) -> Half:
            g, half = PLACE[i]
            if (g, factor) not in scaled:
                scaled[g, factor] = self.lanewise("shl", g, scaled[g, 1], factor.bit_length() - 1)
            return scaled[g, factor], half

        def column(n: int) -> Reg:
            total = None
            for part, pairs in enumerate((plain, rotated)):
                for i, j, factor in terms(n, square=square):
                    g, half = PLACE[j]
                    total = self.mul_add(total, (pairs[g], half), lanes(i, factor), part)
                    either_sign = limb(b.bounds[j] | -b.bounds[j])
                    bounds[n] = accumulator(bounds[n] + limb(a.bounds[i] * factor) * either_sign)
            assert total and n == COLUMN_ORDER[len(done)]
            if done:
                self.carry_into(total, *done[-1])
            done.append((total, BITS[n]))
            return total

        regs = self.finish(column)
        return self._result(carried(bounds), regs, to)


def store(k: Kernel, a: Element, to: Mem) -> None:
    for g, reg in enumerate(a.regs):
        k.store(piece(to, g), reg)
    a.home = to


def in_memory(k: Kernel, a: Element) -> Mem:
    """Where a scalar unit can read `a`."""
    home = a.home or k.stack(Radix26.size)
    if not a.home:
        store(k, a, home)
    return home
