"""The field's operations on VMULL.P64, in the 32-bit state of ARMv8.

Any D register is a factor, so a lone word has one of its own and nothing is ever swapped.
"""

from gen.asm import OUT, Label, Mem, Reg, Value
from gen.kernels.gf2m.words import Half

from .field import Arithmetic


def _word(a: Half) -> Value:
    return a.reg.half(a.side) if a.reg.size == 2 else a.reg


def _fitted(mask: Reg, to: Reg) -> Value:
    return mask if to.size == 2 else mask.lo


class Vmull(Arithmetic):
    few_registers = True

    def _like(self, a: Reg, text: str) -> Reg:
        return self.k.vec(text) if a.size == 2 else self.k.dreg(text)

    def xor(self, a: Reg, b: Reg) -> Reg:
        return self._like(a, f"veor {OUT}, {a}, {b}")

    def both(self, mask: Reg, a: Reg) -> Reg:
        return self._like(a, f"vand {OUT}, {_fitted(mask, a)}, {a}")

    def choose(self, mask: Reg, a: Reg, b: Reg) -> Reg:
        chosen = self.k.copy(b)
        self.k.emit(f"vbit {chosen.rw}, {a}, {_fitted(mask, a)}")
        return chosen

    def product(self, a: Half, b: Half) -> Reg:
        return self.k.vec(f"vmull.p64 {OUT}, {_word(a)}, {_word(b)}")

    def overlap(self, part: Reg | None, below: Reg | None, above: Reg | None) -> Reg:
        total = self.k.copy(part or self.k.vec(f"vmov.i64 {OUT}, #0"))
        if below:
            self.k.emit(f"veor {total.lo.out}, {total.lo}, {below.hi}")
        if above:
            self.k.emit(f"veor {total.hi.out}, {total.hi}, {above.lo}")
        return total

    def low_word(self, part: Reg) -> Reg:
        return self.k.copy(part.lo)

    def repeated(self, memory: Mem) -> Reg:
        return self.read(memory.part(0, 8))

    def scaled(self, a: Half, factor: Reg) -> Reg:
        return self.product(a, Half(factor, 0))

    def read(self, memory: Mem) -> Reg:
        return self.k.load(memory, self.k.vec() if memory.size == 16 else self.k.dreg())

    def write(self, memory: Mem, value: Reg) -> None:
        self.k.store(memory, value)

    def sign_mask(self, value: Reg) -> Reg:
        return self.k.vec(f"vdup.32 {OUT}, {self.k.gpr(f'asr {OUT}, {value}, #31')}", remat=True)

    def bit_mask(self, bits: Reg, ordinal: Reg) -> Reg:
        k = self.k
        at = k.gpr(f"sub {OUT}, {ordinal}, #1")
        index = k.gpr(f"lsr {OUT}, {at}, #5")
        word = k.gpr(f"ldr {OUT}, [{bits}, {index}, lsl #2]", k.at(bits, 0, 8 * self.count))
        shifted = k.gpr(f"lsr {OUT}, {word}, {k.gpr(f'and {OUT}, {at}, #31')}")
        return k.vec(f"vdup.32 {OUT}, {k.gpr(f'sbfx {OUT}, {shifted}, #0, #1')}", remat=True)

    def branch(self, value: Reg, target: Label, *, if_zero: bool, pointer: bool) -> None:
        self.k.emit(f"cmp {value}, #0")
        self.k.branch(f"{'beq' if if_zero else 'bne'} {target}", target)
