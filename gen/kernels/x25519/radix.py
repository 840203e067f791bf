"""Unsaturated limbs modulo 2^255 - 19: their weights, their limits and the table of products."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...asm.bounds import Interval

P = 2**255 - 19
A24 = 121666

# A limb is at most this many 64ths of its radix.
LIMIT_UNIT, LIMIT_CARRIED, LIMIT_LOOSE = 64, 65, 193


@dataclass(frozen=True)
class Term:
    """`factor` f_i g_j belongs to `column`."""

    column: int
    i: int
    j: int
    factor: int

    @property
    def wraps(self) -> bool:
        return self.factor % 19 == 0


@dataclass(frozen=True)
class Radix:
    limbs: int

    def offset(self, i: int) -> int:
        return -(-255 * i // self.limbs)

    def bits(self, i: int) -> int:
        return self.offset(i + 1) - self.offset(i)

    def mask(self, i: int) -> int:
        return (1 << self.bits(i)) - 1

    def twice_p(self, i: int) -> int:
        return 2 * (P >> self.offset(i) & self.mask(i))

    def limits(self, limit: int) -> list[Interval]:
        return [Interval(0, (limit << self.bits(i)) // LIMIT_UNIT) for i in range(self.limbs)]

    def terms(self, *, square: bool) -> Iterator[Term]:
        """The products of a multiplication or a squaring, by rising i and then j."""
        for i in range(self.limbs):
            for j in range(i if square else 0, self.limbs):
                factor = 1 << self.offset(i) + self.offset(j) - self.offset(i + j)
                factor *= (2 if square and i < j else 1) * (19 if i + j >= self.limbs else 1)
                yield Term((i + j) % self.limbs, i, j, factor)


RADIX25 = Radix(10)
LIMBS = range(RADIX25.limbs)
CARRIED = RADIX25.limits(LIMIT_CARRIED)
LOOSE = RADIX25.limits(LIMIT_LOOSE)


def split_factor(term: Term, *, square: bool) -> tuple[int, int]:
    """What to multiply f_i and g_j by beforehand, so that few multiples serve every term."""
    right = 19 if term.wraps else 1
    if square and term.j % 2 and (term.wraps or term.factor == 4):
        right *= 2
    return term.factor // right, right


def bias_of(i: int) -> int:
    """The first limb of 2p that equals limb i: there are only three values."""
    return 2 - i % 2 if i else 0


def difference(a: Interval, b: Interval, i: int) -> Interval:
    """Limb i of a + 2p - b."""
    return (a + RADIX25.twice_p(i) - b).fit(32, "a difference")


def held(bound: Interval, bits: int, what: str = "a value") -> Interval:
    """`bound`, if `bits` bits hold it. Whatever may be negative is in two's complement."""
    return bound.fit(bits, what, signed=bound.lo < 0)


def sign_of(bits: int, *bounds: Interval) -> str:
    """The prefix, s or u, of an instruction that reads all of these from `bits` bits each."""
    signed = any(bound.lo < 0 for bound in bounds)
    for bound in bounds:
        bound.fit(bits, "an operand", signed=signed)
    return "s" if signed else "u"


def pack(values: Sequence[int], size: int = 4) -> bytes:
    return b"".join((value % 256**size).to_bytes(size, "little") for value in values)
