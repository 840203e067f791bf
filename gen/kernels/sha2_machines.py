"""How each architecture spells the steps of SHA-2: on words, and on vectors of words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from gen.asm import AARCH64, ARMV7, OUT, X86_64, Arch, Kernel, Mem, Reg

Counts = tuple[int, int, int]


class Lanes(ABC):
    """Vectors of one shape."""

    @abstractmethod
    def shifted(self, x: object, count: int) -> Reg:
        """Each lane shifted right."""

    @abstractmethod
    def wrap(self, shifted: Reg, x: object, count: int) -> None:
        """Turns that shift into a rotation."""

    @abstractmethod
    def xor(self, total: Reg, x: Reg) -> None: ...

    def rotations(self, x: object, counts: Sequence[int]) -> list[Reg]:
        results = [self.shifted(x, count) for count in counts]
        for result, count in zip(results, counts, strict=True):
            self.wrap(result, x, count)
        return results

    def small_sigma(self, x: object, counts: Counts) -> Reg:
        total, other = self.rotations(x, counts[:2])
        self.xor(total, other)
        self.xor(total, self.shifted(x, counts[2]))
        return total


@dataclass
class Armv7Lanes(Lanes):
    k: Kernel
    new: Callable[[str], Reg]
    bits: int

    def shifted(self, x: object, count: int) -> Reg:
        return self.new(f"vshr.u{self.bits} {OUT}, {x}, #{count}")

    def wrap(self, shifted: Reg, x: object, count: int) -> None:
        self.k.emit(f"vsli.{self.bits} {shifted.rw}, {x}, #{self.bits - count}")

    def xor(self, total: Reg, x: Reg) -> None:
        self.k.emit(f"veor {total.out}, {total}, {x}")


@dataclass
class Aarch64Lanes(Lanes):
    k: Kernel
    count: int

    def shifted(self, x: object, count: int) -> Reg:
        return self.k.vec(f"ushr {OUT}.{self.count}s, {x}.{self.count}s, #{count}")

    def wrap(self, shifted: Reg, x: object, count: int) -> None:
        self.k.emit(f"sli {shifted.rw}.{self.count}s, {x}.{self.count}s, #{32 - count}")

    def xor(self, total: Reg, x: Reg) -> None:
        view = f"{4 * self.count}b"
        self.k.emit(f"eor {total.out}.{view}, {total}.{view}, {x}.{view}")


class Machine(ABC):
    """32-bit words in general registers, and four of each block in a vector."""

    arch: ClassVar[Arch]
    cores: ClassVar[Sequence[str]]
    quad: Lanes

    def __init__(self, k: Kernel) -> None:
        self.k = k

    @abstractmethod
    def word(self, operation: str, x: Reg, y: Reg | Mem, into: Reg | None = None) -> Reg:
        """The add, and or eor of x and y, in a new register unless `into` is x."""

    @abstractmethod
    def add_big_sigma(self, total: Reg, x: Reg, counts: Counts) -> None: ...

    @abstractmethod
    def next_words(self, *blocks: Reg) -> Reg:
        """Reads four big-endian words, and advances."""

    @abstractmethod
    def next_constants(self, constants: Reg) -> Reg: ...

    @abstractmethod
    def add(self, total: Reg, x: Reg, into: Reg | None = None) -> Reg:
        """In place, unless `into` is given."""

    @abstractmethod
    def slide(self, low: Reg, high: Reg) -> Reg:
        """Words 1 to 4 of the eight."""

    @abstractmethod
    def add_pair_sigma(self, total: Reg, half: int, x: Reg, counts: Counts) -> None:
        """Adds to one half of `total` the small sigma of the other half of x."""

    def store(self, place: Mem, x: Reg) -> None:
        self.k.store(place, x)


class Arm(Machine):
    view: ClassVar[str]

    def word(self, operation: str, x: Reg, y: Reg | Mem, into: Reg | None = None) -> Reg:
        y = self.k.load(y) if isinstance(y, Mem) else y
        into, w = into or self.k.gpr(), self.view
        self.k.emit(f"{operation} {into.out:{w}}, {x:{w}}, {y:{w}}")
        return into

    @abstractmethod
    def sha256(self, step: str, target: Reg, *sources: Reg) -> None:
        """One of ARMv8's instructions: h, h2, su0 or su1."""


class Armv7(Arm):
    arch, cores, view = ARMV7, ("cortex-a9",), ""

    def __init__(self, k: Kernel) -> None:
        self.k, self.quad = k, Armv7Lanes(k, k.vec, 32)

    def add_big_sigma(self, total: Reg, x: Reg, counts: Counts) -> None:
        first, second, third = counts  # The first rotation is factored out, into the addition.
        mix = self.k.gpr(f"eor {OUT}, {x}, {x}, ror #{second - first}")
        self.k.emit(f"eor {mix.out}, {mix}, {x}, ror #{third - first}")
        self.k.emit(f"add {total.out}, {total}, {mix}, ror #{first}")

    def sha256(self, step: str, target: Reg, *sources: Reg) -> None:
        self.k.emit(f"sha256{step}.32 {target.rw}, " + ", ".join(f"{x}" for x in sources))

    def _next(self, pointer: Reg, bits: int) -> Reg:
        loaded = self.k.vec()
        self.k.emit(f"vld1.{bits} {{{loaded.out}}}, [{pointer.rw}]!", self.k.at(pointer, 0, 16))
        return loaded

    def next_words(self, *blocks: Reg) -> Reg:
        words = self._next(blocks[0], 8)
        self.k.emit(f"vrev32.8 {words.out}, {words}")
        return words

    def next_constants(self, constants: Reg) -> Reg:
        return self._next(constants, 32)

    def add(self, total: Reg, x: Reg, into: Reg | None = None) -> Reg:
        into = into or total
        self.k.emit(f"vadd.i32 {into.out}, {total}, {x}")
        return into

    def slide(self, low: Reg, high: Reg) -> Reg:
        return self.k.vec(f"vext.8 {OUT}, {low}, {high}, #4")

    def add_pair_sigma(self, total: Reg, half: int, x: Reg, counts: Counts) -> None:
        sigma = Armv7Lanes(self.k, self.k.dreg, 32).small_sigma(x.half(1 - half), counts)
        self.k.emit(f"vadd.i32 {total.half(half).out}, {total.half(half)}, {sigma}")


class Aarch64(Arm):
    arch, cores, view = AARCH64, ("cortex-a72", "cortex-a53"), "w"

    def __init__(self, k: Kernel) -> None:
        self.k, self.quad = k, Aarch64Lanes(k, 4)

    def add_big_sigma(self, total: Reg, x: Reg, counts: Counts) -> None:
        mix = self.k.gpr(f"ror {OUT:w}, {x:w}, #{counts[0]}")  # An addition cannot rotate.
        for count in counts[1:]:
            self.k.emit(f"eor {mix.out:w}, {mix:w}, {x:w}, ror #{count}")
        self.word("add", total, mix, total)

    def sha256(self, step: str, target: Reg, *sources: Reg) -> None:
        if step.startswith("h"):
            self.k.emit(f"sha256{step} {target.rw:q}, {sources[0]:q}, {sources[1]}.4s")
        else:
            self.k.emit(f"sha256{step} {target.rw}.4s, " + ", ".join(f"{x}.4s" for x in sources))

    def next_constants(self, constants: Reg) -> Reg:
        at = self.k.at(constants, 0, 16)
        return self.k.vec(f"ldr {OUT:q}, [{constants.rw}], #16", at)

    def next_words(self, *blocks: Reg) -> Reg:
        return self.k.vec(f"rev32 {OUT}.16b, {self.next_constants(blocks[0])}.16b")

    def add(self, total: Reg, x: Reg, into: Reg | None = None) -> Reg:
        into = into or total
        self.k.emit(f"add {into.out}.4s, {total}.4s, {x}.4s")
        return into

    def slide(self, low: Reg, high: Reg, words: int = 1) -> Reg:
        return self.k.vec(f"ext {OUT}.16b, {low}.16b, {high}.16b, #{4 * words}")

    def add_pair_sigma(self, total: Reg, half: int, x: Reg, counts: Counts) -> None:
        # Work on the lower half leaves zeros in the upper.
        sigma = Aarch64Lanes(self.k, 2).small_sigma(x if half else self.slide(x, x, 2), counts)
        self.add(total, self.slide(sigma, sigma, 2) if half else sigma)


@dataclass
class X86Lanes(Lanes):
    m: "X86"

    def shifted(self, x: object, count: int) -> Reg:
        return self.m.vector("psrld", x, count)

    def wrap(self, shifted: Reg, x: object, count: int) -> None:
        self.xor(shifted, self.m.vector("pslld", x, 32 - count))

    def xor(self, total: Reg, x: Reg) -> None:
        self.m.vector("pxor", total, x, total)


class X86Doubled(X86Lanes):
    """Each word stands twice in 64 bits, so one shift rotates the lower copy."""

    def rotations(self, x: object, counts: Sequence[int]) -> list[Reg]:
        return [self.m.vector("psrlq", x, count) for count in counts]


class X86(Machine):
    arch, cores = X86_64, ()

    def __init__(self, k: Kernel) -> None:
        self.k, self.quad = k, X86Lanes(self)
        even, zeros = [0, 1, 2, 3, 8, 9, 10, 11], [0x80] * 8
        with k.step("byte orders"):
            self.big_endian, *self.into_half = (
                self.load(k.constant(bytes(order)))
                for order in ([i ^ 3 for i in range(16)], even + zeros, zeros + even)
            )

    @abstractmethod
    def load(self, pointer: Reg) -> Reg:
        """Sixteen bytes, for each block of a vector."""

    @abstractmethod
    def vector(
        self, name: str, x: object, y: Reg | int, into: Reg | None = None, *more: int
    ) -> Reg:
        """An SSE instruction, in a new register unless `into` is x."""

    def word(self, operation: str, x: Reg, y: Reg | Mem, into: Reg | None = None) -> Reg:
        into, operand = into or self.k.copy(x), y if isinstance(y, Mem) else f"{y:d}"
        self.k.emit(f"{operation.replace('eor', 'xor')} {into.rw:d}, {operand}")
        return into

    @abstractmethod
    def rotated(self, x: Reg, count: int) -> Reg: ...

    def add_big_sigma(self, total: Reg, x: Reg, counts: Counts) -> None:
        mix = self.rotated(x, counts[0])
        for count in counts[1:]:
            self.word("eor", mix, self.rotated(x, count), mix)
        self.word("add", total, mix, total)

    def next_constants(self, constants: Reg) -> Reg:
        loaded = self.load(constants)
        self.k.emit(f"add {constants.rw}, 16")
        return loaded

    def next_words(self, *blocks: Reg) -> Reg:
        words, *second = (self.next_constants(block) for block in blocks)
        if second:
            self.vector("pblendd", words, second[0], words, 0xF0)
        return self.vector("pshufb", words, self.big_endian, words)

    def add(self, total: Reg, x: Reg, into: Reg | None = None) -> Reg:
        return self.vector("paddd", total, x, into or total)

    def slide(self, low: Reg, high: Reg) -> Reg:
        return self.vector("palignr", high, low, None, 4)

    def add_pair_sigma(self, total: Reg, half: int, x: Reg, counts: Counts) -> None:
        sigma = X86Doubled(self).small_sigma(self.vector("pshufd", x, (0xFA, 0x50)[half]), counts)
        self.add(total, self.vector("pshufb", sigma, self.into_half[half], sigma))


class Sse(X86):
    """With SSSE3."""

    def load(self, pointer: Reg) -> Reg:
        return self.k.vec(f"movdqu {OUT:x}, {self.k.at(pointer, 0, 16)}")

    def store(self, place: Mem, x: Reg) -> None:
        self.k.emit(f"movdqa {place.out}, {x:x}")

    def vector(
        self, name: str, x: object, y: Reg | int, into: Reg | None = None, *more: int
    ) -> Reg:
        if name == "pshufd":
            return self.k.vec(f"pshufd {OUT:x}, {x:x}, {y}")
        into = into or self.k.vec(f"movdqa {OUT:x}, {x:x}")
        operands = [f"{y:x}" if isinstance(y, Reg) else f"{y}", *map(str, more)]
        self.k.emit(f"{name} {into.rw:x}, " + ", ".join(operands))
        return into

    def rotated(self, x: Reg, count: int) -> Reg:
        result = self.k.copy(x)
        self.k.emit(f"ror {result.rw:d}, {count}")
        return result


class Avx2(X86):
    """With BMI2. Each half of a vector serves one block."""

    def load(self, pointer: Reg) -> Reg:
        return self.k.vec(f"vbroadcasti128 {OUT}, {self.k.at(pointer, 0, 16)}")

    def vector(
        self, name: str, x: object, y: Reg | int, into: Reg | None = None, *more: int
    ) -> Reg:
        into = into or self.k.vec()
        self.k.emit(f"v{name} {into.out}, " + ", ".join(f"{part}" for part in (x, y, *more)))
        return into

    def rotated(self, x: Reg, count: int) -> Reg:
        return self.k.gpr(f"rorx {OUT:d}, {x:d}, {count}")
