"""Long bit strings as lists of 64-bit words, and NEON code that shifts and adds them.

A word is one half of a vector register, or None for zero. Moving words about in a list costs
nothing; the two instruction sets differ in what they must do when a pair of words is then used
that does not share a register.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from gen.asm import OUT, Kernel, Operand, Reg


class Half(NamedTuple):
    reg: Reg
    side: int


Word = Half | None
Words = list[Word]
Pair = tuple[Word, Word]


def halves(*regs: Reg) -> Words:
    return [Half(reg, side) for reg in regs for side in range(2)]


def pairs(words: Sequence[Word]) -> list[Pair]:
    return list(zip_longest(words[::2], words[1::2]))


def whole(pair: Pair) -> Reg | None:
    """The register that is exactly `pair`, if there is one."""
    low, high = pair
    return low.reg if low and low.side == 0 and high == (low.reg, 1) else None


class Neon(ABC):
    """Operations are named as in AArch64: eor, shl, ushr, and usra (add a right shift)."""

    def __init__(self, k: Kernel) -> None:
        self.k = k

    @abstractmethod
    def op(self, name: str, *sources: Reg, count: int = 0, lane: int = 64) -> Reg:
        """One operation on whole registers."""

    @abstractmethod
    def _op_pairs(self, name: str, sources: list[Pair], count: int) -> Pair:
        """One operation on pairs that are not all whole registers."""

    @abstractmethod
    def join(self, pair: Pair) -> Reg:
        """`pair` in one register."""

    @abstractmethod
    def transpose(self, a: Reg, b: Reg, lane: int) -> tuple[Reg, Reg]:
        """Swaps the odd lanes of `a` with the even lanes of `b`."""

    @abstractmethod
    def extract(self, low: Reg, high: Reg, skip: int) -> Reg:
        """The 16 bytes of `low` and `high` that follow the first `skip`."""

    @abstractmethod
    def spread(self, word: Half) -> Reg:
        """The square of a word: its bits, with zeros between them."""

    @abstractmethod
    def load(self, pointer: Reg, count: int) -> Words: ...

    @abstractmethod
    def store(self, pointer: Reg, words: Words) -> None: ...

    def lower(self, word: Word) -> Reg:
        """A register with `word` in its lower half, and anything in the other."""
        return word.reg if word and not word.side else self.join((word, None))

    @abstractmethod
    def assign(self, reg: Reg, pair: Pair) -> None:
        """Copies `pair`; if its second word is zero, the upper half of `reg` is left unknown."""

    def add(self, a: Reg, b: Reg) -> Reg:
        return self.op("eor", a, b)

    def _map(self, name: str, count: int, *sources: Words) -> Words:
        result: Words = []
        for group in zip_longest(*map(pairs, sources), fillvalue=(None, None)):
            regs = [reg for pair in group if (reg := whole(pair))]
            if len(regs) == len(group):
                result += halves(self.op(name, *regs, count=count))
            else:
                result += self._op_pairs(name, list(group), count)
        return result[: max(map(len, sources))]

    def xor(self, first: Words, *others: Words) -> Words:
        for other in others:
            first = self._map("eor", 0, first, other)
        return first

    def shl(self, words: Words, count: int) -> Words:
        """Shifts each word by itself."""
        return self._map("shl", count, words) if count else words

    def shr(self, words: Words, count: int) -> Words:
        return self._map("ushr", count, words)

    def or_shr(self, words: Words, other: Words, count: int) -> Words:
        """`words | other >> count`, word by word, where no two set bits meet."""
        return self._map("usra", count, words, other)

    def aligned(self, words: Words) -> Words:
        """The same words, with each full pair in one register."""
        joined = (halves(self.join(pair)) if all(pair) else pair for pair in pairs(words))
        return [word for pair in joined for word in pair][: len(words)]


def _needs(name: str, column: Sequence[Word]) -> tuple[str, list[Half]] | None:
    """The operation left for one word once zeros are dropped, or None if it is one of them."""
    present = [word for word in column if word]
    if len(present) == len(column):
        return name, present
    return ("ushr", present) if name == "usra" and column[1] else None


def _either(column: Sequence[Word]) -> Word:
    return next(filter(None, column), None)


class NeonV7(Neon):
    """Each half of a Q register is a D register, so stray words take one instruction each."""

    def _emit(self, name: str, to: Operand, sources: list[Operand], count: int, lane: int) -> None:
        if name == "eor":
            self.k.emit(f"veor {to.out}, {sources[0]}, {sources[1]}")
        elif name == "usra":
            if to != sources[0]:
                self.k.assign(to, sources[0])
            self.k.emit(f"vsra.u{lane} {to.rw}, {sources[1]}, #{count}")
        else:
            mnemonic = "vshl.i" if name == "shl" else "vshr.u"
            self.k.emit(f"{mnemonic}{lane} {to.out}, {sources[0]}, #{count}")

    def op(self, name: str, *sources: Reg, count: int = 0, lane: int = 64) -> Reg:
        reg = self.k.vec()
        self._emit(name, reg.whole, [source.whole for source in sources], count, lane)
        return reg

    def _op_pairs(self, name: str, sources: list[Pair], count: int) -> Pair:
        columns = list(zip(*sources, strict=True))
        work = [_needs(name, column) for column in columns]
        if not any(work):
            return _either(columns[0]), _either(columns[1])
        # Updating half of a register in place keeps its pair whole.
        kept = next(filter(None, map(whole, sources)), None)
        if name == "usra" and kept is not whole(sources[0]):
            kept = None
        in_place = kept is not None and (name == "usra" or not all(work))
        reg = self.k.copy(kept) if kept and in_place else self.k.vec()
        result: Words = []
        for side, job in enumerate(work):
            if job:
                words = [Half(reg, w.side) if in_place and w.reg is kept else w for w in job[1]]
                self._emit(job[0], reg.half(side), list(map(self.d, words)), count, 64)
            result.append(Half(reg, side) if job or in_place else _either(columns[side]))
        return result[0], result[1]

    @staticmethod
    def d(word: Half) -> Operand:
        return word.reg.half(word.side)

    def join(self, pair: Pair) -> Reg:
        if reg := whole(pair):
            return reg
        reg = self.k.vec()
        for side, word in enumerate(pair):
            if word:
                self.k.assign(reg.half(side), self.d(word))
            else:
                self.k.emit(f"vmov.i64 {reg.half(side).out}, #0")
        return reg

    def assign(self, reg: Reg, pair: Pair) -> None:
        if pair[0] and not pair[1]:
            self.k.assign(reg.lo, self.d(pair[0]))
        else:
            self.k.assign(reg, self.join(pair))

    def transpose(self, a: Reg, b: Reg, lane: int) -> tuple[Reg, Reg]:
        a, b = self.k.copy(a), self.k.copy(b)
        self.k.emit(f"vswp {a.hi.rw}, {b.lo.rw}" if lane == 64 else f"vtrn.{lane} {a.rw}, {b.rw}")
        return a, b

    def extract(self, low: Reg, high: Reg, skip: int) -> Reg:
        reg, words = self.k.vec(), [low.lo, low.hi, high.lo, high.hi][skip // 8 :]
        for side in range(2):  # as fast as the Q form, and reads only the words that it needs
            self.k.emit(
                f"vext.8 {reg.half(side).out}, {words[side]}, {words[side + 1]}, #{skip % 8}"
            )
        return reg

    def spread(self, word: Half) -> Reg:
        return self.k.vec(f"vmull.p8 {OUT}, {self.d(word)}, {self.d(word)}")

    def load(self, pointer: Reg, count: int) -> Words:
        regs = [self.k.vec() for _ in range(0, count, 2)]
        for i in range(count):
            self.k.emit(f"vldr {regs[i // 2].half(i % 2).out}, {self.k.at(pointer, 8 * i, 8)}")
        return halves(*regs)[:count]

    def store(self, pointer: Reg, words: Words) -> None:
        for i, word in enumerate(words):
            value = self.d(word) if word else self.k.dreg(f"vmov.i64 {OUT}, #0")
            self.k.store(self.k.at(pointer, 8 * i, 8), value)


class NeonV8(Neon):
    """Stray words are first gathered into one register; 64-bit forms clear the upper half."""

    def __init__(self, k: Kernel) -> None:
        super().__init__(k)
        self._joined: dict[Pair, Reg] = {}

    def op(self, name: str, *sources: Reg, count: int = 0, lane: int = 64) -> Reg:
        return self._emit(name, sources, count, {16: "{}.8h", 64: "{}.2d"}[lane])

    def _emit(self, name: str, sources: Sequence[Reg], count: int, form: str) -> Reg:
        if name == "eor":
            form = "{}.8b" if form == "{:d}" else "{}.16b"
            return self.k.vec("eor " + ", ".join(map(form.format, (OUT, *sources))))
        reg = self.k.copy(sources[0]) if name == "usra" else self.k.vec()
        to = reg.rw if name == "usra" else reg.out
        self.k.emit(f"{name} {form.format(to)}, {form.format(sources[-1])}, #{count}")
        return reg

    def _op_pairs(self, name: str, sources: list[Pair], count: int) -> Pair:
        columns = list(zip(*sources, strict=True))
        work = [_needs(name, column) for column in columns]
        if not any(work):
            return _either(columns[0]), _either(columns[1])
        if not all(map(any, columns)):
            name, words = next(filter(None, work))
            word = self._op_words(name, words, count)
            return (word, None) if work[0] else (None, word)
        if not any(sources[0]):
            name, sources = "ushr", sources[1:]
        reg = self.op(name, *map(self.join, sources), count=count)
        return Half(reg, 0), Half(reg, 1)

    def _op_words(self, name: str, words: list[Half], count: int) -> Half:
        """In the lower half, since a Cortex-A53 issues two 64-bit operations at a time."""
        regs = list(map(self.lower, words))
        return self._low(self._emit(name, regs, count, "{:d}"))

    def _low(self, reg: Reg) -> Half:
        """The word in a register whose upper half is zero."""
        self._joined[Half(reg, 0), None] = reg
        return Half(reg, 0)

    def join(self, pair: Pair) -> Reg:
        if pair not in self._joined:
            self._joined[pair] = whole(pair) or self._gather(*pair)
        return self._joined[pair]

    def _gather(self, low: Word, high: Word) -> Reg:
        k = self.k
        if not low:
            zero = k.vec(f"movi {OUT}.16b, #0", remat=True)
            return self._gather(Half(zero, 1), high) if high else zero
        if not high:
            return k.vec(f"mov {OUT:d}, {low.reg}.d[{low.side}]")
        if low.side == high.side:
            return k.vec(f"zip{low.side + 1} {OUT}.2d, {low.reg}.2d, {high.reg}.2d")
        if low.side:
            return self.extract(low.reg, high.reg, 8)
        reg = k.copy(low.reg)
        k.emit(f"mov {reg.rw}.d[1], {high.reg}.d[1]")
        return reg

    def assign(self, reg: Reg, pair: Pair) -> None:
        self.k.assign(reg, self.join(pair) if pair[1] else self.lower(pair[0]))

    def transpose(self, a: Reg, b: Reg, lane: int) -> tuple[Reg, Reg]:
        form = {8: "16b", 16: "8h", 32: "4s", 64: "2d"}[lane]
        even, odd = (self.k.vec(f"trn{i} {OUT}.{form}, {a}.{form}, {b}.{form}") for i in (1, 2))
        return even, odd

    def extract(self, low: Reg, high: Reg, skip: int) -> Reg:
        return self.k.vec(f"ext {OUT}.16b, {low}.16b, {high}.16b, #{skip}")

    def multiply(self, a: Reg, b: Reg, side: int) -> Reg:
        name, form = ("pmull2", "16b") if side else ("pmull", "8b")
        return self.k.vec(f"{name} {OUT}.8h, {a}.{form}, {b}.{form}")

    def spread(self, word: Half) -> Reg:
        return self.multiply(word.reg, word.reg, word.side)

    def load(self, pointer: Reg, count: int) -> Words:
        words: Words = []
        for i in range(0, count, 2):
            size = min(count - i, 2)
            reg = self.k.load(self.k.at(pointer, 8 * i, 8 * size), self.k.vec())
            words += halves(reg) if size == 2 else [self._low(reg)]
        return words

    def store(self, pointer: Reg, words: Words) -> None:
        for i, pair in enumerate(pairs(words)):
            self.k.store(self.k.at(pointer, 16 * i, 16), self.join(pair))
