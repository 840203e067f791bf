"""FourQ's kernels for AArch64: NEON products, and beside every two or three a scalar one."""

from collections.abc import Callable
from functools import cached_property

from ...asm import AARCH64, OUT, Function, Kernel, Mem, Reg, Tuning, assembly_file, build
from .aarch64_scalar import Scalar
from .formulas import ROUTINES, SCANS
from .neon import GROUPS, Half, Neon, piece

CORES = ("cortex-a53",)
TUNINGS = (Tuning(slack=1),)


def _lanes(group: int) -> str:
    return f"{2 * len(GROUPS[group])}s"


def _bytes(group: int) -> str:
    return f"{8 * len(GROUPS[group])}b"


class Aarch64Neon(Neon):
    @cached_property
    def _masks(self) -> tuple[Reg, Reg, Reg]:
        """For 26 and 23 bits of a 64-bit lane, and for limb 3 but not limb 4 of their register."""
        k = self.k
        ones = k.vec(f"movi {OUT}.2d, #0xffffffffffffffff")
        low26, low23 = (k.vec(f"ushr {OUT}.2d, {ones}.2d, #{64 - bits}") for bits in (26, 23))
        return low26, low23, k.vec(f"uzp1 {OUT}.4s, {low26}.4s, {ones}.4s")

    def load(self, memory: Mem) -> Reg:
        return self.k.load(memory, self.k.vec())

    def lanewise(self, name: str, group: int, a: Reg, b: Reg | int) -> Reg:
        s = _lanes(group)
        second = f"#{b}" if isinstance(b, int) else f"{b}.{s}"
        return self.k.vec(f"{name} {OUT}.{s}, {a}.{s}, {second}")

    def times_i(self, group: int, a: Reg) -> Reg:
        k, s = self.k, _lanes(group)
        minus = k.vec(f"neg {OUT}.{s}, {a}.{s}")
        if len(GROUPS[group]) == 1:
            return k.vec(f"ext {OUT}.8b, {minus}.8b, {a}.8b, #4")
        return k.vec(f"trn2 {OUT}.4s, {minus}.4s, {k.vec(f'rev64 {OUT}.4s, {a}.4s')}.4s")

    def mul_add(self, total: Reg | None, pair: Half, factor: Half, part: int) -> Reg:
        suffix, lanes = ("2", "4s") if pair[1] else ("", "2s")
        operands = f"{pair[0]}.{lanes}, {factor[0]}.s[{2 * factor[1] + part}]"
        if not total:
            return self.k.vec(f"smull{suffix} {OUT}.2d, {operands}")
        self.k.emit(f"smlal{suffix} {total.rw}.2d, {operands}")
        return total

    def carry_into(self, total: Reg, previous: Reg, bits: int) -> None:
        self.k.emit(f"ssra {total.rw}.2d, {previous}.2d, #{bits}")

    def finish(self, column: Callable[[int], Reg]) -> list[Reg]:
        k = self.k
        low26, low23, limb3 = self._masks

        def masked(a: Reg, mask: Reg) -> Reg:
            return k.vec(f"and {OUT}.16b, {a}.16b, {mask}.16b")

        c3, c4, c0 = column(3), column(4), column(0)
        c3, c4 = masked(c3, low26), masked(c4, low23)
        c1 = column(1)
        bottom = k.vec(f"xtn {OUT}.2s, {c0}.2d")
        k.emit(f"bic {bottom.rw}.2s, #0xfc, lsl #24")
        c2 = column(2)
        with k.step("carry"):
            self.carry_into(c3, c2, 26)
            middle = k.vec(f"uzp1 {OUT}.4s, {c1}.4s, {c2}.4s")
            k.emit(f"bic {middle.rw}.4s, #0xfc, lsl #24")
            self.carry_into(c4, c3, 26)
            return [bottom, middle, masked(k.vec(f"uzp1 {OUT}.4s, {c3}.4s, {c4}.4s"), limb3)]


def _scan(prototype: str, elements: int) -> Kernel:
    k = Kernel(AARCH64, prototype, CORES)
    out, table, count, digit = k.args
    size = Neon.size
    found = [[k.vec() for _ in GROUPS] for _ in range(elements)]
    places = [(i, g, reg) for i, element in enumerate(found) for g, reg in enumerate(element)]
    for *_, reg in places:
        k.undefined(reg)  # one entry replaces every bit
    wanted = k.gpr(f"lsr {OUT}, {digit}, #1")

    with k.loop(count), k.step("scan"):
        k.emit(f"subs {wanted.out}, {wanted}, #1")
        mask = k.vec(f"dup {OUT}.2d, {k.gpr(f'csetm {OUT}, cc')}")
        for i, g, reg in places:
            next_one, b = k.load(piece(k.at(table, size * i, size), g), k.vec()), _bytes(g)
            k.emit(f"bit {reg.rw}.{b}, {next_one}.{b}, {mask}.{b}")
        k.emit(f"add {table.out}, {table}, #{size * elements}")

    with k.step("negate"):
        odd = k.vec(f"dup {OUT}.2d, {k.gpr(f'sbfx {OUT}, {digit}, #0, #1')}")
        for g, (first, second, t) in enumerate(zip(*found[:3], strict=True)):
            b, s, old = _bytes(g), _lanes(g), k.copy(first)
            k.emit(f"bit {first.rw}.{b}, {second}.{b}, {odd}.{b}")
            k.emit(f"bit {second.rw}.{b}, {old}.{b}, {odd}.{b}")
            k.emit(f"eor {t.out}.{b}, {t}.{b}, {odd}.{b}")
            k.emit(f"sub {t.out}.{s}, {t}.{s}, {odd}.{s}")
        for i, g, reg in places:
            k.store(piece(k.at(out, size * i, size), g), reg)
    return k


def functions() -> list[Function]:
    kernels = []
    for routine in ROUTINES:
        kernels.append(k := Kernel(AARCH64, routine.prototype(), CORES))
        routine.formula(k, Aarch64Neon(k), Scalar(k))
    return [build(k, TUNINGS) for k in kernels + [_scan(*scan) for scan in SCANS.items()]]


FILES = {
    "fourq_aarch64.S": lambda: assembly_file(
        __name__, "FourQ's inner loops in NEON and general registers at once.", *functions()
    )
}
