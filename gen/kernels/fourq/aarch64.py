"""FourQ's kernels for AArch64: NEON products, and beside every two or three a scalar one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from ...asm import AARCH64, OUT, VEC, Kernel, Mem, Reg, Tuning, assembly_file, build
from .aarch64_powers import DOC, PROTOTYPE, square_four
from .aarch64_scalar import Scalar
from .aarch64_scan import LANES, in_general_registers, in_neon
from .aarch64_three import multiply_three
from .formulas import arm_kernels
from .neon import GROUPS, Half, Neon


@dataclass(frozen=True)
class Tier:
    suffix: str
    cores: tuple[str, ...]
    tuning: Tuning
    exceptions: dict[str, Tuning] = field(default_factory=dict)
    volatile_only: tuple[str, ...] = ()

    def tuning_of(self, k: Kernel) -> Tuning:
        name = k.name.removeprefix("ncv_fourq_").removesuffix(self.suffix)
        return self.exceptions.get(name, self.tuning)


NARROW = Tuning(1, horizon=96, vector_first=True, split_pairs=True, split_vectors=True)
IN_ORDER = Tier(
    "",
    ("cortex-a53", "cortex-a72"),
    replace(NARROW, stretch=2.5, seed=4),
    {
        "double": replace(NARROW, saved=4),
        "add": replace(NARROW, seed=4, saved=6),
        "add_affine": replace(NARROW, seed=4, saved=6),
        "fp2_mul": replace(NARROW, horizon=48, stretch=0.8, seed=1),
        "fp2_sqr": replace(NARROW, horizon=48, stretch=0.8, seed=1),
        "fp2_mul_three": Tuning(0, horizon=128, stretch=1.5, seed=1, saved=8, vector_first=True),
        "fp_sqr_four": replace(NARROW, slack=0, stretch=2.5, saved=4),
    },
    volatile_only=(VEC,),
)
# Whole loads are fewer instructions. A thread may still move to a little core, which settles ties.
OUT_OF_ORDER = Tier(
    "_out_of_order",
    ("cortex-a76", "cortex-a55"),
    Tuning(2, horizon=128, stretch=2.5, seed=3, vector_first=True),
    {"add_select_affine": Tuning(2, horizon=64, stretch=2, seed=3, vector_first=True)},
)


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
        s = LANES[group]
        second = f"#{b}" if isinstance(b, int) else f"{b}.{s}"
        return self.k.vec(f"{name} {OUT}.{s}, {a}.{s}, {second}")

    def times_i(self, group: int, a: Reg) -> Reg:
        k, s = self.k, LANES[group]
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


def kernels(tier: Tier) -> Iterator[Kernel]:
    def start(prototype: str) -> tuple[Kernel, Neon, Scalar]:
        k = Kernel(AARCH64, prototype, tier.cores, volatile_only=tier.volatile_only)
        return k, Aarch64Neon(k), Scalar(k)

    yield from arm_kernels(start, in_neon, in_general_registers, tier.suffix)
    yield square_four(Kernel(AARCH64, PROTOTYPE.format(tier.suffix), tier.cores, doc=DOC))
    yield multiply_three(start, tier.suffix)


def source(tier: Tier) -> str:
    functions = [build(k, [tier.tuning_of(k)]) for k in kernels(tier)]
    description = "FourQ's inner loops in NEON and general registers at once."
    return assembly_file(__name__, description, *functions)


FILES = {
    f"fourq{tier.suffix}_aarch64.S": partial(source, tier) for tier in (IN_ORDER, OUT_OF_ORDER)
}
