"""The field's operations on PMULL, which takes the same half of both operands."""

from collections.abc import Sequence

from gen.asm import OUT, Kernel, Label, Mem, Reg
from gen.kernels.gf2m.words import Half
from oracle.gf2m import Field

from .field import Arithmetic


class Pmull(Arithmetic):
    def __init__(self, k: Kernel, field: Field, constants: Sequence[int] = ()) -> None:
        super().__init__(k, field, constants)
        self._swapped: dict[Reg, Reg] = {}
        with k.step("constants"):
            self._zero = k.vec(f"movi {OUT}.2d, #0", remat=True)

    def forget(self) -> None:
        self._swapped.clear()

    def xor(self, a: Reg, b: Reg) -> Reg:
        return self.k.vec(f"eor {OUT}.16b, {a}.16b, {b}.16b")

    def both(self, mask: Reg, a: Reg) -> Reg:
        return self.k.vec(f"and {OUT}.16b, {mask}.16b, {a}.16b")

    def choose(self, mask: Reg, a: Reg, b: Reg) -> Reg:
        chosen = self.k.copy(b)
        self.k.emit(f"bit {chosen.rw}.16b, {a}.16b, {mask}.16b")
        return chosen

    def _middle(self, below: Reg, above: Reg) -> Reg:
        return self.k.vec(f"ext {OUT}.16b, {below}.16b, {above}.16b, #8")

    def product(self, a: Half, b: Half) -> Reg:
        if a.side == b.side:
            return self.scaled(a, b.reg)
        if b.reg not in self._swapped:
            self._swapped[b.reg] = self._middle(b.reg, b.reg)
        return self.scaled(a, self._swapped[b.reg])

    def overlap(self, part: Reg | None, below: Reg | None, above: Reg | None) -> Reg:
        middle = self._middle(below or self._zero, above or self._zero)
        return self.xor(part, middle) if part else middle

    def repeated(self, memory: Mem) -> Reg:
        return self.read(memory)

    def scaled(self, a: Half, factor: Reg) -> Reg:
        name, lanes = ("pmull2", "2d") if a.side else ("pmull", "1d")
        return self.k.vec(f"{name} {OUT}.1q, {a.reg}.{lanes}, {factor}.{lanes}")

    def _in_reach(self, memory: Mem) -> Mem:
        """An offset that is no multiple of the size must fit nine bits."""
        far = memory.offset % memory.size and memory.offset > 255
        return self.k.at(self.k.address(memory), 0, memory.size) if far else memory

    def read(self, memory: Mem) -> Reg:
        return self.k.load(self._in_reach(memory), self.k.vec())

    def write(self, memory: Mem, value: Reg) -> None:
        self.k.store(self._in_reach(memory), value)

    def sign_mask(self, value: Reg) -> Reg:
        sign = self.k.gpr(f"asr {OUT:w}, {value:w}, #31")
        return self.k.vec(f"dup {OUT}.4s, {sign:w}", remat=True)

    def bit_mask(self, bits: Reg, ordinal: Reg) -> Reg:
        k = self.k
        at = k.gpr(f"sub {OUT:w}, {ordinal:w}, #1")
        index = k.gpr(f"lsr {OUT:w}, {at:w}, #5")
        word = k.gpr(f"ldr {OUT:w}, [{bits}, {index}, lsl #2]", k.at(bits, 0, 8 * self.count))
        shifted = k.gpr(f"lsr {OUT:w}, {word:w}, {at:w}")  # by the count modulo 32
        return k.vec(f"dup {OUT}.4s, {k.gpr(f'sbfx {OUT:w}, {shifted:w}, #0, #1'):w}")

    def branch(self, value: Reg, target: Label, *, if_zero: bool, pointer: bool) -> None:
        view = "x" if pointer else "w"
        self.k.branch(f"{'cbz' if if_zero else 'cbnz'} {value:{view}}, {target}", target)
