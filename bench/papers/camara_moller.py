"""The loop of Möller's inversion (Câmara et al., Algorithm 5), with masks for its branches."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, repeat

from gen.asm import ARMV7, OUT, Kernel, Mem, Reg

A, B, U, V, N = range(5)


class Integers:
    """Numbers are streams of 32-bit limbs, so that each limb is finished before the next starts.
    A stream that uses the carry flag must end before another does."""

    def __init__(self, k: Kernel, limbs: int) -> None:
        self.k, self.limbs = k, limbs

    def at(self, number: int, limb: int) -> Mem:
        return self.k.at(self.k.args[0], 4 * (self.limbs * number + limb), 4)

    def load(self, number: int) -> Iterator[Reg]:
        return (self.k.load(self.at(number, i)) for i in range(self.limbs))

    def store(self, number: int, x: Iterable[Reg]) -> None:
        for i, limb in enumerate(x):
            self.k.store(self.at(number, i), limb)

    def each(self, first: str, rest: str, x: Iterable[Reg], y: Iterable[Reg]) -> Iterator[Reg]:
        for i, (p, q) in enumerate(zip(x, y, strict=False)):
            yield self.k.gpr(f"{rest if i else first} {OUT}, {p}, {q}")

    def add_if(self, mask: Reg, x: Iterable[Reg], y: Iterable[Reg]) -> Iterator[Reg]:
        return self.each("adds", "adcs", x, self.each("and", "and", y, repeat(mask)))

    def subtract_if(self, mask: Reg, x: Iterable[Reg], y: Iterable[Reg]) -> Iterator[Reg]:
        return self.each("subs", "sbcs", x, self.each("and", "and", y, repeat(mask)))

    def negate_if(self, mask: Reg, x: Iterable[Reg]) -> Iterator[Reg]:
        return self.each("subs", "sbcs", self.each("eor", "eor", x, repeat(mask)), repeat(mask))

    def swap_if(self, mask: Reg) -> None:
        for i, (u, v) in enumerate(zip(self.load(U), self.load(V), strict=True)):
            change = self.k.gpr(f"eor {OUT}, {u}, {v}")
            self.k.emit(f"and {change.out}, {change}, {mask}")
            self.k.store(self.at(U, i), self.k.gpr(f"eor {OUT}, {u}, {change}"))
            self.k.store(self.at(V, i), self.k.gpr(f"eor {OUT}, {v}, {change}"))

    def halve(self, x: Iterable[Reg]) -> Iterator[Reg]:
        for low, high in pairwise(x):
            half = self.k.gpr(f"lsr {OUT}, {low}, #1")
            yield self.k.gpr(f"orr {OUT}, {half}, {high}, lsl #31")
        yield self.k.gpr(f"lsr {OUT}, {high}, #1")

    def odd(self, limb: Reg) -> Reg:
        return self.k.gpr(f"sbfx {OUT}, {limb}, #0, #1")

    def borrowed(self, any_register: Reg) -> Reg:
        return self.k.gpr(f"sbc {OUT}, {any_register}, {any_register}")


def moller(limbs: int) -> Kernel:
    prototype = f"void camara_moller_{limbs}(uint32_t *numbers, unsigned steps)"
    k = Kernel(ARMV7, prototype, "cortex-a8", doc="numbers holds a, b, u, v and n; 2n fits.")
    z = Integers(k, limbs)
    with k.loop(k.args[1]):
        with k.step("lines 5 to 10"):
            odd = z.odd(k.load(z.at(A, 0)))
            difference = list(z.subtract_if(odd, z.load(A), z.load(B)))
            less = z.borrowed(odd)
            z.store(B, z.add_if(less, z.load(B), difference))
            z.store(A, z.halve(z.negate_if(less, difference)))
            z.swap_if(less)
        with k.step("lines 11 to 14"):
            u = list(z.subtract_if(odd, z.load(U), z.load(V)))
            u = list(z.add_if(z.borrowed(odd), u, z.load(N)))
            z.store(U, z.halve(z.add_if(z.odd(u[0]), u, z.load(N))))
    return k
