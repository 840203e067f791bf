"""Integers of several 64-bit words in AArch64 general registers, least significant first.

`mul` and `umulh` take a time that depends on their operands on Cortex-A53 and A55, so these
kernels are for wide cores only. Callers show on Intervals that each dropped carry is zero.
"""

from collections.abc import Sequence

from ..asm import OUT, Kernel, Mem, Reg

ZERO = "xzr"
Word = Reg | str  # a register, ZERO, or an operand's text


class Words64:
    def __init__(self, k: Kernel) -> None:
        self.k = k
        self._constants: dict[int, Reg] = {}

    def op(self, name: str, *operands: Word) -> Reg:
        return self.k.gpr(f"{name} {OUT}, " + ", ".join(f"{operand}" for operand in operands))

    def constant(self, value: int) -> Reg:
        """A value below 2^32."""
        if value not in self._constants:
            text = f"mov {OUT}, #{value & 0xFFFF}"
            if value >> 16:
                text += f"\nmovk {OUT}, #{value >> 16}, lsl #16"
            self._constants[value] = self.k.gpr(text, remat=True)
        return self._constants[value]

    def load(self, memory: Mem) -> list[Reg]:
        words = [self.k.gpr() for _ in range(memory.size // 8)]
        for i in range(0, len(words), 2):
            self.k.emit(f"ldp {words[i].out}, {words[i + 1].out}, {memory.part(8 * i, 16)}")
            for n in (i, i + 1):
                self.k.backed(words[n], memory.part(8 * n, 8))
        return words

    def store(self, memory: Mem, words: Sequence[Reg]) -> None:
        for i in range(0, len(words), 2):
            self.k.emit(f"stp {words[i]}, {words[i + 1]}, {memory.part(8 * i, 16).out}")

    def low(self, a: Reg, b: Reg) -> Reg:
        return self.op("mul", a, b)

    def high(self, a: Reg, b: Reg) -> Reg:
        return self.op("umulh", a, b)

    def product(self, a: Reg, b: Reg) -> list[Reg]:
        return [self.low(a, b), self.high(a, b)]

    def without_top_bit(self, word: Reg) -> Reg:
        return self.op("and", word, f"#{2**63 - 1:#x}")

    def chain(
        self, first: str, a: Sequence[Word], b: Sequence[Word], *, carry_out: bool = False
    ) -> list[Reg]:
        """a + b or a - b in the length of `a`. `first` is add or sub, or adc or sbc to take the
        carry flag in. Only with `carry_out` does the last word set that flag."""
        rest = "adc" if first in ("add", "adc") else "sbc"
        sums = []
        for i, word in enumerate(a):
            name = (rest if i else first) + "s" * (carry_out or i < len(a) - 1)
            sums.append(self.op(name, word, b[i] if i < len(b) else ZERO))
        return sums
