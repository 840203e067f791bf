"""FourQ's kernels for ARMv7 NEON."""

from collections.abc import Callable

from ...asm import ARMV7, OUT, Function, Kernel, Mem, Operand, Reg, Tuning, assembly_file, build
from .formulas import ROUTINES, SCANS
from .neon import GROUPS, Half, Neon, piece

CORES = ("cortex-a9", "cortex-a8")
TUNINGS = (Tuning(slack=1),)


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


def _scan(prototype: str, elements: int) -> Kernel:
    k = Kernel(ARMV7, prototype, CORES)
    out, table, count, digit = k.args
    size = Neon.size
    found = [[k.dreg(), k.vec(), k.vec()] for _ in range(elements)]
    for reg in (reg for element in found for reg in element):
        k.undefined(reg)  # one entry replaces every bit
    wanted = k.gpr(f"lsr {OUT}, {digit}, #1")

    with k.loop(count), k.step("scan"):
        k.emit(f"sub {wanted.out}, {wanted}, #1")
        k.emit(f"asr {(below := k.gpr()).out}, {wanted}, #31")
        k.emit(f"bic {wanted.out}, {wanted}, {below}, lsl #31")  # so it turns negative only once
        mask = k.vec(f"vdup.32 {OUT}, {below}")
        for reg in (reg for element in found for reg in element):
            next_one = k.vec() if reg.size == 2 else k.dreg()
            k.emit(f"vld1.64 {{{next_one.out}}}, [{table.rw}:64]!", k.at(table, 0, 8 * reg.size))
            k.emit(f"vbit {reg.rw}, {next_one}, {mask if reg.size == 2 else mask.lo}")

    with k.step("negate"):
        odd = k.vec(f"vdup.32 {OUT}, {k.gpr(f'sbfx {OUT}, {digit}, #0, #1')}")
        for g, (first, second, t) in enumerate(zip(*found[:3], strict=True)):
            sign, old = odd if g else odd.lo, k.copy(first)
            k.emit(f"vbit {first.rw}, {second}, {sign}")
            k.emit(f"vbit {second.rw}, {old}, {sign}")
            k.emit(f"veor {t.out}, {t}, {sign}")
            k.emit(f"vsub.i32 {t.out}, {t}, {sign}")
        for i, element in enumerate(found):
            for g, reg in enumerate(element):
                k.store(piece(k.at(out, size * i, size), g), reg)
    return k


def functions() -> list[Function]:
    kernels = []
    for routine in ROUTINES:
        kernels.append(k := Kernel(ARMV7, routine.prototype(), CORES))
        neon = Armv7Neon(k)
        routine.formula(k, neon, neon)
    return [build(k, TUNINGS) for k in kernels + [_scan(*scan) for scan in SCANS.items()]]


FILES = {
    "fourq_armv7.S": lambda: assembly_file(__name__, "FourQ's inner loops in NEON.", *functions())
}
