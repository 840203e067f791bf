"""GF(2^m) on a 64-bit carry-less multiplier, whatever the instruction set.

An element is any value of N words, two to a register. If N is odd, the lowest word stands alone in
the low half of the first register: a product's lowest and highest words then need no alignment.
Part k of a product is a register that adds to words k and k + 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gen.asm import Kernel, Label, Mem, Reg
from gen.ctable import words
from gen.kernels.gf2m.words import Half
from gen.tables.binary import check_field, fold, word_count
from oracle.gf2m import Field

Element = list[Reg]
Parts = list[Reg | None]

ROOMY_WORDS = 5  # up to here, registers are to spare between products


class Arithmetic(ABC):
    def __init__(self, k: Kernel, field: Field, constants: Sequence[int] = ()) -> None:
        check_field(field)
        self.k, self.count = k, word_count(field)
        factor = words(fold(field), 1 + bool(fold(field) >> 64))  # two for a trinomial
        data = b"".join(word.to_bytes(8, "little") * 2 for word in factor)
        self._constants = {c: len(data) + 8 * self.count * i for i, c in enumerate(constants)}
        data += b"".join(c.to_bytes(8 * self.count, "little") for c in constants)
        with k.step("constants"):
            self._data = k.constant(data)
            self._fold = [self.repeated(k.at(self._data, 16 * i, 16)) for i in range(len(factor))]

    # What an instruction set supplies

    @abstractmethod
    def xor(self, a: Reg, b: Reg) -> Reg: ...

    @abstractmethod
    def both(self, a: Reg, b: Reg) -> Reg:
        """The bitwise product."""

    @abstractmethod
    def choose(self, mask: Reg, a: Reg, b: Reg) -> Reg:
        """mask ? a : b, at no further cost if `b` is not used again."""

    @abstractmethod
    def product(self, a: Half, b: Half) -> Reg: ...

    @abstractmethod
    def overlap(self, part: Reg | None, below: Reg | None, above: Reg | None) -> Reg:
        """part + (the high word of `below`, the low word of `above`)"""

    @abstractmethod
    def repeated(self, memory: Mem) -> Reg:
        """Loads a word that memory holds twice, for `scaled`."""

    @abstractmethod
    def scaled(self, a: Half, factor: Reg) -> Reg: ...

    @abstractmethod
    def read(self, memory: Mem) -> Reg:
        """Loads two words, or one into the low half."""

    @abstractmethod
    def write(self, memory: Mem, value: Reg) -> None: ...

    @abstractmethod
    def sign_mask(self, value: Reg) -> Reg:
        """All ones if a 32-bit integer is negative."""

    @abstractmethod
    def bit_mask(self, bits: Reg, ordinal: Reg) -> Reg:
        """All ones if bit `ordinal` - 1 of the string at `bits` is set."""

    @abstractmethod
    def branch(self, value: Reg, target: Label, *, if_zero: bool, pointer: bool) -> None:
        """Tests a pointer or a 32-bit integer."""

    def forget(self) -> None:  # noqa: B027
        """Drops the copies of operands, if the instruction set keeps any."""

    @contextmanager
    def only_if(self, value: Reg, *, zero: bool = False, pointer: bool = False) -> Iterator[None]:
        """Runs the body if a public value is not zero, or with `zero` if it is."""
        after = self.k.label()
        with self.k.step("branch"):
            self.branch(value, after, if_zero=not zero, pointer=pointer)
        yield
        self.k.place(after)
        self.forget()

    # Elements

    def _pieces(self, pointer: Reg, offset: int) -> list[Mem]:
        sizes = [8] * (self.count % 2) + [16] * (self.count // 2)
        return [self.k.at(pointer, offset + sum(sizes[:i]), size) for i, size in enumerate(sizes)]

    def load(self, pointer: Reg, offset: int = 0) -> Element:
        with self.k.step("load"):
            return list(map(self.read, self._pieces(pointer, offset)))

    def store(self, pointer: Reg, offset: int, a: Element) -> None:
        with self.k.step("store"):
            for memory, reg in zip(self._pieces(pointer, offset), a, strict=True):
                self.write(memory, reg)

    def constant(self, value: int) -> Element:
        return self.load(self._data, self._constants[value])

    def assign(self, to: Element, a: Element) -> None:
        self.forget()
        for pair in zip(to, a, strict=True):
            self.k.assign(*pair)

    def variable(self, a: Element) -> Element:
        """A copy to `assign` to, in a loop or under a condition."""
        return list(map(self.k.copy, a))

    def add(self, a: Element, b: Element) -> Element:
        return list(map(self.xor, a, b))

    def masked(self, mask: Reg, a: Element) -> Element:
        return [self.both(mask, reg) for reg in a]

    def select(self, mask: Reg, a: Element, b: Element) -> Element:
        return [self.choose(mask, *pair) for pair in zip(a, b, strict=True)]

    # Products

    def _words(self, a: Element) -> list[Half]:
        found = [Half(reg, side) for reg in a for side in range(2)]
        return found[:1] + found[2:] if self.count % 2 else found

    def _accumulate(self, parts: Parts, at: int, term: Reg) -> None:
        old = parts[at]
        parts[at] = self.xor(old, term) if old else term

    def _reduce(self, parts: Parts) -> Element:
        """Folds two words at a time, from the top, as each fold can reach the next two."""
        count, parts = self.count, [*parts, None]  # The spare one also stands before part 0.

        def aligned(at: int) -> Reg:
            part, below, above = parts[at], parts[at - 1], parts[at + 1]
            return part if part and not (below or above) else self.overlap(part, below, above)

        for at in reversed(range(count, 2 * count, 2)):
            if parts[at]:
                pair = aligned(at)
                found = [(at + 1, pair, 1), (at, pair, 0)]
            else:
                neighbours = [(at + 1, parts[at + 1], 0), (at, parts[at - 1], 1)]
                found = [(word, reg, side) for word, reg, side in neighbours if reg]
            for word, reg, side in found:
                for i, factor in enumerate(self._fold):
                    self._accumulate(parts, word - count + i, self.scaled(Half(reg, side), factor))
        pairs = [aligned(at) for at in reversed(range(count % 2, count, 2))]
        return [reg for reg in parts[: count % 2] if reg] + pairs[::-1]

    def mul_sum(self, *factors: Element) -> Element:
        """ab + cd + ..., schoolbook, reduced once. The second of each two is read only once."""
        parts: Parts = [None] * (2 * self.count)
        for a, b in zip(factors[::2], factors[1::2], strict=True):
            if self.count > ROOMY_WORDS:
                self.forget()
            for j, y in reversed(list(enumerate(self._words(b)))):
                for i, x in reversed(list(enumerate(self._words(a)))):
                    self._accumulate(parts, i + j, self.product(x, y))
        return self._reduce(parts)

    def mul(self, a: Element, b: Element) -> Element:
        return self.mul_sum(a, b)

    def mul_word(self, a: Element, word: int) -> Element:
        """For a constant of one word."""
        factor = self._words(self.constant(word))[0]
        parts: Parts = [self.product(x, factor) for x in self._words(a)]
        return self._reduce(parts + [None] * self.count)

    def sqr(self, a: Element, times: int = 1) -> Element:
        for _ in range(times):
            parts: Parts = [None] * (2 * self.count)
            for i, x in reversed(list(enumerate(self._words(a)))):
                parts[2 * i] = self.product(x, x)
            a = self._reduce(parts)
        return a
