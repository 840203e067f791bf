"""Radix 2^64 with MULX, ADCX and ADOX.

An element is four words in memory, with an Interval for its whole value. A chain of additions
may end without a word for its last carry only where that Interval shows that there is none.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...asm import OUT, Interval, Kernel, Mem, Reg
from .radix import A24

WORDS = range(4)
CARRIED = Interval(0, 2**255 + 2**210)
LOOSE = Interval.bits(256)


Words = Sequence[Reg | Mem]


@dataclass(frozen=True)
class Element:
    memory: Mem
    bound: Interval

    @property
    def words(self) -> list[Mem]:
        return [self[i] for i in WORDS]

    def __getitem__(self, i: int) -> Mem:
        return self.memory.part(8 * i, 8)


class Radix64:
    """Each operation writes `to`, which may be an input, or else a new place in the frame."""

    def __init__(self, kernel: Kernel) -> None:
        self.k = kernel

    def carried(self, memory: Mem) -> Element:
        return Element(memory, CARRIED)

    def loose(self, memory: Mem) -> Element:
        return Element(memory, LOOSE)

    def _read(self, word: Mem) -> Reg:
        return self.k.gpr(f"mov {OUT}, {word}")

    def _write(self, to: Mem | None, words: list[Reg], bound: Interval) -> Element:
        result = Element(to or self.k.stack(32), bound.fit(256, "an element"))
        for i, word in enumerate(words):
            self.k.store(result[i], word)
        return result

    def _chain(self, first: str, rest: str, words: list[Reg], *operands: Reg | Mem | int) -> None:
        """Runs along `words`; missing operands are zero."""
        for i, word in enumerate(words):
            operand = operands[i] if i < len(operands) else 0
            self.k.emit(f"{rest if i else first} {word.rw}, {operand}")

    def _mulx(self, rdx: Reg, other: Reg | Mem) -> tuple[Reg, Reg]:
        low, high = self.k.gpr(), self.k.gpr()
        self.k.emit(f"mulx {high.out}, {low.out}, {other}", rdx.pinned("rdx"))
        return low, high

    def _clear_flags(self) -> Reg:
        """Returns a zero."""
        return self.k.gpr(f"xor {OUT:d}, {OUT:d}")

    def _add_row(self, words: list[Reg], rdx: Reg, others: Words) -> Reg:
        """words += rdx * others; returns the fifth word."""
        zero = self._clear_flags()
        for i in WORDS:
            low, high = self._mulx(rdx, others[i])
            self.k.emit(f"adcx {words[i].rw}, {low}")
            if i < WORDS[-1]:
                self.k.emit(f"adox {words[i + 1].rw}, {high}")
        self.k.emit(f"adox {high.rw}, {zero}")
        self.k.emit(f"adc {high.rw}, 0")
        return high

    def _fold(self, low: list[Reg], factor: int, high: Words, to: Mem | None) -> Element:
        """low + factor high, carried.

        The top words go first. What they put above bit 255 comes back times 19 in the same pass
        that adds the other products, which is three instructions fewer than a pass of its own.
        """
        k, word = self.k, Interval.bits(64)
        rdx = k.gpr(f"mov {OUT:d}, {factor}")
        product, top = self._mulx(rdx, high[3])
        self._chain("add", "adc", [low[3], top], product)
        k.emit(f"btr {low[3].rw}, 63")
        k.emit(f"adc {top.rw}, {top}")
        k.emit(f"imul {top.out}, {top}, 19")
        excess = ((word + word * factor >> 63) * 19).fit(64, "a folded carry")
        zero = self._clear_flags()
        k.emit(f"adox {low[0].rw}, {top}")
        for i in WORDS[:-1]:
            below, above = self._mulx(rdx, high[i])
            k.emit(f"adcx {low[i].rw}, {below}")
            k.emit(f"adox {low[i + 1].rw}, {above}")
        k.emit(f"adcx {low[3].rw}, {zero}")
        total = Interval.bits(255) + Interval.bits(192) * factor + excess
        return self._write(to, low, total.within(CARRIED, "a product"))

    def _reduce(self, to: Mem | None, words: list[Reg], product: Interval) -> Element:
        product.fit(512, "a product")
        return self._fold(words[:4], 38, words[4:], to)

    def mul(self, f: Element, g: Element, to: Mem | None = None) -> Element:
        rdx = self._read(g[0])
        words = list(self._mulx(rdx, f[0]))
        for i in WORDS[1:]:
            low, high = self._mulx(rdx, f[i])
            self.k.emit(f"{'adc' if i > 1 else 'add'} {words[i].rw}, {low}")
            words.append(high)
        self.k.emit(f"adc {words[4].rw}, 0")
        for i in WORDS[1:]:
            (f.bound * g.bound.low(64 * i + 64)).fit(64 * i + 320, "a partial product")
            words.append(self._add_row(words[i:], self._read(g[i]), f.words))
        return self._reduce(to, words, f.bound * g.bound)

    def mul_to(self, to: Mem, f: Element, g: Element) -> None:
        self.mul(f, g, to)

    def _cross_products(self, f: Element) -> list[Reg]:
        """Words 1 to 6 of the sum of f_i f_j 2^(64 (i + j)) over i < j."""
        word = Interval.bits(64)
        sum((word * word << 64 * (i + j) for j in WORDS for i in range(j)), word * 0).fit(448)
        rdx = self._read(f[0])
        words = list(self._mulx(rdx, f[1]))
        for n, other in enumerate((2, 3, 1, 2)):
            rdx = self._read(f[3]) if n == 2 else rdx
            low, high = self._mulx(rdx, f[other])
            self.k.emit(f"{'adc' if n else 'add'} {words[-1].rw}, {low}")
            words.append(high)
        self.k.emit(f"adc {words[-1].rw}, 0")
        self._chain("add", "adc", words[2:], *self._mulx(self._read(f[1]), f[2]))
        return words

    def sqr(self, f: Element, to: Mem | None = None) -> Element:
        words = self._cross_products(f)
        zero = self._clear_flags()
        for i in WORDS:  # CF doubles the cross products, and OF adds the squares
            rdx = self._read(f[i])
            for n, half in enumerate(self._mulx(rdx, rdx), 2 * i):
                if n in (0, 7):
                    words.insert(n, half)
                if n:
                    self.k.emit(f"adcx {words[n].rw}, {zero if n == 7 else words[n]}")
                    self.k.emit(f"adox {words[n].rw}, {zero if n == 7 else half}")
        return self._reduce(to, words, f.bound * f.bound)

    def add_a24(self, a: Element, e: Element) -> Element:
        """a + 121666 e."""
        return self._fold([self._read(word) for word in a.words], A24, e.words, None)

    def _wrapping(self, first: str, rest: str, f: Element, g: Element) -> tuple[list[Reg], Reg]:
        """The words of a sum or difference, and 38 = 2^256 if it left them or else 0."""
        words = [self._read(f[i]) for i in WORDS]
        self._chain(first, rest, words, *(g[i] for i in WORDS))
        excess = self.k.gpr(f"sbb {OUT:d}, {OUT:d}")
        self.k.emit(f"and {excess.rw:d}, 38")
        return words, excess

    def add(self, f: Element, g: Element, to: Mem | None = None) -> Element:
        words, excess = self._wrapping("add", "adc", f, g)
        self._chain("add", "adc", words, excess)
        (Interval(2**256, (f.bound + g.bound).hi) - (2**256 - 38)).fit(256, "a sum that wrapped")
        return self._write(to, words, LOOSE)

    def sub(self, f: Element, g: Element, to: Mem | None = None) -> Element:
        words, excess = self._wrapping("sub", "sbb", f, g)
        self._chain("sub", "sbb", words, excess)
        (Interval((f.bound - g.bound).lo, -1) + (2**256 - 38)).fit(256, "a difference that wrapped")
        return self._write(to, words, LOOSE)

    def select(self, f: Element, g: Element) -> Element:
        """CF ? f : g, leaving the flags alone."""
        words = [self._read(g[i]) for i in WORDS]
        for i in WORDS:
            self.k.emit(f"cmovc {words[i].rw}, {f[i]}")
        return self._write(None, words, f.bound | g.bound)
