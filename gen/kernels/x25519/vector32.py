"""Pairs of field elements in ARMv7 NEON registers.

A pair is ten D registers, each with one limb of both elements and an Interval as its `bound`.
"""

from collections.abc import Sequence

from ...asm import OUT, Interval, Mem, Reg, require_within
from .radix import A24, CARRIED, LIMBS, RADIX25, Term, bias_of, difference, split_factor
from .vector import Pair, Vector, accumulate

VECTOR_CONSTANTS: dict[str, Sequence[int]] = {
    "19": [19, 19],
    "38": [38, 38],
    "0, a24": [0, A24],
    **{f"2p{i}": [RADIX25.twice_p(i)] * 2 for i in range(3)},
}


class Vector32(Vector):
    def value(self, text: str, bound: Interval) -> Reg:
        reg = self.k.dreg(text)
        reg.bound = bound.fit(32, "a limb")
        return reg

    def load(self, memory: Mem, bounds: list[Interval]) -> Pair:
        pair = [self.k.load(memory.part(8 * i, 8), self.k.dreg()) for i in LIMBS]
        for reg, bound in zip(pair, bounds, strict=True):
            reg.bound = bound
        return pair

    def store(self, memory: Mem, pair: Pair) -> None:
        for i, reg in enumerate(pair):
            self.k.store(memory.part(8 * i, 8), reg)

    def add_shifted(self, onto: Reg, column: Reg, shift: int) -> None:
        self.k.emit(f"vsra.u64 {onto.rw}, {column}, #{shift}")
        accumulate(onto, column.bound >> shift)

    def add_wrapped(self, onto: Reg, top: Reg) -> None:
        carry = self.k.vec(f"vshr.u64 {OUT}, {top}, #25")
        for shift in (0, 1, 4):
            part = self.k.vec(f"vshl.i64 {OUT}, {carry}, #{shift}") if shift else carry
            self.k.emit(f"vadd.i64 {onto.out}, {onto}, {part}")
            accumulate(onto, top.bound >> 25 << shift)

    def low(self, column: Reg, i: int) -> Reg:
        limb = self._narrow(column, i)
        reg = self.k.vec(f"vmovl.u32 {OUT}, {limb}")
        reg.bound = limb.bound
        return reg

    def _narrow(self, column: Reg, i: int) -> Reg:
        limb = self.value(f"vmovn.i64 {OUT}, {column}", column.bound.low(RADIX25.bits(i)))
        self.k.emit(f"vbic.i32 {limb.rw}, #{2**32 - 1 - RADIX25.mask(i):#x}")
        return limb

    def _scale(self, limb: Reg, factor: int) -> Reg:
        if factor == 2:
            return self.value(f"vadd.i32 {OUT}, {limb}, {limb}", limb.bound * 2)
        constant = self.constants[str(factor)]
        return self.value(f"vmul.i32 {OUT}, {limb}, {constant}", limb.bound * factor)

    def mul(self, f: Pair, g: Pair) -> Pair:
        multiples = {(limb, 1): limb for limb in f + g}
        result: dict[int, Reg] = {}

        def multiple(limb: Reg, factor: int) -> Reg:
            multiples[limb, factor] = multiples.get((limb, factor)) or self._scale(limb, factor)
            return multiples[limb, factor]

        def multiply(term: Term, onto: Reg | None) -> Reg:
            left, right = split_factor(term, square=f is g)
            a, b = multiple(f[term.i], left), multiple(g[term.j], right)
            column = onto or self.k.vec()
            head = f"vmlal.u32 {column.rw}" if onto else f"vmull.u32 {column.out}"
            self.k.emit(f"{head}, {a}, {b}")
            accumulate(column, a.bound * b.bound)
            return column

        def finish(i: int, column: Reg) -> None:
            if i == 1:
                result[i] = self.value(f"vmovn.i64 {OUT}, {column}", column.bound)
            else:
                result[i] = self._narrow(column, i)

        self.columns(multiply, finish, square=f is g, start=0)
        require_within([result[i].bound for i in LIMBS], CARRIED, "a product")
        return [result[i] for i in LIMBS]

    def add_a24(self, a: Pair, e: Pair) -> Pair:
        """a + [0, 121666] e. Each carry goes one limb only, which is enough for a factor."""
        limbs, carries = [], []
        for i in LIMBS:
            column = self.k.vec(f"vmull.u32 {OUT}, {e[i]}, {self.constants['0, a24']}")
            accumulate(column, e[i].bound * Interval(0, A24))
            bits = RADIX25.bits(i)
            carries.append(self.value(f"vshrn.i64 {OUT}, {column}, #{bits}", column.bound >> bits))
            limbs.append(self._sum(a[i], self._narrow(column, i)))
            if i:
                limbs[i] = self._sum(limbs[i], carries[i - 1])
        limbs[0] = self._sum(limbs[0], self._scale(carries[9], 19))
        return limbs

    def add(self, f: Pair, g: Pair) -> Pair:
        return [self._sum(a, b) for a, b in zip(f, g, strict=True)]

    def sub(self, f: Pair, g: Pair) -> Pair:
        result = []
        for i, a, b in zip(LIMBS, f, g, strict=True):
            raised = self.k.dreg(f"vadd.i32 {OUT}, {a}, {self.constants[f'2p{bias_of(i)}']}")
            bound = difference(a.bound, b.bound, i)
            result.append(self.value(f"vsub.i32 {OUT}, {raised}, {b}", bound))
        return result

    def _sum(self, a: Reg, b: Reg) -> Reg:
        return self.value(f"vadd.i32 {OUT}, {a}, {b}", a.bound + b.bound)

    def cross(self, limb: Reg) -> Reg:
        """Exchanges the lanes."""
        return self.value(f"vrev64.32 {OUT}, {limb}", limb.bound)
