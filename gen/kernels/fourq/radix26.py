"""The columns, carries and bounds of the representation in src/fourq/radix26.h."""

from collections.abc import Iterator

from ...asm import Interval
from .unit import Unit

LIMBS = 5
BITS = (26, 26, 26, 26, 23)
WRAP = 8  # 2^130 modulo p
LIMB_MAX = (*[2**26 - 1] * 4, 2**23 + 2**12)

# Each column takes the carry of the one before. The last carries back into columns 3 and 4, which
# leaves every limb but the short one strictly within its bits.
COLUMN_ORDER = (3, 4, 0, 1, 2)


def terms(column: int, *, square: bool = False) -> Iterator[tuple[int, int, int]]:
    """(i, j, factor) for each product of limbs i and j; a square lists only i >= j."""
    for i in range(LIMBS):
        j = (column - i) % LIMBS
        if i >= j or not square:
            yield i, j, (1 if i + j < LIMBS else WRAP) * (2 if square and i != j else 1)


def limb(bound: Interval) -> Interval:
    return bound.fit(32, "a limb", signed=True)


def accumulator(bound: Interval) -> Interval:
    return bound.fit(64, "a column", signed=True)


def carried(columns: list[Interval]) -> list[Interval]:
    """The limbs that the carries leave."""
    limbs, carry = list(columns), Interval.of(0)
    for i in (*COLUMN_ORDER, 3):
        total = accumulator(limbs[i] + carry)
        limbs[i], carry = total.low(BITS[i]), total >> BITS[i]
    limbs[4] = limb(limbs[4] + carry)
    return limbs


class Radix26(Unit):
    size = 8 * LIMBS

    @staticmethod
    def limits(weight: int) -> list[Interval]:
        return [Interval(-weight * most, weight * most) for most in LIMB_MAX]
