"""Pairs of field elements in AArch64 NEON registers.

A pair is five registers. Register n holds limbs 2n and 2n + 1 of both elements, a and b, as
[a_even, b_even, a_odd, b_odd], or, where it is called planar, as [a_even, a_odd, b_even, b_odd].
Its `bound` is an Interval for each of the two limbs. Four limbs to a register halve the cost of
additions, masks and multiples; umlal reads the low halves and umlal2 the high ones.
A product of signed limbs may leave limb START + 1 just below zero.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from ...asm import OUT, Interval, Mem, Reg, require_within
from .radix import CARRIED, RADIX25, Term, difference, held, sign_of
from .vector import Pair, Vector, accumulate

REGISTERS = range(5)
START = 4  # leaves the wrap from the top limb time to finish under the later columns

M26, M25 = RADIX25.mask(0), RADIX25.mask(1)
BIAS = [(RADIX25.twice_p(i), RADIX25.twice_p(i + 1)) for i in (0, 2)]  # register 0; the others
VECTOR_CONSTANTS = {
    **{f"2p {n}": [even, even, odd, odd] for n, (even, odd) in enumerate(BIAS)},
    "low26": [M26, 0, M26, 0],
    "low25": [M25, 0, M25, 0],
    "masks": [M26, M26, M25, M25],
    "planar masks": [M26, M25, M26, M25],
    "double odd": [0, 0, 1, 1],
    "19, 38": [19, 19, 38, 38],
}


@dataclass(frozen=True)
class Form:
    """A register with its even and odd limbs multiplied by `factors`, or with them swapped."""

    factors: tuple[int, int] = (1, 1)
    swapped: bool = False

    def half(self, limb: int) -> int:
        return limb % 2 ^ self.swapped


PLAIN, SWAPPED = Form(), Form(swapped=True)
DOUBLE, DOUBLE_ODD = Form((2, 2)), Form((1, 2))
FACTOR_FORMS = (DOUBLE_ODD, SWAPPED), (PLAIN, Form((19, 19)))
SQUARE_FORMS = (PLAIN, DOUBLE, SWAPPED), (PLAIN, DOUBLE, Form((19, 38)))


def limb_bounds(pair: Pair) -> list[Interval]:
    return [bound for reg in pair for bound in reg.bound]


class Vector64(Vector):
    @cached_property
    def _nineteen(self) -> Reg:
        return self.k.vec(f"movi {OUT}.4s, #19", remat=True)

    def value(self, text: str, even: Interval, odd: Interval) -> Reg:
        reg = self.k.vec(text)
        reg.bound = held(even, 32, "a limb"), held(odd, 32, "a limb")
        return reg

    def load(self, memory: Mem, bounds: list[Interval]) -> Pair:
        """Five registers of 16 bytes each, or of 8 for a single element."""
        size = memory.size // len(REGISTERS)
        view, regs = "q" if size == 16 else "d", [self.k.vec() for _ in REGISTERS]
        for n in (0, 2):
            both = f"{regs[n].out:{view}}, {regs[n + 1].out:{view}}"
            self.k.emit(f"ldp {both}, {memory.part(n * size, 2 * size)}")
        self.k.emit(f"ldr {regs[4].out:{view}}, {memory.part(4 * size, size)}")
        for n, reg in enumerate(regs):
            reg.bound = bounds[2 * n], bounds[2 * n + 1]
        return regs

    def store(self, memory: Mem, pair: Pair) -> None:
        require_within(limb_bounds(pair), CARRIED, "a product")
        for n in (0, 2):
            self.k.emit(f"stp {pair[n]:q}, {pair[n + 1]:q}, {memory.part(16 * n, 32).out}")
        self.k.store(memory.part(64, 16), pair[4])

    def zip(self, a: Pair, b: Pair, lanes: str = "4s") -> Pair:
        """A pair from the low halves of two; planar if `lanes` is 2d."""
        return [
            self.value(
                f"zip1 {OUT}.{lanes}, {x}.{lanes}, {y}.{lanes}",
                x.bound[0] | y.bound[0],
                x.bound[1] | y.bound[1],
            )
            for x, y in zip(a, b, strict=True)
        ]

    def add(self, f: Pair, g: Pair) -> Pair:
        return [
            self.value(f"add {OUT}.4s, {a}.4s, {b}.4s", *(a.bound[i] + b.bound[i] for i in (0, 1)))
            for a, b in zip(f, g, strict=True)
        ]

    def signed_sub(self, f: Pair, g: Pair) -> Pair:
        """Needs no multiple of p, but suits only the second factor of a product."""
        return [
            self.value(f"sub {OUT}.4s, {a}.4s, {b}.4s", *(a.bound[i] - b.bound[i] for i in (0, 1)))
            for a, b in zip(f, g, strict=True)
        ]

    def sub(self, f: Pair, g: Pair) -> Pair:
        result = []
        for n, a, b in zip(REGISTERS, f, g, strict=True):
            bias = self.constants[f"2p {min(n, 1)}"]
            raised = self.k.vec(f"add {OUT}.4s, {a}.4s, {bias}.4s")
            bounds = [difference(a.bound[i], b.bound[i], 2 * n + i) for i in (0, 1)]
            result.append(self.value(f"sub {OUT}.4s, {raised}.4s, {b}.4s", *bounds))
        return result

    def add_shifted(self, onto: Reg, column: Reg, shift: int) -> None:
        self.k.emit(f"{sign_of(64, column.bound)}sra {onto.rw}.2d, {column}.2d, #{shift}")
        accumulate(onto, column.bound >> shift)

    def add_wrapped(self, onto: Reg, top: Reg) -> None:
        if top.bound >> 25 in Interval.bits(32, signed=top.bound.lo < 0):
            carry = self.k.vec(f"shrn {OUT}.2s, {top}.2d, #25")
            sign = sign_of(32, top.bound >> 25)
            self.k.emit(f"{sign}mlal {onto.rw}.2d, {carry}.2s, {self._nineteen}.2s")
            accumulate(onto, (top.bound >> 25) * 19)
            return
        high = self.k.vec(f"bic {OUT}.16b, {top}.16b, {self.constants['low25']}.16b")
        high.bound = top.bound >> 25 << 25
        for shift in (25, 24, 21):
            self.add_shifted(onto, high, shift)

    def low(self, column: Reg, i: int) -> Reg:
        mask = self.constants[f"low{RADIX25.bits(i)}"]
        reg = self.k.vec(f"and {OUT}.16b, {column}.16b, {mask}.16b")
        reg.bound = column.bound.low(RADIX25.bits(i))
        return reg

    def _derive(self, reg: Reg, form: Form) -> Reg:
        if form.swapped:
            text = f"ext {OUT}.16b, {reg}.16b, {reg}.16b, #8"
        elif form == DOUBLE:
            text = f"add {OUT}.4s, {reg}.4s, {reg}.4s"
        elif form == DOUBLE_ODD:
            text = f"ushl {OUT}.4s, {reg}.4s, {self.constants['double odd']}.4s"
        else:
            factors = self._nineteen if form.factors == (19, 19) else self.constants["19, 38"]
            text = f"mul {OUT}.4s, {reg}.4s, {factors}.4s"
        return self.value(text, reg.bound[0] * form.factors[0], reg.bound[1] * form.factors[1])

    def _multiplier(self, f: Pair, g: Pair) -> Callable[[Term, Reg | None], Reg]:
        """Finds for each term two forms that hold its limbs in the same half."""
        made = {(reg, PLAIN): reg for reg in f + g}

        def make(reg: Reg, form: Form) -> Reg:
            made[reg, form] = made.get((reg, form)) or self._derive(reg, form)
            return made[reg, form]

        if f is not g:  # so that f itself need not stay in registers
            for reg, form in product(f, FACTOR_FORMS[0]):
                make(reg, form)

        def multiply(term: Term, onto: Reg | None) -> Reg:
            orders = [(term.i, term.j)] + [(term.j, term.i)] * (f is g)
            choices = [
                (i, left, j, right)
                for i, j in orders
                for left, right in product(*(SQUARE_FORMS if f is g else FACTOR_FORMS))
                if left.half(i) == right.half(j)
                and left.factors[i % 2] * right.factors[j % 2] == term.factor
            ]
            i, left, j, right = min(
                choices,
                key=lambda c: len({(f[c[0] // 2], c[1]), (g[c[2] // 2], c[3])} - made.keys()),
            )
            a, b = make(f[i // 2], left), make(g[j // 2], right)
            suffix, lanes = ("2", "4s") if left.half(i) else ("", "2s")
            column = onto or self.k.vec()
            sign = sign_of(32, a.bound[i % 2], b.bound[j % 2])
            head = f"mlal{suffix} {column.rw}" if onto else f"mull{suffix} {column.out}"
            self.k.emit(f"{sign}{head}.2d, {a}.{lanes}, {b}.{lanes}")
            accumulate(column, a.bound[i % 2] * b.bound[j % 2])
            return column

        return multiply

    def mul(self, f: Pair, g: Pair, *, planar: bool = False) -> Pair:
        done: dict[int, Reg] = {}
        result: dict[int, Reg] = {}
        gather = "trn1" if planar else "uzp1"

        def finish(i: int, column: Reg) -> None:
            done[i] = self.low(column, i) if i == START else column
            if i % 2 == 0:
                return
            even, text = done[i - 1], f"{gather} {OUT}.4s, {done[i - 1]}.4s, {column}.4s"
            if i == START + 1:
                result[i // 2] = self.value(text, even.bound, column.bound)
                return
            both, masks = self.k.vec(text), self.constants["planar masks" if planar else "masks"]
            text = f"and {OUT}.16b, {both}.16b, {masks}.16b"
            result[i // 2] = self.value(text, even.bound.low(26), column.bound.low(25))

        self.columns(self._multiplier(f, g), finish, square=f is g, start=START)
        return [result[n] for n in REGISTERS]
