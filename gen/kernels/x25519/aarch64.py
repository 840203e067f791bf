"""The AArch64 kernels: Lenngren's ladder, and a pair of multiplications for the fixed base.

The ladder step does the doubling's two squarings and one multiplication in general registers,
beside six more in NEON. The two streams are written one after the other and the scheduler
interleaves them.
"""

from collections.abc import Sequence

from ...asm import AARCH64, OUT, Kernel, Reg, Tuning, assembly_file, build, require_within
from .constants import Constants
from .edwards import point_add, point_add_kernel
from .radix import CARRIED, LIMBS
from .scalar import SCALAR_CONSTANTS, Element, Scalar
from .scan import scan, scan_in_general_registers
from .state import Ladder
from .vector import PAIR_BYTES, PAIR_MUL, PAIR_MUL_DOC, Pair, pair_mul
from .vector64 import BIAS, VECTOR_CONSTANTS, Vector64, limb_bounds

# Cortex-A72 dispatches one vector and one scalar instruction a cycle, as the in-order cores issue
# them, and its longer latencies leave them slack. So one order serves every core.
CORES = ("cortex-a72", "cortex-a55")
LADDER = Tuning(slack=1, horizon=64, stretch=0.6, seed=1, vector_first=True)
ADDITION = Tuning(slack=1, horizon=64, stretch=2.5, seed=1, vector_first=True)

STEP_CONSTANTS: dict[str, Sequence[int]] = {
    **VECTOR_CONSTANTS,
    **{f"p, 2p {n}": [even // 2, even, odd // 2, odd] for n, (even, odd) in enumerate(BIAS)},
    "1, -1": [1, -1, 1, -1],
    "interleave": [0x03020100, 0x0B0A0908, 0x07060504, 0x0F0E0D0C],
    "interleave crossed": [0x0B0A0908, 0x03020100, 0x0F0E0D0C, 0x07060504],
    **SCALAR_CONSTANTS,
}


class Hybrid(Ladder):
    """Between steps the planar pairs `m` and `n` hold [X2, Z3] and [Z2, X3]."""

    def __init__(self) -> None:
        super().__init__(AARCH64, "ncv_x25519_steps_neon", CORES, 40)
        k = self.kernel
        self.constants = Constants(k, STEP_CONSTANTS)
        self.scalar, self.vector = Scalar(k, self.constants), Vector64(k, self.constants)
        # With the points in registers, their places serve as scratch.
        self.aa, self.bb = self.x2, self.z3
        places = (self.x2, self.z3), (self.z2, self.x3)
        with k.step("load"):
            m, n = (
                self.vector.zip(self.vector.load(a, CARRIED), self.vector.load(b, CARRIED), "2d")
                for a, b in places
            )
        with k.loop(self.count):
            for old, new in zip((m, n), self.step(m, n), strict=True):
                require_within(limb_bounds(new), CARRIED, "the next state")
                for to, source in zip(old, new, strict=True):
                    k.assign(to, source)
        with k.step("store"):
            for pair, (low, high) in zip((m, n), places, strict=True):
                for i, reg in enumerate(pair):
                    k.store(low.part(8 * i, 8), reg)
                    k.store(high.part(8 * i, 8), k.vec(f"dup {OUT}.2d, {reg}.d[1]"))

    def step(self, m: Pair, n: Pair) -> tuple[Pair, Pair]:
        """Lines 11 to 34 of Algorithm 1. D comes out negated, which only exchanges T1 and T2."""
        k, scalar, vector = self.kernel, self.scalar, self.vector
        with k.step("A, C = X + Z; B, -D = X - Z"):
            sums, differences = vector.add(m, n), vector.signed_sub(m, n)
        with k.step("F, G = A, B or C, D"):
            sums, differences = self.move_to_lanes(sums, differences)
        with k.step("AA = F^2"):
            f = self.lane(sums, 0)
            aa = scalar.mul(f, f)
            scalar.store(self.aa, aa)
        with k.step("-DA, CB"):
            products = vector.mul(sums, differences)
        with k.step("BB = G^2"):
            g = self.lane(differences, 1)
            bb = scalar.mul(g, g)
            scalar.store(self.bb, bb)
        with k.step("T2, T1 = CB -+ DA"):
            t = self.butterfly(products)
        with k.step("T3, X5 = T2^2, T1^2"):
            squares = vector.mul(t, t, planar=True)
        with k.step("E = AA - BB"):
            e = scalar.sub(scalar.load(self.aa, [limb.bound for limb in aa]), bb)
        with k.step("Z4 = E (BB + 121666 E)"):
            z4 = scalar.mul_to_words(e, scalar.add_a24(bb, e))
        with k.step("X4, Z5 = AA BB, X1 T3"):
            left = vector.zip(vector.load(self.aa, CARRIED), vector.load(self.x1, CARRIED))
            m = vector.mul(left, vector.zip(vector.load(self.bb, CARRIED), squares), planar=True)
        with k.step("Z4, X5"):
            n = [k.copy(reg) for reg in squares]
            for reg, word in zip(n, z4, strict=True):
                k.emit(f"ins {reg.rw}.d[0], {word}")
        return m, n

    def move_to_lanes(self, sums: Pair, differences: Pair) -> tuple[Pair, Pair]:
        """The conditional move: F goes to lane 0 of the sums and G to lane 1 of the differences.

        The planar pairs have to be permuted anyway, and the addition formula takes its two
        products in either order, so the move costs only the choice of the permutation.
        """
        k = self.kernel
        word = k.gpr(f"lsr {OUT:w}, {self.count:w}, #6")
        word = k.gpr(f"ldr {OUT}, [{self.state}, {word}, lsl #3]", self.moves)
        word = k.gpr(f"lsr {OUT}, {word}, {self.count}")
        word = k.gpr(f"ubfiz {OUT:w}, {word:w}, #3, #1")
        cross = k.vec(f"dup {OUT}.16b, {word:w}")

        def permute(pair: Pair, name: str) -> Pair:
            order = k.vec(f"eor {OUT}.16b, {self.constants[name]}.16b, {cross}.16b")
            return [
                self.vector.value(f"tbl {OUT}.16b, {{{reg}.16b}}, {order}.16b", *reg.bound)
                for reg in pair
            ]

        return permute(sums, "interleave"), permute(differences, "interleave crossed")

    def lane(self, pair: Pair, lane: int) -> Element:
        return [
            self.scalar.value(
                f"umov {OUT:w}, {pair[i // 2]}.s[{lane + i % 2 * 2}]", pair[i // 2].bound[i % 2]
            )
            for i in LIMBS
        ]

    def butterfly(self, pair: Pair) -> Pair:
        """[a, b] to [a + b, a - b], with no negative limb."""
        result: list[Reg] = []
        for r, reg in enumerate(pair):
            crossed = self.kernel.vec(f"rev64 {OUT}.4s, {reg}.4s")
            bias = self.constants[f"p, 2p {min(r, 1)}"]
            bounds = [
                (b + b + twice_p // 2).fit(32) | (b - b + twice_p).fit(32)
                for b, twice_p in zip(reg.bound, BIAS[min(r, 1)], strict=True)
            ]
            result.append(self.vector.value(f"add {OUT}.4s, {crossed}.4s, {bias}.4s", *bounds))
            self.kernel.emit(f"mla {result[r].rw}.4s, {reg}.4s, {self.constants['1, -1']}.4s")
        return result


def ladder() -> str:
    function = build(Hybrid().kernel, [LADDER])
    return assembly_file(__name__, "The X25519 ladder, in general registers and NEON.", function)


def add_and_scan() -> Kernel:
    prototype = """void ncv_x25519_add_and_scan_neon(void *p, const void *q, const void *z,
        void *words, const void *comb, uint32_t first, uint32_t second)"""
    doc = "point_add, beside ncv_x25519_scan_neon of a large comb."
    k = Kernel(AARCH64, prototype, CORES, doc=doc)
    words, comb, *indices = k.args[3:]
    k.disjoint(words, comb)
    with k.step("scan"):
        scan_in_general_registers(k, words, comb, indices)
    return point_add(k, Vector64(k, Constants(k, VECTOR_CONSTANTS)), PAIR_BYTES)


def fixed_base() -> str:
    mul = Kernel(AARCH64, PAIR_MUL, CORES, doc=PAIR_MUL_DOC)
    add = point_add_kernel(AARCH64, "neon", CORES)
    fields = [Vector64(k, Constants(k, VECTOR_CONSTANTS)) for k in (mul, add)]
    kernels = pair_mul(fields[0]), point_add(add, fields[1], PAIR_BYTES), add_and_scan()
    functions = [build(kernel, [ADDITION]) for kernel in kernels]
    alone = scan(AARCH64, ["cortex-a53", "cortex-a72"])
    return assembly_file(__name__, "X25519 public keys in two lanes.", *functions, alone)


FILES = {"x25519_ladder_aarch64.S": ladder, "x25519_pair_aarch64.S": fixed_base}
