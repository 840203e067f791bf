"""FourQ's kernels for ARMv7 NEON."""

from collections.abc import Callable

from ...asm import ARMV7, OUT, Function, Kernel, Mem, Operand, Reg, Tuning, assembly_file, build
from .armv7_scan import in_general_registers, in_neon
from .formulas import arm_kernels
from .neon import GROUPS, Half, Neon
from .unit import Unit

CORES = ("cortex-a9", "cortex-a8")
TUNINGS = (Tuning(slack=1, horizon=48, stretch=2.5), Tuning(slack=1, horizon=12, stretch=1))


def _half(limb: Half) -> Operand:
    reg, half = limb
    return reg.half(half) if reg.size == 2 else reg.whole


class Armv7Neon(Neon):
    def _new(self, group: int, text: str = "") -> Reg:
        return self.k.vec(text) if len(GROUPS[group]) == 2 else self.k.dreg(text)

    def load(self, memory: Mem) -> Reg:
        return self.k.load(memory, self.k.vec() if memory.size == 16 else self.k.dreg())

    def lanewise(self, name: str, group: int, a: Reg, b: Reg | int) -> Reg:
        return self._new(group, f"v{name}.i32 {OUT}, {a}, {'#' * isinstance(b, int)}{b}")

    def times_i(self, group: int, a: Reg) -> Reg:
        r = self._new(group, f"vneg.s32 {OUT}, {a}")
        for half in range(a.size):
            lanes = _half((r, half))
            self.k.emit(f"vext.8 {lanes.out}, {lanes}, {_half((a, half))}, #4")
        return r

    def mul_add(self, total: Reg | None, pair: Half, factor: Half, part: int) -> Reg:
        operands = f"{_half(pair)}, {_half(factor)}[{part}]"
        if not total:
            return self.k.vec(f"vmull.s32 {OUT}, {operands}")
        self.k.emit(f"vmlal.s32 {total.rw}, {operands}")
        return total

    def carry_into(self, total: Reg, previous: Reg, bits: int) -> None:
        self.k.emit(f"vsra.s64 {total.rw}, {previous}, #{bits}")

    def finish(self, column: Callable[[int], Reg]) -> list[Reg]:
        k = self.k
        bottom, middle, top = k.dreg(), k.vec(), k.vec()

        def narrow(to: Operand, total: Reg) -> None:
            k.emit(f"vmovn.i64 {to.out}, {total}")

        def keep26(lanes: Operand) -> None:
            k.emit(f"vbic.i32 {lanes.rw}, #0xfc000000")

        c3, c4 = column(3), column(4)
        narrow(top.lo, c3)
        c0 = column(0)
        narrow(top.hi, c4)
        keep26(top.lo)
        k.emit(f"vbic.i32 {top.hi.rw}, #0xff000000")
        k.emit(f"vbic.i32 {top.hi.rw}, #0x00800000")
        c1 = column(1)
        narrow(bottom.whole, c0)
        keep26(bottom.whole)
        c2 = column(2)
        with k.step("carry"):
            c3 = k.vec(f"vshr.s64 {OUT}, {c2}, #26")
            narrow(middle.lo, c1)
            narrow(middle.hi, c2)
            k.emit(f"vaddw.s32 {c3.out}, {c3}, {top.lo}")
            keep26(middle.whole)
            last = k.dreg(f"vshrn.i64 {OUT}, {c3}, #26")
            narrow(top.lo, c3)
            k.emit(f"vadd.i32 {top.hi.out}, {top.hi}, {last}")
            keep26(top.lo)
        return [bottom, middle, top]


def _start(prototype: str) -> tuple[Kernel, Unit, Unit]:
    k = Kernel(ARMV7, prototype, CORES)
    neon = Armv7Neon(k)
    return k, neon, neon


def functions() -> list[Function]:
    return [build(k, TUNINGS) for k in arm_kernels(_start, in_neon, in_general_registers)]


FILES = {
    "fourq_armv7.S": lambda: assembly_file(__name__, "FourQ's inner loops in NEON.", *functions())
}
