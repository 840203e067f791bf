"""GF(2^m) on a 64-bit carry-less multiplier, whatever the instruction set.

An element is any value of N words, two to a register. If N is odd, the lowest word stands alone in
the low half of the first register: a product's lowest and highest words then need no alignment.
Part k of a product is a register that adds to words k and k + 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from gen.asm import Kernel, Label, Mem, Reg
from gen.ctable import words
from gen.kernels.gf2m.words import Half
from gen.tables.binary import check_field, fold, word_count
from oracle.gf2m import Field

Element = list[Reg]
Terms = list[Reg | Callable[[], Reg]]  # of one part: known, or still to compute

ROOMY_WORDS = 5  # up to here, registers are to spare between products


class Arithmetic(ABC):
    few_registers = False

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
    def both(self, mask: Reg, a: Reg) -> Reg:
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

    def low_word(self, part: Reg) -> Reg:
        """As the lone word of an element."""
        return part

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

    def _sum(self, terms: Terms) -> Reg | None:
        """Computes the terms, and leaves their sum in their place."""
        total = None
        for term in terms:
            value = term if isinstance(term, Reg) else term()
            total = self.xor(total, value) if total else value
        terms[:] = [total] if total else []
        return total

    def _parts(self) -> list[Terms]:
        """The spare one at the end also stands before part 0."""
        return [[] for _ in range(2 * self.count + 1)]

    def _reduce(self, parts: list[Terms]) -> Element:
        """Folds two words at a time, from the top, as each fold can reach the next two."""
        count = self.count

        def around(at: int) -> list[Reg | None]:
            return [self._sum(parts[i]) for i in (at + 1, at, at - 1)]

        def aligned(above: Reg | None, part: Reg | None, below: Reg | None) -> Reg:
            return part if part and not (below or above) else self.overlap(part, below, above)

        for at in reversed(range(count, 2 * count, 2)):
            above, part, below = around(at)
            if part:
                above = below = aligned(above, part, below)
            for word, reg, side in ((at + 1, above, bool(part)), (at, below, not part)):
                for i, factor in enumerate(self._fold if reg else ()):
                    assert reg
                    parts[word - count + i].append(partial(self.scaled, Half(reg, side), factor))
        pairs = [aligned(*around(at)) for at in reversed(range(count % 2, count, 2))]
        lowest = self._sum(parts[0]) if count % 2 else None
        return ([self.low_word(lowest)] if lowest else []) + pairs[::-1]

    def mul_sum(self, *factors: Element) -> Element:
        """ab + cd + ..., by the schoolbook method.

        With few registers, each part is computed only when the reduction needs it, while the
        factors stay. Otherwise the parts stay, and the second of two factors is read only once.
        """
        roomy, parts = self.count <= ROOMY_WORDS, self._parts()
        if self.few_registers and not roomy and len(factors) > 2:
            return self.add(self.mul_sum(*factors[:2]), self.mul_sum(*factors[2:]))
        for a, b in zip(factors[::2], factors[1::2], strict=True):
            if not roomy:
                self.forget()
            for j, y in reversed(list(enumerate(self._words(b)))):
                for i, x in reversed(list(enumerate(self._words(a)))):
                    parts[i + j].append(partial(self.product, x, y))
                    if not self.few_registers:
                        self._sum(parts[i + j])
        return self._reduce(parts)

    def mul(self, a: Element, b: Element) -> Element:
        return self.mul_sum(a, b)

    def mul_word(self, a: Element, word: int) -> Element:
        """For a constant of one word."""
        factor, parts = self._words(self.constant(word))[0], self._parts()
        for i, x in enumerate(self._words(a)):
            parts[i].append(partial(self.product, x, factor))
        return self._reduce(parts)

    def sqr(self, a: Element, times: int = 1) -> Element:
        for _ in range(times):
            parts = self._parts()
            for i, x in enumerate(self._words(a)):
                parts[2 * i].append(partial(self.product, x, x))
            a = self._reduce(parts)
        return a
