"""Reduction and squaring in GF(2^m), on elements of whole words.

An element is any value of N words. With f = z^m + r, everything from word N up folds down by
z^(64N) = z^(64N - m) r, a few shifted copies.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from .words import Neon, Words, halves

MERGE_FROM = 3  # words from which carries are better shifted in than added afterwards


@dataclass(frozen=True)
class Poly:
    """A polynomial of fewer than `bits` coefficients."""

    words: Words
    bits: int

    @staticmethod
    def of(words: Words, bits: int | None = None) -> "Poly":
        bits = 64 * len(words) if bits is None else max(bits, 0)
        return Poly(words[: -(-bits // 64)], bits)

    def above(self, count: int) -> "Poly":
        return Poly.of(self.words[count:], self.bits - 64 * count)


def add(neon: Neon, a: Poly, b: Poly) -> Poly:
    return Poly(neon.xor(a.words, b.words), max(a.bits, b.bits))


def times(neon: Neon, a: Poly, taps: Sequence[int]) -> Poly:
    """`a` times the sum of z^tap."""
    total: Words = []
    for offset, group in groupby(sorted(taps), lambda tap: tap // 64):
        shifts = [tap % 64 for tap in group]
        part: Words = []
        carries: Words = []
        merge = len(a.words) >= MERGE_FROM and len(shifts) > 1
        below = neon.aligned([None, *a.words]) if merge else [None, *a.words]
        for shift in shifts:
            shifted = neon.shl(a.words, shift)
            reach = -(-(a.bits + shift) // 64) if shift else 0
            if merge:
                shifted = neon.or_shr(shifted, below[:reach], 64 - shift)
            else:
                carries = neon.xor(carries, neon.shr(below[1:reach], 64 - shift))
            part = neon.xor(part, shifted)
        total = neon.xor(total, [None] * offset + neon.xor(part, [None, *carries]))
    return Poly.of(total, a.bits + max(taps, default=-a.bits))


class Field:
    def __init__(self, neon: Neon, degree: int, taps: Sequence[int]) -> None:
        self.neon = neon
        self.count = -(-degree // 64)
        self.taps = [tap + 64 * self.count - degree for tap in taps]

    def reduce(self, low: Words, high: Poly) -> Words:
        """N words congruent to low + z^(64N) high."""
        neon, count = self.neon, self.count
        with neon.k.step("reduce"):
            if len(high.words) == count and count % 2 and max(self.taps) < 64:
                # The odd word out goes first. The rest then fold in pairs and overflow no more.
                top = times(neon, high.above(count - 1), self.taps).words
                low = low[:-1] + neon.xor(low[-1:], top[:1])
                high = Poly.of(neon.xor(high.words[:-1], top[1:]))
            while high.bits:
                folded = times(neon, high, self.taps)
                low, high = neon.xor(low, folded.words[:count]), folded.above(count)
        return low

    def _square_folded(self, low: Words, upper: Words, taps: Sequence[int]) -> Poly:
        """low^2 + upper^2 (the sum of z^tap).

        Squaring spreads bits apart, so the fold is cheaper beforehand, at half the length:
        h^2 (E^2 + z O^2) = (h E)^2 + z (h O)^2.
        """
        neon = self.neon
        with neon.k.step("fold upper half"):
            h = Poly.of(neon.aligned(upper))
            even, odd = (times(neon, h, [t // 2 for t in taps if t % 2 == i]) for i in (0, 1))
            even = add(neon, Poly.of(low), even)
        with neon.k.step("spread"):
            words = neon.xor(self._spread(even), neon.shl(self._spread(odd), 1))
        return Poly.of(words, max(2 * even.bits - 1, 2 * odd.bits))

    def _spread(self, a: Poly) -> Words:
        words = [w for x in a.words for w in (halves(self.neon.spread(x)) if x else [None, None])]
        return Poly.of(words, 2 * a.bits - 1).words

    def square(self, low: Words, high: Poly) -> tuple[Words, Poly]:
        """Squares low + z^(64N) high, and gives the result in the same form. Leaving its last
        fold to the next squaring takes that off the critical path."""
        a, half = self.reduce(low, high), -(-self.count // 2)
        taps = [tap + 64 * (2 * half - self.count) for tap in self.taps]
        square = self._square_folded(a[:half], a[half:], taps)
        return square.words[: self.count], square.above(self.count)


class Field283(Field):
    """Five words leave 37 bits to spare. Once the top 32 are folded away, the upper half of an
    element is one register, and its square folds without overflow."""

    def square(self, low: Words, high: Poly) -> tuple[Words, Poly]:
        neon = self.neon
        with neon.k.step("fold top 32 bits"):
            top = neon.shl(neon.shr(low[4:], 32), 5)  # z^288 = z^5 (1 + z^5) (1 + z^7)
            for shift in (5, 7):
                top = neon.xor(top, neon.shl(top, shift))
            lower = neon.xor(low[:2], top)
            upper = neon.extract(neon.join((low[2], low[3])), neon.lower(low[4]), 4)
        # Word 2 belongs to both halves; what its upper part spreads into is dropped.
        square = self._square_folded([*lower, low[2]], halves(upper), self.taps)
        return square.words[: self.count], high
