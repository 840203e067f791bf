"""FourQ's kernels for x86-64: MULX for the field, AVX2 for the table scans.

Operations go from memory to memory, since most instructions can take an operand from there.
"""

from collections.abc import Sequence

from ...asm import OUT, X86_64, Function, Interval, Kernel, Mem, Reg, assembly_file, build
from . import radix64
from .formulas import ROUTINES, TABLES, Table
from .radix64 import Radix64
from .unit import Element

Words = list[Reg]
Source = Mem | Reg


def _parts(a: Element | Mem) -> list[list[Mem]]:
    home = a.home if isinstance(a, Element) else a
    assert home
    return [[home.part(16 * part + 8 * word, 8) for word in range(2)] for part in range(2)]


class Mulx(Radix64):
    def _chain(self, first: str, rest: str, words: Words, sources: Sequence[Source | int]) -> None:
        for i, (word, source) in enumerate(zip(words, sources, strict=True)):
            self.k.emit(f"{rest if i else first} {word.rw}, {source}")

    def _load(self, words: list[Mem]) -> Words:
        return [self.k.gpr(f"mov {OUT}, {word}") for word in words]

    def _modular(
        self, first: str, rest: str, a: Words, b: Sequence[Source], reach: int = 2
    ) -> Words:
        """Adds or subtracts in place; bit 127 comes round as a carry or borrow of `reach` words."""
        self._chain(first, rest, a, b)
        self.k.emit(f"btr {a[1].rw}, 63")
        self._chain(rest, rest, a[:reach], [0] * reach)
        return a

    def _store(self, to: list[Mem], words: Words) -> None:
        for memory, word in zip(to, words, strict=True):
            self.k.store(memory, word)

    def _linear(self, first: str, rest: str, a: Element, b: Element, to: Mem | None) -> Mem:
        home = to or self.k.stack(self.size)
        reach = 1 if a is b else 2  # A double is even, so the carry stops at its low bit.
        for r, x, y in zip(_parts(home), _parts(a), _parts(b), strict=True):
            self._store(r, self._modular(first, rest, self._load(x), y, reach))
        return home

    def add(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        return Element([radix64.add(*a.bounds, *b.bounds)], self._linear("add", "adc", a, b, to))

    def sub(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        return Element([radix64.sub(*a.bounds, *b.bounds)], self._linear("sub", "sbb", a, b, to))

    def _sum(self, a: list[Mem], b: list[Mem]) -> Words:
        """Not reduced: it takes all 128 bits."""
        total = self._load(a)
        self._chain("add", "adc", total, b)
        return total

    def _factor(self, word: Source) -> Reg:
        rdx = self.k.gpr()
        self.k.emit(f"mov {rdx.out.pinned('rdx')}, {word}")
        return rdx

    def _mulx(self, factor: Reg, word: Source) -> Words:
        low, high = self.k.gpr(), self.k.gpr()
        self.k.emit(f"mulx {high.out}, {low.out}, {word}", factor.pinned("rdx"))
        return [low, high]

    def _product(self, a: list[Mem], b: list[Mem]) -> Words:
        """For factors below 2^127, whose two middle terms add up without a carry."""
        factor = self._factor(a[0])
        middle, low = self._mulx(factor, b[1]), self._mulx(factor, b[0])
        factor = self._factor(a[1])
        self._chain("add", "adc", middle, self._mulx(factor, b[0]))
        total = low + self._mulx(factor, b[1])
        self._chain("add", "adc", total[1:], [*middle, 0])
        return total

    def _wide_product(self, a: Words, b: Sequence[Source]) -> Words:
        """For any factors: the two middle terms are added one after the other."""
        factor = self._factor(a[0])
        low, first = self._mulx(factor, b[0]), self._mulx(factor, b[1])
        factor = self._factor(a[1])
        second, high = self._mulx(factor, b[0]), self._mulx(factor, b[1])
        total = low + high
        for middle in (first, second):
            self._chain("add", "adc", total[1:], [*middle, 0])
        return total

    def _reduce(self, r: Words, *, signed: bool = False) -> Words:
        """A signed value first has 2^254 added, which inverts the top bit of its upper half."""
        self.k.emit(f"btr {r[1].rw}, 63")
        self._chain("adc", "adc", r[2:], r[2:])
        self.k.emit(f"btr {r[3].rw}, 63")
        if signed:
            self.k.emit("cmc")
        return self._modular("adc", "adc", r[:2], r[2:])

    def _finish(self, home: Mem, re: Words, im: Words, bound: Interval) -> Element:
        for memory, words in zip(_parts(home), (re, im), strict=True):
            self._store(memory, words)
        return Element([bound], home)

    def mul(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        """Karatsuba: (x + y i)(u + v i) = x u - y v + ((x + y)(u + v) - x u - y v) i."""
        (x, y), (u, v) = _parts(a), _parts(b)
        both, yv = self._product(x, u), self._product(y, v)
        re = [self.k.copy(word) for word in both]
        self.k.emit("stc")  # 2^254 - 1 is a multiple of p
        self._chain("sbb", "sbb", re, yv)
        self._chain("add", "adc", both, yv)
        re = self._reduce(re, signed=True)
        im = self._wide_product(self._sum(x, y), self._sum(u, v))
        self._chain("sub", "sbb", im, both)
        bound = radix64.karatsuba(*a.bounds, *b.bounds)
        return self._finish(to or self.k.stack(self.size), re, self._reduce(im), bound)

    def sqr(self, a: Element, to: Mem | None = None) -> Element:
        """(x + y i)^2 = (x + y)(x - y) + (2 x) y i."""
        x, y = _parts(a)
        difference = self._modular("sub", "sbb", self._load(x), y)
        re = self._reduce(self._wide_product(self._sum(x, y), difference))
        im = self._reduce(self._wide_product(self._sum(x, x), y))
        return self._finish(to or self.k.stack(self.size), re, im, radix64.square(*a.bounds))


def _scan(shape: Table) -> Kernel:
    k, elements = Kernel(X86_64, shape.scan_prototype()), shape.elements
    out, table, count, digit = k.args
    size = Mulx.size

    def zero() -> Reg:
        reg = k.vec()
        k.emit(f"vpxor {reg.out:x}, {reg.out:x}, {reg.out:x}")
        return reg

    found, index, minus_one = [zero() for _ in range(elements)], zero(), k.vec()
    k.emit(f"vpcmpeqd {minus_one.out}, {index}, {index}")
    digits = k.vec(f"vpbroadcastd {OUT}, {k.vec(f'vmovd {OUT:x}, {digit:d}'):x}")
    wanted = k.vec(f"vpsrld {OUT}, {digits}, 1")

    with k.loop(count), k.step("scan"):
        mask = k.vec(f"vpcmpeqd {OUT}, {index}, {wanted}")
        k.emit(f"vpsubd {index.out}, {index}, {minus_one}")
        for i, reg in enumerate(found):
            masked = k.vec(f"vpand {OUT}, {mask}, {k.at(table, size * i, size)}")
            k.emit(f"vpor {reg.out}, {reg}, {masked}")
        k.emit(f"add {table.rw}, {size * elements}")

    with k.step("negate"):
        odd = k.vec(f"vpsrad {OUT}, {k.vec(f'vpslld {OUT}, {digits}, 31')}, 31")
        swap = k.vec(f"vpand {OUT}, {odd}, {k.vec(f'vpxor {OUT}, {found[0]}, {found[1]}')}")
        p_or_zero = k.vec(f"vpblendd {OUT}, {odd}, {k.vec(f'vpsrld {OUT}, {odd}, 1')}, 0x88")
        for reg, change in zip(found, (swap, swap, p_or_zero), strict=False):
            k.emit(f"vpxor {reg.out}, {reg}, {change}")
        for i, reg in enumerate(found):
            k.store(k.at(out, size * i, size), reg)
        k.emit("vzeroupper")
    return k


def functions() -> list[Function]:
    kernels = []
    for routine in ROUTINES:
        kernels.append(k := Kernel(X86_64, routine.prototype()))
        unit = Mulx(k)
        routine.formula(k, unit, unit)
    return [build(k) for k in kernels + [_scan(shape) for shape in TABLES]]


FILES = {
    "fourq_x86_64.S": lambda: assembly_file(
        __name__, "FourQ's inner loops with MULX and AVX2.", *functions()
    )
}
