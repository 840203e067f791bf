"""FourQ's kernels for x86-64: MULX and ADX for the field, AVX2 for the table scans.

Operations go from memory to memory, since most instructions can take an operand from there.
"""

from ...asm import OUT, X86_64, Function, Interval, Kernel, Mem, Reg, assembly_file, build
from . import radix64
from .formulas import ROUTINES, SCANS
from .radix64 import TIGHT, P
from .unit import Element, Unit

Words = list[Reg]
Source = Mem | Reg


def _parts(a: Element | Mem) -> list[list[Mem]]:
    home = a.home if isinstance(a, Element) else a
    assert home
    return [[home.part(16 * part + 8 * word, 8) for word in range(2)] for part in range(2)]


class Mulx(Unit):
    size = 32

    @staticmethod
    def limits(weight: int) -> list[Interval]:
        return [TIGHT]

    def _chain(self, first: str, rest: str, words: Words, sources: list[Source | int]) -> None:
        for i, (word, source) in enumerate(zip(words, sources, strict=True)):
            self.k.emit(f"{rest if i else first} {word.rw}, {source}")

    def _load(self, words: list[Mem]) -> Words:
        return [self.k.gpr(f"mov {OUT}, {word}") for word in words]

    def _modular(self, first: str, rest: str, a: Words, b: list[Mem] | Words) -> Words:
        """Adds or subtracts in place; bit 127 comes round as a carry or borrow."""
        self._chain(first, rest, a, [*b])
        self.k.emit(f"btr {a[1].rw}, 63")
        self._chain(rest, rest, a, [0, 0])
        return a

    def _store(self, to: list[Mem], words: Words) -> None:
        for memory, word in zip(to, words, strict=True):
            self.k.store(memory, word)

    def _linear(self, first: str, rest: str, a: Element, b: Element, to: Mem | None) -> Mem:
        home = to or self.k.stack(self.size)
        for r, x, y in zip(_parts(home), _parts(a), _parts(b), strict=True):
            self._store(r, self._modular(first, rest, self._load(x), y))
        return home

    def add(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        return Element([radix64.add(*a.bounds, *b.bounds)], self._linear("add", "adc", a, b, to))

    def sub(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        return Element([radix64.sub(*a.bounds, *b.bounds)], self._linear("sub", "sbb", a, b, to))

    def _row(self, factor: Source, b: list[Mem] | Words, flip: int = 0) -> list[Words]:
        """The products of `factor`, with its low `flip` bits inverted, and each word of `b`."""
        k = self.k
        rdx = k.gpr()
        k.emit(f"mov {rdx.out.pinned('rdx')}, {factor}")
        if flip:
            k.emit(f"not {rdx.rw}")
        if flip == 63:
            k.emit(f"btr {rdx.rw}, 63")
        products = [[k.gpr(), k.gpr()] for _ in b]
        for (low, high), word in zip(products, b, strict=True):
            k.emit(f"mulx {high.out}, {low.out}, {word}", rdx.pinned("rdx"))
        return products

    def _terms(self, a: list[Mem], b: list[Mem], *, negate: bool) -> tuple[Words, Words]:
        """a b, or (p - a) b, as four words plus two that belong at the second."""
        low, middle = self._row(a[0], b, 64 * negate)
        other, high = self._row(a[1], b, 63 * negate)
        self._chain("add", "adc", middle, [*other])
        return low + high, middle

    def _dot(self, a: list[list[Mem]], b: list[list[Mem]], *, negate: bool) -> Words:
        total, middle = self._terms(a[0], b[0], negate=False)
        self._chain("add", "adc", total[1:], [*middle, 0])
        outer, middle = self._terms(a[1], b[1], negate=negate)
        self._chain("add", "adc", total, [*outer])
        self._chain("add", "adc", total[1:], [*middle, 0])
        return self._reduce(total)

    def _reduce(self, r: Words) -> Words:
        self.k.emit(f"btr {r[1].rw}, 63")
        self._chain("adc", "adc", r[2:], [*r[2:]])
        self.k.emit(f"btr {r[3].rw}, 63")
        return self._modular("adc", "adc", r[:2], r[2:])

    def mul(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        home = to or self.k.stack(self.size)
        re = self._dot(_parts(a), _parts(b), negate=True)
        im = self._dot(_parts(a), _parts(b)[::-1], negate=False)
        for memory, words in zip(_parts(home), (re, im), strict=True):
            self._store(memory, words)
        (x,), (y,) = a.bounds, b.bounds
        return Element(
            [radix64.reduce(radix64.product(x, y) + radix64.product(x | P - x, y))], home
        )

    def _wide_product(self, a: Words, b: list[Mem] | Words) -> Words:
        """For `a` of a full 128 bits: the two middle terms go on separate carry chains."""
        k = self.k
        low, first = self._row(a[0], b)
        second, high = self._row(a[1], b)
        total, zero = low + high, k.gpr()
        k.emit(f"xor {zero.out:d}, {zero.out:d}")
        for word, x, y in zip(total[1:], [*first, zero], [*second, zero], strict=True):
            k.emit(f"adcx {word.rw}, {x}")
            k.emit(f"adox {word.rw}, {y}")
        return self._reduce(total)

    def sqr(self, a: Element, to: Mem | None = None) -> Element:
        """(x + y)(x - y) + (2 x) y i, where x + y and 2 x are not reduced."""
        home = to or self.k.stack(self.size)
        x, y = _parts(a)
        total, twice = self._load(x), self._load(x)
        self._chain("add", "adc", total, [*y])
        self._chain("add", "adc", twice, [*twice])
        re = self._wide_product(total, self._modular("sub", "sbb", self._load(x), y))
        im = self._wide_product(twice, y)
        for memory, words in zip(_parts(home), (re, im), strict=True):
            self._store(memory, words)
        (v,) = a.bounds
        return Element([radix64.reduce((v + v).fit(128) * (v | radix64.sub(v, v)))], home)


def _scan(prototype: str, elements: int) -> Kernel:
    k = Kernel(X86_64, prototype)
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
    return [build(k) for k in kernels + [_scan(*scan) for scan in SCANS.items()]]


FILES = {
    "fourq_x86_64.S": lambda: assembly_file(
        __name__, "FourQ's inner loops with MULX, ADX and AVX2.", *functions()
    )
}
