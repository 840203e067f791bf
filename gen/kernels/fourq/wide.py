"""FourQ's kernels for wide AArch64 cores: 64-bit products, and NEON for the table scans."""

from ...asm import AARCH64, OUT, Interval, Kernel, Mem, Reg, Tuning, assembly_file, build
from ..words64 import ZERO, Words64
from . import radix64
from .formulas import ROUTINES, TABLES, Table
from .radix64 import Radix64
from .unit import Element

SUFFIX = "_wide"
CORES = ("neoverse-v1",)
TUNING = Tuning(slack=1, horizon=32, stretch=0.5, seed=1)

Words = list[Reg]


class Wide(Radix64):
    """An element's registers are the two words of its real part, then those of the other."""

    def __init__(self, k: Kernel) -> None:
        super().__init__(k)
        self.w = Words64(k)

    def _parts(self, a: Element) -> tuple[Words, Words]:
        if a.home and not a.regs:
            a.regs = self.w.load(a.home)
        return a.regs[:2], a.regs[2:]

    def _result(self, bound: Interval, words: Words, to: Mem | None) -> Element:
        if to:
            self.w.store(to, words)
        return Element([bound], to, words)

    def _modular(self, first: str, a: Words, b: Words) -> Words:
        """Adds or subtracts; bit 127 comes round as a carry or borrow."""
        low, high = self.w.chain(first, a, b)
        again = "sub" if first == "sub" else "add"
        return self.w.chain(again, [low, self.w.without_top_bit(high)], [f"{high}, lsr #63"])

    def _linear(self, name: str, a: Element, b: Element) -> Words:
        pairs = zip(self._parts(a), self._parts(b), strict=True)
        return [word for x, y in pairs for word in self._modular(name, x, y)]

    def add(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        return self._result(radix64.add(*a.bounds, *b.bounds), self._linear("add", a, b), to)

    def sub(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        return self._result(radix64.sub(*a.bounds, *b.bounds), self._linear("sub", a, b), to)

    def _product(self, a: Words, b: Words, *, tight: bool = False) -> Words:
        """If both factors are `tight`, the two middle terms add up without a carry."""
        w = self.w
        first, *rest = w.product(a[0], b[0]) + w.product(a[1], b[1])
        middles = [w.product(a[0], b[1]), w.product(a[1], b[0])]
        for middle in [w.chain("add", *middles)] if tight else middles:
            rest = w.chain("add", rest, middle)
        return [first, *rest]

    def _reduce(self, r: Words, *, signed: bool = False) -> Words:
        """Bit 254 comes round as a carry. A signed value has that carry set already, unless it is
        negative; this adds 2^254."""
        w = self.w
        low, high = w.op("extr", r[2], r[1], "#63"), w.op("extr", r[3], r[2], "#63")
        if not signed:
            self.k.emit(f"cmn {high}, {high}")
        return self._modular("adc", [r[0], w.without_top_bit(r[1])], [low, w.without_top_bit(high)])

    def mul(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        """Karatsuba: (x + y i)(u + v i) = x u - y v + ((x + y)(u + v) - x u - y v) i."""
        w, (x, y), (u, v) = self.w, self._parts(a), self._parts(b)
        sums = w.chain("add", x, y), w.chain("add", u, v)
        xu, yv = self._product(x, u, tight=True), self._product(y, v, tight=True)
        both = self._product(*sums)
        self.k.emit(f"cmn {ZERO}, {ZERO}")  # borrows one, since 2^254 - 1 is a multiple of p
        re = self._reduce(w.chain("sbc", xu, yv, carry_out=True), signed=True)
        im = self._reduce(w.chain("sub", both, w.chain("add", xu, yv)))
        return self._result(radix64.karatsuba(*a.bounds, *b.bounds), re + im, to)

    def sqr(self, a: Element, to: Mem | None = None) -> Element:
        """(x + y i)^2 = (x + y)(x - y) + (2 x) y i."""
        w, (x, y) = self.w, self._parts(a)
        total, twice = w.chain("add", x, y), w.chain("add", x, x)
        difference = self._modular("sub", x, y)
        im, re = self._product(twice, y), self._product(total, difference)
        return self._result(radix64.square(*a.bounds), self._reduce(re) + self._reduce(im), to)


def _scan(shape: Table) -> Kernel:
    k = Kernel(AARCH64, shape.scan_prototype(SUFFIX), CORES)
    out, table, count, digit = k.args
    size = Wide.size * shape.elements
    found = [k.vec() for _ in range(0, size, 16)]
    for reg in found:
        k.undefined(reg)  # one entry replaces every bit
    remaining = k.vec(f"dup {OUT}.2d, {k.gpr(f'lsr {OUT}, {digit}, #1')}")
    minus_one = k.vec(f"movi {OUT}.2d, #0xffffffffffffffff")

    with k.loop(count), k.step("scan"):
        mask = k.vec(f"cmeq {OUT}.2d, {remaining}.2d, #0")
        k.emit(f"add {remaining.out}.2d, {remaining}.2d, {minus_one}.2d")
        for i, reg in enumerate(found):
            part = k.load(k.at(table, 16 * i, 16), k.vec())
            k.emit(f"bit {reg.rw}.16b, {part}.16b, {mask}.16b")
        k.emit(f"add {table.out}, {table}, #{size}")

    with k.step("negate"):
        sign = k.gpr(f"sbfx {OUT}, {digit}, #0, #1")
        odd = k.vec(f"dup {OUT}.2d, {sign}")
        p_or_zero = k.copy(odd)
        k.emit(f"ins {p_or_zero.rw}.d[1], {k.gpr(f'lsr {OUT}, {sign}, #1')}")
        for first, second, t in (found[0:6:2], found[1:6:2]):
            old = k.copy(first)
            k.emit(f"bit {first.rw}.16b, {second}.16b, {odd}.16b")
            k.emit(f"bit {second.rw}.16b, {old}.16b, {odd}.16b")
            k.emit(f"eor {t.out}.16b, {t}.16b, {p_or_zero}.16b")
        for i, reg in enumerate(found):
            k.store(k.at(out, 16 * i, 16), reg)
    return k


def kernels() -> list[Kernel]:
    found = []
    for routine in ROUTINES:
        found.append(k := Kernel(AARCH64, routine.prototype(suffix=SUFFIX), CORES))
        unit = Wide(k)
        routine.formula(k, unit, unit)
    return found + [_scan(shape) for shape in TABLES]


def wide() -> str:
    functions = [build(k, [TUNING]) for k in kernels()]
    return assembly_file(__name__, "FourQ's inner loops on 64-bit products.", *functions)


FILES = {"fourq_wide_aarch64.S": wide}
