"""Radix 2^25.5 in AArch64 general registers, with 32-bit products only (Lenngren, 6.2.2).

An element is a list of ten registers. Each register's `bound` is an Interval.
"""

from collections.abc import Iterable

from ...asm import OUT, Interval, Kernel, Mem, Reg, require_within
from .constants import Constants
from .radix import A24, CARRIED, LIMBS, RADIX25, Term, held, sign_of, split_factor

Element = list[Reg]

SCALAR_CONSTANTS = {"a24": [A24]}
LIFT = 1 << 30  # this multiple of p keeps the top column of a signed product positive


class Scalar:
    def __init__(self, kernel: Kernel, constants: Constants) -> None:
        self.k, self.constants = kernel, constants
        self._immediates: dict[int, Reg] = {}

    def value(self, text: str, bound: Interval, bits: int = 32) -> Reg:
        reg = self.k.gpr(text)
        reg.bound = held(bound, bits, text.split(" ", 1)[0])
        return reg

    def _immediate(self, value: int) -> Reg:
        if value not in self._immediates:
            self._immediates[value] = self.k.gpr(f"mov {OUT}, #{value:#x}", remat=True)
            self._immediates[value].bound = Interval.of(value)
        return self._immediates[value]

    def load(self, memory: Mem, bounds: list[Interval]) -> Element:
        limbs = [self.k.gpr() for _ in LIMBS]
        for i in LIMBS[::2]:
            self.k.emit(f"ldp {limbs[i].out:w}, {limbs[i + 1].out:w}, {memory.part(4 * i, 8)}")
        for limb, bound in zip(limbs, bounds, strict=True):
            limb.bound = bound
        return limbs

    def store(self, memory: Mem, f: Element) -> None:
        for i in LIMBS[::2]:
            self.k.emit(f"stp {f[i]:w}, {f[i + 1]:w}, {memory.part(4 * i, 8).out}")

    def scale(self, limb: Reg, factor: int) -> Reg:
        if factor == 2:
            return self.value(f"add {OUT:w}, {limb:w}, {limb:w}", limb.bound * 2)
        constant = self._immediate(factor)
        return self.value(f"mul {OUT:w}, {limb:w}, {constant:w}", limb.bound * factor)

    def _multiply(self, a: Reg, b: Reg, onto: Reg | None) -> Reg:
        sign, product = sign_of(32, a.bound, b.bound), a.bound * b.bound
        if onto is None:
            return self.value(f"{sign}mull {OUT}, {a:w}, {b:w}", product, 64)
        return self.value(f"{sign}maddl {OUT}, {a:w}, {b:w}, {onto}", product + onto.bound, 64)

    def low(self, column: Reg, i: int) -> Reg:
        bound = column.bound.low(RADIX25.bits(i))
        return self.value(f"and {OUT}, {column}, #{RADIX25.mask(i):#x}", bound)

    def add_shifted(self, onto: Reg, column: Reg, shift: int) -> Reg:
        bound = onto.bound + (column.bound >> shift)
        kind = "asr" if column.bound.lo < 0 else "lsr"
        return self.value(f"add {OUT}, {onto}, {column}, {kind} #{shift}", bound, 64)

    def wrap(self, onto: Reg, top: Reg) -> Reg:
        """onto + 19 (top >> 25)."""
        if top.bound >> 25 in Interval.bits(32, signed=top.bound.lo < 0):
            carry = self.value(f"lsr {OUT}, {top}, #25", top.bound >> 25)  # its low half is used
            return self._multiply(carry, self._immediate(19), onto)
        high = self.value(f"and {OUT}, {top}, #{2**64 - 2**25:#x}", top.bound >> 25 << 25, 64)
        for shift in (25, 24, 21):
            onto = self.add_shifted(onto, high, shift)
        return onto

    def sum_terms(self, terms: Iterable[Term], f: Element, g: Element) -> Element:
        multiples: dict[tuple[Reg, int], Reg] = {(limb, 1): limb for limb in f + g}
        sums: dict[int, Reg] = {}
        if any(limb.bound.lo < 0 for limb in f + g):
            sums = {1: self._immediate(-19 * LIFT >> 26), 9: self._immediate(LIFT << 25)}
        for term in terms:
            factors = split_factor(term, square=f is g)
            a, b = keys = (f[term.i], factors[0]), (g[term.j], factors[1])
            for key in keys:
                multiples[key] = multiples.get(key) or self.scale(*key)
            sums[term.column] = self._multiply(multiples[a], multiples[b], sums.get(term.column))
        return [sums[i] for i in LIMBS]

    def _product(self, f: Element, g: Element) -> Element:
        """Limb 1 is finished; each of the others is the low bits of its register.

        Taking f a limb at a time keeps ten sums under way, so that none waits for another.
        """
        h = self.sum_terms(RADIX25.terms(square=f is g), f, g)
        for i in LIMBS[:-1]:
            h[i + 1] = self.add_shifted(h[i + 1], h[i], RADIX25.bits(i))
            if i < 2:
                h[i] = self.low(h[i], i)
        h[0] = self.wrap(h[0], h[9])
        h[1] = self.add_shifted(h[1], h[0], RADIX25.bits(0))
        h[1].bound.within(CARRIED[1], "limb 1 of a product")
        return h

    def mul(self, f: Element, g: Element) -> Element:
        """A squaring if `f` is `g`."""
        h = self._product(f, g)
        limbs = [h[i] if i == 1 else self.low(h[i], i) for i in LIMBS]
        require_within([limb.bound for limb in limbs], CARRIED, "a product")
        return limbs

    def mul_to_words(self, f: Element, g: Element) -> list[Reg]:
        """The carried product with two limbs in a register; `bfi` masks and packs at once."""
        h = self._product(f, g)
        words = [self.low(h[i], i) for i in LIMBS[::2]]
        for i, word in zip(LIMBS[1::2], words, strict=True):
            self.k.emit(f"bfi {word.rw}, {h[i]}, #32, #{32 if i == 1 else RADIX25.bits(i)}")
        return words

    def sub(self, f: Element, g: Element) -> Element:
        """The limbs are signed."""
        pairs = zip(f, g, strict=True)
        return [self.value(f"sub {OUT:w}, {a:w}, {b:w}", a.bound - b.bound) for a, b in pairs]

    def add_a24(self, a: Element, e: Element) -> Element:
        """a + 121666 e. Each carry goes one limb only, which is enough for a factor."""
        sums, limbs, a24 = [], [], self.constants["a24"]
        a24.bound = Interval.of(A24)
        for i in LIMBS:
            sums.append(self._multiply(e[i], a24, a[i]))
            limbs.append(self.low(sums[i], i))
            if i:
                limbs[i] = self.add_shifted(limbs[i], sums[i - 1], RADIX25.bits(i - 1))
        limbs[0] = self.wrap(limbs[0], sums[9])
        return limbs
