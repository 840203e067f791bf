"""Karatsuba's method for any number of parts, over anything that can be added.

With P_i = a_i b_i and P_ij = (a_i + a_j)(b_i + b_j), the product of two n-part polynomials in Y is
(1 + Y + ... + Y^(n-1)) sum P_i Y^i + sum P_ij Y^(i+j), which takes n(n+1)/2 multiplications.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, zip_longest
from typing import TypeVar

T = TypeVar("T")


def interpolate(
    diagonal: Sequence[list[T]],
    cross: dict[tuple[int, int], list[T]],
    stride: int,
    add: Callable[[T, T], T],
) -> list[T]:
    """The coefficients of the product, from those of P_i and P_ij; Y shifts by `stride`."""

    def plus(a: list[T], b: list[T]) -> list[T]:
        return [*map(add, a, b), *a[len(b) :], *b[len(a) :]]

    def overlay(total: list[T], part: list[T], at: int) -> list[T]:
        return total[: at * stride] + plus(total[at * stride :], part)

    parts = len(diagonal)
    summed: list[T] = []
    for i, product in enumerate(diagonal):
        summed = overlay(summed, product, i)
    blocks = [summed[i * stride : (i + 1) * stride] for i in range(parts + 1)]
    # Each block of the first term is a sum of the first few blocks, or of the last few.
    rising, falling = [blocks[0]], [blocks[parts]]
    for i in range(1, parts):
        rising.append(plus(rising[-1], blocks[i]))
        falling.insert(0, plus(blocks[parts - i], falling[0]))
    total = [coefficient for block in rising + falling for coefficient in block]
    for (i, j), product in cross.items():
        total = overlay(total, product, i + j)
    return total


class Formula:
    """A product of `count` words by nested splits, as sums of products of word sums.

    A word sum is a bit mask of words; both operands use the same ones. A sum of products is a bit
    mask over `factors`, and `steps` says which two smaller sums make each.
    """

    def __init__(self, count: int, splits: Sequence[int]) -> None:
        self.factors: list[int] = []
        self.steps: dict[int, tuple[int, int]] = {}
        padded = 1
        for split in splits:
            padded *= split
        words = [1 << i if i < count else 0 for i in range(padded)]
        self.coefficients = self._product(words, splits)[: 2 * count - 1]
        needed = set(self.coefficients)
        for total, parts in reversed(list(self.steps.items())):
            if total in needed:
                needed.update(parts)
            else:
                del self.steps[total]

    def _add(self, a: int, b: int) -> int:
        if a and b and (a ^ b).bit_count() > 1:
            self.steps.setdefault(a ^ b, (a, b))
        return a ^ b

    def _product(self, words: list[int], splits: Sequence[int]) -> list[int]:
        if not splits:
            if words[0] and words[0] not in self.factors:
                self.factors.append(words[0])
            return [1 << self.factors.index(words[0]) if words[0] else 0]
        size = len(words) // splits[0]
        parts = [words[i : i + size] for i in range(0, len(words), size)]
        diagonal = [self._product(part, splits[1:]) for part in parts]
        cross = {
            (i, j): self._product([x ^ y for x, y in zip_longest(parts[i], parts[j])], splits[1:])
            for i, j in combinations(range(splits[0]), 2)
        }
        return interpolate(diagonal, cross, size, self._add)
