"""Proves the limb bounds of the C in src/x25519/field.h and writes the limits that it asserts.

Each function follows its C namesake statement by statement, on intervals. The C types allow only
these operations on only these inputs, so the proof covers every formula written with them.
"""

from ..asm.bounds import Interval, require_within
from ..ctable import c_file
from ..kernels.x25519 import radix64
from ..kernels.x25519.radix import (
    A24,
    LIMIT_CARRIED,
    LIMIT_LOOSE,
    LIMIT_UNIT,
    RADIX25,
    RADIX51,
    P,
    Radix,
)

Limbs = list[Interval]


class Proof:
    def __init__(self, radix: Radix, limb_bits: int) -> None:
        self.radix, self.limb_bits = radix, limb_bits

    def limb(self, value: Interval) -> Interval:
        return value.fit(self.limb_bits, "a limb")

    def wide(self, value: Interval) -> Interval:
        return value.fit(2 * self.limb_bits, "a column")

    def fe_add(self, a: Limbs) -> Limbs:
        return [self.limb(limb + limb) for limb in a]

    def fe_sub(self, a: Limbs) -> Limbs:
        return [self.limb(limb + self.radix.twice_p(i) - limb) for i, limb in enumerate(a)]

    def fe_carry(self, h: Limbs) -> Limbs:
        v, carry = [], Interval.of(0)
        for i, total in enumerate(h):
            column = self.wide(total + carry)
            v.append(column.low(self.radix.bits(i)))
            carry = (column >> self.radix.bits(i)).fit(64, "a carry")
        low = (v[0] + 19 * carry).fit(64, "the wrapped carry")
        return [low.low(self.radix.bits(0)), self.limb(v[1] + (low >> self.radix.bits(0))), *v[2:]]

    def fe_mul(self, f: Limbs, *, square: bool) -> Limbs:
        h = [Interval.of(0)] * len(f)
        for term in self.radix.terms(square=square):
            right = 19 if term.wraps else 1
            product = self.limb(f[term.i] * (term.factor // right)) * self.limb(f[term.j] * right)
            h[term.column] = self.wide(h[term.column] + product)
        return self.fe_carry(h)

    def fe_add_a24(self, a: Limbs, e: Limbs) -> Limbs:
        return self.fe_carry([self.wide(x + y * A24) for x, y in zip(a, e, strict=True)])

    def fe_to_words(self, a: Limbs) -> None:
        carry, value = Interval(0, 19), Interval.of(0)
        for i, limb in enumerate(a):
            carry = self.limb(limb + carry) >> self.radix.bits(i)
            value += limb << self.radix.offset(i)
        value.within(Interval(0, 2 * P - 1), "a value to reduce")

    def check(self, carried_limit: int = LIMIT_CARRIED, loose_limit: int = LIMIT_LOOSE) -> None:
        carried, loose = self.radix.limits(carried_limit), self.radix.limits(loose_limit)
        require_within(self.fe_add(carried), loose, "a sum")
        require_within(self.fe_sub(carried), loose, "a difference")
        require_within(self.fe_mul(loose, square=False), carried, "a product")
        require_within(self.fe_mul(loose, square=True), carried, "a square")
        require_within(self.fe_add_a24(carried, loose), carried, "a small multiple")
        self.fe_to_words(carried)


def header() -> str:
    Proof(RADIX25, 32).check()
    Proof(RADIX51, 64).check()
    radix64.CARRIED.within(Interval(0, 2 * P - 1), "a value to reduce")
    return c_file(
        __name__,
        "Limits on limbs modulo 2^255 - 19, in units of 1/LIMIT_UNIT of a limb's radix.",
        "#pragma once",
        f"enum {{ LIMIT_UNIT = {LIMIT_UNIT}, LIMIT_CARRIED = {LIMIT_CARRIED}, "
        f"LIMIT_LOOSE = {LIMIT_LOOSE} }};",
    )


FILES = {"x25519_limits.h": header}
