"""Radix 2^64 on x86-64, from memory to memory: with MULX alone, and with ADCX and ADOX too."""

from collections.abc import Iterable, Iterator, Sequence

from ...asm import OUT, X86_64, Interval, Kernel, Mem, Reg
from .saturated import BYTES, WRAP, Element, Saturated, Words
from .state import Ladder

WORDS = range(4)


class Mulx(Saturated):
    """`pieces` emits other work, which must leave the flags alone: one piece after each MULX."""

    arch = X86_64
    name = "mulx"

    def __init__(self, kernel: Kernel, pieces: Iterator[bool] | None = None) -> None:
        super().__init__(kernel)
        self.pieces = pieces or iter(())

    def _words(self, f: Element) -> list[Mem]:
        assert f.memory
        return [f.memory.part(8 * i, 8) for i in WORDS]

    def _read(self, word: Reg | Mem) -> Reg:
        return word if isinstance(word, Reg) else self.k.gpr(f"mov {OUT}, {word}")

    def _write(self, to: Mem | None, words: Iterable[Reg], bound: Interval) -> Element:
        result = Element(to or self.k.stack(BYTES), bound)
        for place, word in zip(self._words(result), words, strict=True):
            self.k.store(place, word)
        return result

    def _chain(self, first: str, rest: str, words: list[Reg], *operands: Reg | Mem | int) -> None:
        """Runs along `words`; missing operands are zero."""
        for i, word in enumerate(words):
            operand = operands[i] if i < len(operands) else 0
            self.k.emit(f"{rest if i else first} {word.rw}, {operand}")

    def _mulx(self, rdx: Reg, other: Reg | Mem) -> tuple[Reg, Reg]:
        low, high = self.k.gpr(), self.k.gpr()
        self.k.emit(f"mulx {high.out}, {low.out}, {other}", rdx.pinned("rdx"))
        next(self.pieces, False)
        return low, high

    def _row(self, rdx: Reg, others: Words, onto: Sequence[Reg] = ()) -> list[Reg]:
        """rdx * others, plus the one word `onto` if that is given."""
        words = list(onto) or list(self._mulx(rdx, others[0]))
        for n, other in enumerate(others[len(words) - 1 :]):
            low, high = self._mulx(rdx, other)
            self.k.emit(f"{'adc' if n else 'add'} {words[-1].rw}, {low}")
            words.append(high)
        self.k.emit(f"adc {words[-1].rw}, 0")
        return words

    def _add_row(self, words: list[Reg], rdx: Reg, others: Words) -> Reg:
        """words += rdx * others; returns the fifth word."""
        *row, top = self._row(rdx, others)
        self._chain("add", "adc", [*words, top], *row)
        return top

    def _add_folded(self, low: list[Reg], rdx: Reg, high: Words, excess: Reg) -> None:
        """low += rdx * high + excess, for three words of `high`."""
        self._chain("add", "adc", low, *self._row(rdx, high, [excess]))

    def _fold(self, low: Words, factor: int, high: Words) -> list[Reg]:
        k, words = self.k, [self._read(word) for word in low]
        rdx = k.gpr(f"mov {OUT:d}, {factor}")
        product, top = self._mulx(rdx, high[3])
        self._chain("add", "adc", [words[3], top], product)
        k.emit(f"btr {words[3].rw}, 63")
        k.emit(f"adc {top.rw}, {top}")
        k.emit(f"imul {top.out}, {top}, 19")
        self._add_folded(words, rdx, high[:3], top)
        return words

    def _product(self, f: Element, g: Element) -> Words:
        first, *rest = self._words(g)
        words = self._row(self._read(first), self._words(f))
        for i, word in enumerate(rest, 1):
            words.append(self._add_row(words[i:], self._read(word), self._words(f)))
        return words

    def _cross_products(self, f: list[Mem]) -> list[Reg]:
        """Words 1 to 6 of the sum of f_i f_j 2^(64 (i + j)) over i < j."""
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

    def _square(self, f: Element) -> Words:
        cross = self._cross_products(self._words(f))
        cross.append(self.k.gpr(f"xor {OUT:d}, {OUT:d}"))
        self._chain("add", "adc", cross, *cross)
        words: list[Reg] = []
        for word in self._words(f):
            rdx = self._read(word)
            for half in self._mulx(rdx, rdx):
                if n := len(words):
                    self.k.emit(f"{'adc' if n > 1 else 'add'} {cross[n - 1].rw}, {half}")
                words.append(cross[n - 1] if n else half)
        return words

    def _wrapping(self, name: str, f: Element, g: Element) -> list[Reg]:
        rest = {"add": "adc", "sub": "sbb"}[name]
        words = [self._read(word) for word in self._words(f)]
        self._chain(name, rest, words, *self._words(g))
        excess = self.k.gpr(f"sbb {OUT:d}, {OUT:d}")
        self.k.emit(f"and {excess.rw:d}, {WRAP}")
        self._chain(name, rest, words, excess)
        return words

    def read_move(self, ladder: Ladder) -> None:
        k = self.k
        word = k.gpr(f"mov {OUT:d}, {ladder.count:d}")
        k.emit(f"shr {word.rw:d}, 6")
        word = k.gpr(f"mov {OUT}, [{ladder.state}+8*{word}]", ladder.moves)
        word = k.gpr(f"shrx {OUT}, {word}, {ladder.count}")
        k.emit(f"shr {word.rw:d}, 1")

    def _select(self, f: Element, g: Element) -> list[Reg]:
        words = [self._read(word) for word in self._words(g)]
        for word, other in zip(words, self._words(f), strict=True):
            self.k.emit(f"cmovc {word.rw}, {other}")
        return words


class Adx(Mulx):
    """The same sums, with two chains at once: one through CF and one through OF."""

    name = "adx"

    def _clear_flags(self) -> Reg:
        """Returns a zero."""
        return self.k.gpr(f"xor {OUT:d}, {OUT:d}")

    def _add_row(self, words: list[Reg], rdx: Reg, others: Words) -> Reg:
        zero = self._clear_flags()
        for i in WORDS:
            low, high = self._mulx(rdx, others[i])
            self.k.emit(f"adcx {words[i].rw}, {low}")
            if i < WORDS[-1]:
                self.k.emit(f"adox {words[i + 1].rw}, {high}")
        self.k.emit(f"adox {high.rw}, {zero}")
        self.k.emit(f"adc {high.rw}, 0")
        return high

    def _add_folded(self, low: list[Reg], rdx: Reg, high: Words, excess: Reg) -> None:
        zero = self._clear_flags()
        self.k.emit(f"adox {low[0].rw}, {excess}")
        for i, word in enumerate(high):
            below, above = self._mulx(rdx, word)
            self.k.emit(f"adcx {low[i].rw}, {below}")
            self.k.emit(f"adox {low[i + 1].rw}, {above}")
        self.k.emit(f"adcx {low[3].rw}, {zero}")

    def _square(self, f: Element) -> Words:
        words = self._cross_products(self._words(f))
        zero = self._clear_flags()
        for i, word in enumerate(self._words(f)):  # CF doubles, and OF adds the squares
            rdx = self._read(word)
            for n, half in enumerate(self._mulx(rdx, rdx), 2 * i):
                if n in (0, 7):
                    words.insert(n, half)
                if n:
                    self.k.emit(f"adcx {words[n].rw}, {zero if n == 7 else words[n]}")
                    self.k.emit(f"adox {words[n].rw}, {zero if n == 7 else half}")
        return words
