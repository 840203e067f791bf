"""The bounds of the representation in src/fourq/radix64.h, where every value lies in [0, p].

The kernels for x86-64 and for wide AArch64 cores both take these steps.
"""

from ...asm import Interval
from .unit import Unit

P = 2**127 - 1
TIGHT = Interval(0, P)


def fold(value: Interval) -> Interval:
    """Adds bit 127 to the bits below it."""
    value.fit(128, "a sum")
    lower = Interval(0, min(value.hi, P))
    return lower | (Interval(0, value.hi - 2**127) + 1) if value.hi > P else lower


def add(a: Interval, b: Interval) -> Interval:
    return fold(a + b).within(TIGHT, "a sum")


def sub(a: Interval, b: Interval) -> Interval:
    return add(a, P - b)


def product(a: Interval, b: Interval) -> Interval:
    """Checks that the two middle terms, and the carry into them, fit 128 bits together."""
    middle = a.low(64) * (b >> 64) + (a >> 64) * b.low(64)
    (middle + (a.low(64) * b.low(64) >> 64)).fit(128, "the middle of a product")
    return a * b


def reduce(value: Interval) -> Interval:
    """Splits at bit 127, folds the upper half and adds the two."""
    return add(value.low(127), fold(value.fit(255, "a product") >> 127))


def karatsuba(a: Interval, b: Interval) -> Interval:
    """Either part of a product in GF(p^2). The real one has 2^254 - 1 added."""
    term = product(a, b)
    return reduce(term - term + (2**254 - 1)) | reduce(term + term)


def square(a: Interval) -> Interval:
    """Either part of a square: a sum that is not reduced, times a part or their difference."""
    return reduce((a + a).fit(128) * (a | sub(a, a)))


class Radix64(Unit):
    size = 32

    @staticmethod
    def limits(weight: int) -> list[Interval]:
        return [TIGHT]
