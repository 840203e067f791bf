"""Radix 2^32 for 32-bit ARM without NEON, from memory to memory.

UMAAL adds two words to a product, which cannot overflow and needs no flags. Words move two at a
time, since Thumb-2 has one instruction for that.
"""

from collections.abc import Iterable, Iterator

from ...asm import ARMV6, OUT, Interval, Kernel, Mem, Reg, Tuning, assembly_file, build
from .saturated import BYTES, WRAP, Element, Saturated, Words, ladder, operations
from .state import Ladder

WORDS = 8
HELD = 4  # words of the first factor, in each pass of a product
TUNING = Tuning(horizon=8)


class Umaal(Saturated):
    arch = ARMV6
    name = "umaal"
    cores = ("cortex-a9",)
    word_bits = 32

    def __init__(self, kernel: Kernel) -> None:
        super().__init__(kernel)
        self._move = kernel.gpr()
        self._scratch: Mem | None = None

    def _constant(self, value: int) -> Reg:
        """ARMv6 makes eight bits at a time."""
        first, *rest = [value & 0xFF << n for n in range(0, value.bit_length(), 8)]
        reg = self.k.gpr(f"mov {OUT}, #{first:#x}", remat=True)
        for byte in rest:
            reg = self.k.gpr(f"orr {OUT}, {reg}, #{byte:#x}")
        return reg

    def _words(self, f: Element) -> list[Mem]:
        assert f.memory
        return [f.memory.part(4 * i, 4) for i in range(WORDS)]

    def _read(self, words: Words, at: int) -> list[Reg]:
        """Words `at` and `at` + 1, which are both in registers or side by side in memory."""
        first, second = words[at : at + 2]
        if isinstance(first, Reg) and isinstance(second, Reg):
            return [first, second]
        assert isinstance(first, Mem) and isinstance(second, Mem)
        pair = [self.k.gpr(), self.k.gpr()]
        both = Mem(first.base, first.offset, 8)
        self.k.emit(f"ldrd {pair[0].early}, {pair[1].out}, {both}")
        for reg, word in zip(pair, (first, second), strict=True):
            self.k.backed(reg, word)
        return pair

    def _put(self, to: Mem, pair: list[Reg]) -> list[Mem]:
        self.k.emit(f"strd {pair[0]}, {pair[1]}, {to.out}")
        return [to.part(0, 4), to.part(4, 4)]

    def _put_aside(self, at: int, pair: list[Reg]) -> list[Mem]:
        """Words `at` and `at` + 1 of the product under way."""
        self._scratch = self._scratch or self.k.stack(2 * BYTES)
        return self._put(self._scratch.part(4 * at, 8), pair)

    def _write(self, to: Mem | None, words: Iterable[Reg], bound: Interval) -> Element:
        to, words = to or self.k.stack(BYTES), iter(words)
        for at in range(0, BYTES, 8):
            self._put(to.part(at, 8), [next(words), next(words)])
        return Element(to, bound)

    def _mul_add(self, a: Reg, b: Reg, x: Reg | None, y: Reg | None) -> tuple[Reg, Reg]:
        """The low and high words of a b + x + y. None is zero."""
        k = self.k
        if not (x or y):
            low, high = k.gpr(), k.gpr()
            k.emit(f"umull {low.out}, {high.out}, {a}, {b}")
        else:
            low, high = (k.copy(word) if word else k.gpr(f"mov {OUT}, #0") for word in (x, y))
            k.emit(f"umaal {low.rw}, {high.rw}, {a}, {b}")
        return low, high

    def _product(self, f: Element, g: Element) -> Words:
        """In each pass a window of sums slides along g, and drops one finished word a row."""
        words: list[Reg | Mem] = []
        for start in range(0, WORDS, HELD):
            held = [x for at in (start, start + 2) for x in self._read(self._words(f), at)]
            window: list[Reg | None] = [None] * HELD
            for j in range(0, WORDS, 2):
                at, done = start + j, []
                earlier = self._read(words, at) if start else [None, None]
                for y, carry in zip(self._read(self._words(g), j), earlier, strict=True):
                    sums = []
                    for x, word in zip(held, window, strict=True):
                        low, carry = self._mul_add(x, y, word, carry)
                        sums.append(low)
                    done.append(sums[0])
                    window = [*sums[1:], carry]
                words[at : at + 2] = done if at == WORDS + 2 else self._put_aside(at, done)
            top = [word for word in window if word]
            words += top if start else self._put_aside(8, top[:2]) + self._put_aside(10, top[2:])
        return words

    def _square(self, f: Element) -> Words:
        """Row i of the products f_i f_j, i < j, completes words 2i and 2i + 1 of their sum. The
        even word goes into f_i^2 twice; the odd one is doubled by shifts, in a chain of carries."""
        k, source = self.k, self._words(f)
        a = [x for at in range(0, WORDS, 2) for x in self._read(source, at)]
        sums: dict[int, Reg] = {}
        words: list[Reg | Mem] = []
        for i, x in enumerate(a):
            carry = None
            for j in range(i + 1, WORDS):
                sums[i + j], carry = self._mul_add(x, a[j], sums.get(i + j), carry)
            if carry:
                sums[i + WORDS] = carry
            low, high = self._mul_add(x, x, sums.get(2 * i), sums.get(2 * i))
            if i:
                low = k.gpr(f"adcs {OUT}, {low}, {sums[2 * i - 1]}, lsr #31")
            odd = f"{sums[2 * i + 1]}, lsl #1" if carry else "#0"
            high = k.gpr(f"{'adcs' if i else 'adds'} {OUT}, {high}, {odd}")
            words += self._put_aside(2 * i, [low, high]) if i < HELD else [low, high]
        return words

    def _fold(self, low: Words, factor: int, high: Words) -> Iterator[Reg]:
        k, by = self.k, self._constant(factor)
        (low6, low7), (high6, high7) = self._read(low, 6), self._read(high, 6)
        last, top = self._mul_add(high7, by, low7, None)
        last = k.gpr(f"adds {OUT}, {last}, {last}")
        carry = k.gpr(f"mul {OUT}, {k.gpr(f'adc {OUT}, {top}, {top}')}, {self._constant(19)}")
        for at in (0, 2, 4):
            for x, y in zip(self._read(low, at), self._read(high, at), strict=True):
                word, carry = self._mul_add(y, by, x, carry)
                yield word
        word, carry = self._mul_add(high6, by, low6, carry)
        yield from (word, k.gpr(f"add {OUT}, {carry}, {last}, lsr #1"))

    def _wrapping(self, name: str, f: Element, g: Element) -> Iterator[Reg]:
        k, rest = self.k, {"add": "adc", "sub": "sbc"}[name]
        words: list[Reg] = []
        for at in range(0, WORDS, 2):
            pairs = zip(self._read(self._words(f), at), self._read(self._words(g), at), strict=True)
            for x, y in pairs:
                words.append(k.gpr(f"{rest if words else name}s {OUT}, {x}, {y}"))
        no_carry = k.gpr(f"sbc {OUT}, {words[0]}, {words[0]}")
        mask = no_carry if name == "sub" else k.gpr(f"mvn {OUT}, {no_carry}")
        yield k.gpr(f"{name}s {OUT}, {words[0]}, {k.gpr(f'and {OUT}, {mask}, #{WRAP}')}")
        yield from (k.gpr(f"{rest}s {OUT}, {word}, #0") for word in words[1:])

    def read_move(self, ladder: Ladder) -> None:
        k = self.k
        word = k.gpr(f"lsr {OUT}, {ladder.count}, #5")
        word = k.gpr(f"ldr {OUT}, [{ladder.state}, {word}, lsl #2]", ladder.moves)
        bit = k.gpr(f"and {OUT}, {k.gpr(f'ror {OUT}, {word}, {ladder.count}')}, #1")
        self._move = k.gpr(f"rsb {OUT}, {bit}, #0")

    def _select(self, f: Element, g: Element) -> Iterator[Reg]:
        k = self.k
        for at in range(0, WORDS, 2):
            pairs = zip(self._read(self._words(f), at), self._read(self._words(g), at), strict=True)
            for x, y in pairs:
                change = k.gpr(f"and {OUT}, {k.gpr(f'eor {OUT}, {x}, {y}')}, {self._move}")
                yield k.gpr(f"eor {OUT}, {y}, {change}")


def umaal() -> str:
    functions = [build(kernel, [TUNING]) for kernel in (ladder(Umaal), *operations(Umaal))]
    return assembly_file(__name__, "X25519 on UMAAL, as Arm or as Thumb-2 code.", *functions)


FILES = {"x25519_umaal_armv6.S": umaal}
