"""Feeds sums of operand words to the sliced multiplier, on each instruction set."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import reduce
from typing import ClassVar, NamedTuple

from gen.asm import OUT, Reg

from .sliced import Slice, Sliced, transpose
from .words import Half, Neon, NeonV7, NeonV8, Words, halves

LANES = 8


class Factor(NamedTuple):
    """The product of the sum of the words `mask` of `a`, and the same sum of `b`."""

    a: Reg
    b: Reg
    mask: int


class Sums:
    """Sums of words by mask, each built from as few known ones as a greedy choice finds."""

    def __init__(self, neon: Neon, word: Callable[[int], Reg]) -> None:
        self._neon, self._word = neon, word
        self._known: dict[int, Reg] = {}

    def __call__(self, mask: int) -> Reg:
        known = self._known
        if mask not in known and mask.bit_count() == 1:
            known[mask] = self._word(mask.bit_length() - 1)
        elif mask not in known:
            parts = [part for part in known if part & mask == part or part ^ mask in known]
            part = max(
                parts, key=lambda p: (p ^ mask in known, p.bit_count()), default=mask & -mask
            )
            known[mask] = self._neon.add(self(part), self(part ^ mask))
        return known[mask]


class Multiplier(ABC):
    width: ClassVar[int]  # products in a full batch
    neon: Neon

    @abstractmethod
    def batch(self, terms: Sequence[Sequence[Factor]]) -> list[Reg]:
        """For each position i, the sum over the terms of their i-th products."""

    @abstractmethod
    def few(self, factors: Sequence[Factor]) -> list[Reg]:
        """Up to four products, too few to fill the lanes with whole words."""

    def _from_quarters(self, straight: Reg, crossed: Reg) -> Reg:
        """A product from (a0 b0, a1 b1) and (a0 b1, a1 b0), for 32-bit halves a_i and b_i."""
        neon = self.neon
        middle = neon.xor([Half(crossed, 0)], [Half(crossed, 1)])
        shifted = neon.shl(middle, 32) + neon.shr(middle, 32)
        low, high = neon.xor(halves(straight), shifted)
        return neon.join((low, high))


def _padded(regs: list[Reg], count: int) -> list[Reg]:
    return regs + regs[-1:] * (count - len(regs))


class MultiplierV7(Multiplier):
    """A Q register holds a word of each operand, so one instruction transposes or adds both."""

    width = LANES
    neon: NeonV7

    def __init__(self, neon: NeonV7) -> None:
        self.neon, self.k = neon, neon.k
        self._sliced = Sliced(
            neon,
            lambda x, y: (neon.add(x[0], y[0]),),
            lambda x, y: [self.k.vec(f"vmull.p8 {OUT}, {x[0].lo}, {y[0].hi}")],
        )

    def _rows(self, factors: Sequence[Factor]) -> list[Reg]:
        def loader(*pointers: Reg) -> Callable[[int], Reg]:
            return lambda i: self.k.load_halves(*(self.k.at(p, 8 * i, 8) for p in pointers))

        sums = {(a, b): Sums(self.neon, loader(a, b)) for a, b, _ in factors}
        with self.k.step("word sums"):
            return [sums[a, b](mask) for a, b, mask in factors]

    def _slices(self, rows: list[Reg]) -> list[Slice]:
        with self.k.step("slice"):
            return [(reg,) for reg in transpose(self.neon, rows, 8)]

    def batch(self, terms: Sequence[Sequence[Factor]]) -> list[Reg]:
        slices = [self._slices(_padded(self._rows(term), LANES)) for term in terms]
        return self._sliced.products(slices)[0][: len(terms[0])]

    def few(self, factors: Sequence[Factor]) -> list[Reg]:
        if len(factors) > 2:
            return self.few(factors[:2]) + self.few(factors[2:])
        if len(factors) == 1:
            return [self.camara(*self._rows(factors))]
        rows = []
        for row in self._rows(factors):
            with self.k.step("swap halves"):
                crossed = self.k.copy(row)
                self.k.emit(f"vrev64.32 {crossed.hi.out}, {crossed.hi}")
            rows += [row, crossed]
        (parts,) = self._sliced.products([self._slices(rows)])
        with self.k.step("join quarters"):
            return list(map(self._from_quarters, parts[::2], parts[1::2]))

    def mask(self, bits: int) -> Reg:
        return self.k.dreg(f"vmov.i64 {OUT}, #{(1 << bits) - 1:#x}", remat=True)

    def camara(self, row: Reg) -> Reg:
        """Camara, Gouvea, Lopez and Dahab's 64-bit multiplier: the bytes that are t places apart
        meet when one operand is rotated by t, and the t products that wrapped move down a word."""
        k, a, b = self.k, row.lo, row.hi
        with k.step("Camara"):
            total = k.vec(f"vmull.p8 {OUT}, {a}, {b}")
            for t in range(1, 5):
                products = []
                for x, y in [(a, b), (b, a)][: 2 if t < 4 else 1]:
                    rotated = k.dreg(f"vext.8 {OUT}, {y}, {y}, #{t}")
                    products.append(k.vec(f"vmull.p8 {OUT}, {x}, {rotated}"))
                part = reduce(self.neon.add, products)
                k.emit(f"veor {part.lo.out}, {part.lo}, {part.hi}")
                if t < 4:
                    k.emit(f"vand {part.hi.out}, {part.hi}, {self.mask(64 - 16 * t)}")
                    k.emit(f"veor {part.lo.out}, {part.lo}, {part.hi}")
                else:
                    k.emit(f"vmov.i64 {part.hi.out}, #0")
                total = self.neon.add(total, k.vec(f"vext.8 {OUT}, {part}, {part}, #{16 - t}"))
        return total


class MultiplierV8(Multiplier):
    """A register holds two words of one operand; pmull and pmull2 take eight lanes each."""

    width = 2 * LANES
    neon: NeonV8

    def __init__(self, neon: NeonV8, pointers: Sequence[Reg], count: int) -> None:
        self.neon, self.k = neon, neon.k
        with self.k.step("load"):
            self._operands = {pointer: self.neon.load(pointer, count) for pointer in pointers}

    def _sliced(self, sides: int) -> Sliced:
        form = "16b" if sides == 2 else "8b"

        def add(x: Reg, y: Reg) -> Reg:
            return self.k.vec(f"eor {OUT}.{form}, {x}.{form}, {y}.{form}")

        return Sliced(
            self.neon,
            lambda x, y: tuple(map(add, x, y)),
            lambda x, y: [self.neon.multiply(x[0], y[1], side) for side in range(sides)],
        )

    @staticmethod
    def _couples(factors: Sequence[Factor]) -> list[tuple[int, int]]:
        """Positions to share a register. The upper halves of the registers that sum some words
        hold the sum of the words one place further on, so that factor comes free."""
        free, couples, lone = dict(zip(factors, range(len(factors)), strict=True)), [], []
        for factor in sorted(factors, key=lambda factor: factor.mask):
            if factor in free:
                first, partner = free.pop(factor), factor._replace(mask=factor.mask << 1)
                if partner in free:
                    couples.append((first, free.pop(partner)))
                else:
                    lone.append(first)
        return couples + list(zip(lone[::2], lone[1::2] + lone[-1:], strict=False))

    def _rows(
        self, factors: Sequence[Factor], couples: list[tuple[int, int]], operand: int
    ) -> list[Reg]:
        neon = self.neon

        def window(words: Words) -> Callable[[int], Reg]:
            def at(i: int) -> Reg:
                word = words[i]
                if word and not word.side:
                    return word.reg
                return neon.join((word, words[i + 1] if i + 1 < len(words) else None))

            return at

        sums = {pointer: Sums(neon, window(words)) for pointer, words in self._operands.items()}
        rows = []
        with self.k.step("word sums"):
            for low, high in ((factors[i], factors[j]) for i, j in couples):
                row = sums[low[:2][operand]](low.mask)
                if high not in (low, low._replace(mask=low.mask << 1)):
                    other = sums[high[:2][operand]](high.mask)
                    row = neon.join((Half(row, 0), Half(other, 0)))
                rows.append(row)
        return rows

    def _slices(self, rows: list[Reg], sides: int) -> list[Reg]:
        with self.k.step("slice"):
            regs = transpose(self.neon, _padded(rows, sides * LANES // 2), 8)
            if sides == 2:
                return regs
            return [self.k.vec(f"uzp{i} {OUT}.4s, {r}.4s, {r}.4s") for i in (1, 2) for r in regs]

    def batch(self, terms: Sequence[Sequence[Factor]]) -> list[Reg]:
        couples = self._couples(terms[0])
        sides = 2 if len(terms[0]) > LANES else 1
        slices: list[list[Slice]] = [
            list(
                zip(*(self._slices(self._rows(t, couples, i), sides) for i in (0, 1)), strict=True)
            )
            for t in terms
        ]
        lanes = [reg for regs in self._sliced(sides).products(slices) for reg in regs]
        return self._in_order(couples, lanes[: len(lanes) // 2], lanes[len(lanes) // 2 :])

    @staticmethod
    def _in_order(couples: list[tuple[int, int]], low: list[Reg], high: list[Reg]) -> list[Reg]:
        found = {j: reg for (_, j), reg in zip(couples, high, strict=False)}
        found |= {i: reg for (i, _), reg in zip(couples, low, strict=False)}
        return [found[i] for i in sorted(found)]

    def few(self, factors: Sequence[Factor]) -> list[Reg]:
        sides = 2 if len(factors) > 2 else 1
        couples = self._couples(factors) if sides == 2 else [(i, i) for i in range(len(factors))]
        a, b = (_padded(self._rows(factors, couples, i), 2) for i in (0, 1))
        with self.k.step("slice"):
            a = [row for row in a for _ in range(2)]
            b = [reg for row in b for reg in (row, self.k.vec(f"rev64 {OUT}.4s, {row}.4s"))]
            slices = zip(transpose(self.neon, a, 8), transpose(self.neon, b, 8), strict=True)
        results = self._sliced(sides).products([list(slices)])
        with self.k.step("join quarters"):
            joined = [list(map(self._from_quarters, parts[::2], parts[1::2])) for parts in results]
        return self._in_order(couples, joined[0], joined[-1])
