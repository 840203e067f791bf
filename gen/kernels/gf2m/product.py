"""Unreduced products, and sums of products, of operands of a few words."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from gen.asm import AARCH64, ARMV7, VEC, Kernel, Reg, Tuning

from .batch import LANES, Factor, Multiplier, MultiplierV7, MultiplierV8
from .karatsuba import Formula
from .words import Neon, NeonV7, NeonV8, Words, halves

# By words: the splits, outermost first. Their products are 1, 3, 6, 9, 15, 18, 23, 27 and 36.
SPLITS = {
    1: (),
    2: (2,),
    3: (3,),
    4: (2, 2),
    5: (5,),
    6: (2, 3),
    7: (2, 2, 2),
    8: (2, 2, 2),
    9: (3, 3),
}
FEW = 4
UNSAVED_WORDS = 10  # of all operands; up to here, spills cost AArch64 less than saving v8-v15

CORES = {ARMV7: ["cortex-a9"], AARCH64: ["cortex-a53", "cortex-a72"]}
TUNINGS = {ARMV7: [Tuning()], AARCH64: [Tuning(horizon=32, stretch=2)]}
SCAN_TUNINGS = {ARMV7: [Tuning()], AARCH64: [Tuning(horizon=32, stretch=2, vector_first=True)]}


def neon_for(k: Kernel) -> NeonV7 | NeonV8:
    return NeonV7(k) if k.arch is ARMV7 else NeonV8(k)


class Interpolation:
    """Adds up word products as they arrive, whenever that frees a register."""

    def __init__(self, neon: Neon, formula: Formula) -> None:
        self._neon, self._steps = neon, dict(formula.steps)
        self._uses = Counter(part for parts in formula.steps.values() for part in parts)
        self._uses.update(formula.coefficients)
        self.known: dict[int, Reg] = {}

    def advance(self, *, finish: bool) -> None:
        for total, parts in list(self._steps.items()):
            frees = any(self._uses[part] == 1 for part in parts)
            if (finish or frees) and all(part in self.known for part in parts):
                with self._neon.k.step("interpolate"):
                    self.known[total] = self._neon.add(*(self.known[part] for part in parts))
                self._uses.subtract(self._steps.pop(total))


def _batches(count: int, width: int) -> list[range]:
    """Leftovers go first, while no finished product is holding a register."""
    rest = count % width
    sizes = [rest - LANES, LANES] if LANES < rest <= LANES + 2 else [rest]
    sizes += [width] * (count // width)
    return [range(sum(sizes[:i]), sum(sizes[: i + 1])) for i, size in enumerate(sizes) if size]


def _word_products(multiplier: Multiplier, terms: list[list[Factor]]) -> list[Reg]:
    size = len(terms[0])
    if size > FEW:
        return multiplier.batch(terms)
    # There are lanes to spare, so each term gets its own.
    flat = [factor for term in terms for factor in term]
    products = multiplier.few(flat) if len(flat) <= FEW else multiplier.batch([flat])
    with multiplier.neon.k.step("add terms"):
        return [reduce(multiplier.neon.add, products[i::size]) for i in range(size)]


def product(neon: NeonV7 | NeonV8, operands: Sequence[Reg], count: int) -> tuple[Words, Words]:
    """ab, or ab + cd, for `operands` that point to `count` words each.

    It is the sum of the two results: the coefficients at even words, and those at odd words.
    """
    if isinstance(neon, NeonV8) and count * len(operands) <= UNSAVED_WORDS:
        neon.k.volatile_only = [VEC]
    multiplier = (
        MultiplierV7(neon) if isinstance(neon, NeonV7) else MultiplierV8(neon, operands, count)
    )
    formula = Formula(count, SPLITS[count])
    sums = Interpolation(neon, formula)
    for batch in _batches(len(formula.factors), multiplier.width):
        sums.advance(finish=False)
        terms = [
            [Factor(a, b, formula.factors[i]) for i in batch]
            for a, b in zip(operands[::2], operands[1::2], strict=True)
        ]
        products = _word_products(multiplier, terms)
        sums.known.update(zip((1 << i for i in batch), products, strict=True))
    sums.advance(finish=True)
    regs = [sums.known[coefficient] for coefficient in formula.coefficients]
    return halves(*regs[::2]), [None, *halves(*regs[1::2])]
