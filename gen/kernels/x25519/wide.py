"""Radix 2^64 for wide AArch64 cores. Elements stay in registers until the generator spills them."""

from collections.abc import Iterable

from ...asm import AARCH64, OUT, Interval, Kernel, Mem, Reg, Tuning, assembly_file, build
from ..words64 import ZERO, Words64
from .edwards import point_add
from .saturated import (
    BYTES,
    WRAP,
    Element,
    Saturated,
    Words,
    add_and_scan_kernel,
    addition,
    ladder,
    operations,
)
from .scan import scan_one_in_neon
from .state import Ladder

TUNING = Tuning(slack=1, horizon=16, stretch=1, seed=3)


def _registers(words: Words) -> list[Reg]:
    return [word for word in words if isinstance(word, Reg)]


class Wide(Saturated):
    arch = AARCH64
    name = "wide"
    cores = ("neoverse-v1",)

    def __init__(self, kernel: Kernel) -> None:
        super().__init__(kernel)
        self.w = Words64(kernel)

    def _words(self, f: Element) -> list[Reg]:
        if f.memory and not f.regs:
            f.regs.extend(self.w.load(f.memory))
        return f.regs

    def _write(self, to: Mem | None, words: Iterable[Reg], bound: Interval) -> Element:
        result = Element(to, bound, list(words))
        if to:
            self.w.store(to, result.regs)
        return result

    def _row(self, pairs: list[tuple[Reg, Reg]]) -> list[Reg]:
        """The sum of the products, each a word above the one before."""
        w = self.w
        first, *lows = (w.low(*pair) for pair in pairs)
        return [first, *w.chain("add", [w.high(*pair) for pair in pairs], lows)]

    def _product(self, f: Element, g: Element) -> Words:
        w, a, (first, *rest) = self.w, self._words(f), self._words(g)
        words = self._row([(x, first) for x in a])
        for i, y in enumerate(rest, 1):
            words[i:] = w.chain("add", [*words[i:], w.high(a[3], y)], [w.low(x, y) for x in a])
            words[i + 1 :] = w.chain("add", words[i + 1 :], [w.high(x, y) for x in a[:3]])
        return words

    def _square(self, f: Element) -> Words:
        w, a = self.w, self._words(f)
        cross = self._row([(a[i], a[j]) for i, j in ((0, 1), (0, 2), (0, 3), (1, 3), (2, 3))])
        cross[2:] = w.chain("add", cross[2:], w.product(a[1], a[2]))
        doubled = w.chain("add", [*cross, ZERO], cross)
        first, *squares = (half for x in a for half in w.product(x, x))
        return [first, *w.chain("add", doubled, squares)]

    def _fold(self, low: Words, factor: int, high: Words) -> list[Reg]:
        w, words, (*lower, upper) = self.w, _registers(low), _registers(high)
        by = w.constant(factor)
        last, top = w.chain("add", [words[3], w.high(upper, by)], [w.low(upper, by)])
        excess = w.low(w.op("extr", top, last, "#63"), w.constant(19))
        words = w.chain("add", [*words[:3], w.without_top_bit(last)], [w.low(x, by) for x in lower])
        return w.chain("add", words, [excess, *(w.high(x, by) for x in lower)])

    def _wrapping(self, name: str, f: Element, g: Element) -> list[Reg]:
        w = self.w
        words = w.chain(name, self._words(f), self._words(g), carry_out=True)
        excess = w.op("csel", w.constant(WRAP), ZERO, "cs" if name == "add" else "cc")
        return w.chain(name, words, [excess])

    def read_move(self, ladder: Ladder) -> None:
        k = self.k
        word = k.gpr(f"lsr {OUT:w}, {ladder.count:w}, #6")
        word = k.gpr(f"ldr {OUT}, [{ladder.state}, {word}, lsl #3]", ladder.moves)
        k.emit(f"tst {self.w.op('lsr', word, ladder.count)}, #1")

    def _select(self, f: Element, g: Element) -> list[Reg]:
        pairs = zip(self._words(f), self._words(g), strict=True)
        return [self.w.op("csel", x, y, "ne") for x, y in pairs]


def add_and_scan() -> Kernel:
    k = add_and_scan_kernel(Wide)
    k.disjoint(*k.args[3:5])
    with k.step("scan"):
        scan_one_in_neon(k, *k.args[3:])
    return point_add(k, Wide(k), BYTES)


def wide() -> str:
    kernels = ladder(Wide), addition(Wide), add_and_scan(), *operations(Wide)
    functions = [build(kernel, [TUNING]) for kernel in kernels]
    return assembly_file(__name__, "X25519 on 64-bit products, for wide cores.", *functions)


FILES = {"x25519_wide_aarch64.S": wide}
