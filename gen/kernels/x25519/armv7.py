"""The ARMv7 NEON kernels: the ladder, two multiplications at a time, and one such pair."""

from collections.abc import Sequence

from ...asm import ARMV7, OUT, Kernel, Mem, Reg, Tuning, assembly_file, build
from .constants import Constants
from .edwards import point_add, point_add_kernel
from .radix import CARRIED, LIMBS, RADIX25, bias_of, difference
from .scan import scan
from .state import Ladder
from .vector import PAIR_BYTES, PAIR_MUL, PAIR_MUL_DOC, pair_mul
from .vector32 import VECTOR_CONSTANTS, Vector32

CORES = ["cortex-a9"]
TUNINGS = [Tuning(slack=1)]

STEP_CONSTANTS: dict[str, Sequence[int]] = {
    **VECTOR_CONSTANTS,
    "lane 1": [0, -1],
    **{f"0, 2p{i} + 1": [0, RADIX25.twice_p(i) + 1] for i in range(3)},
}


class Paired(Ladder):
    """Between steps the frame holds the pairs [X2, Z2], [X3, Z3] and [1, X1]."""

    def __init__(self) -> None:
        super().__init__(ARMV7, "ncv_x25519_steps_neon", CORES, 40)
        k = self.kernel
        self.constants = Constants(k, STEP_CONSTANTS)
        self.vector = Vector32(k, self.constants)
        self.p, self.q, self.base = k.stack(80), k.stack(80), k.stack(80)
        places = (self.p, self.x2, self.z2), (self.q, self.x3, self.z3)
        with k.step("load"):
            for pair, x, z in places:
                self.interleave(pair, self.halves(x), z)
            one = k.dreg(f"vmov.i64 {OUT}, #0xff")
            one = k.dreg(f"vshr.u32 {OUT}, {one}, #7")
            zeros = [k.dreg(f"vmov.i32 {OUT}, #0") for _ in range(4)]
            self.interleave(self.base, [one, *zeros], self.x1)
        with k.loop(self.count):
            self.step()
        with k.step("store"):
            for pair, x, z in places:
                for n in range(5):
                    a, b = self.halves(pair.part(16 * n, 16))
                    k.emit(f"vtrn.32 {a.rw}, {b.rw}")
                    k.store(x.part(8 * n, 8), a)
                    k.store(z.part(8 * n, 8), b)

    def halves(self, memory: Mem) -> list[Reg]:
        k = self.kernel
        return [k.load(memory.part(at, 8), k.dreg()) for at in range(0, memory.size, 8)]

    def interleave(self, pair: Mem, first: list[Reg], second: Mem) -> None:
        for n, (a, b) in enumerate(zip(first, self.halves(second), strict=True)):
            self.kernel.emit(f"vtrn.32 {a.rw}, {b.rw}")
            self.kernel.store(pair.part(16 * n, 8), a)
            self.kernel.store(pair.part(16 * n + 8, 8), b)

    def step(self) -> None:
        """Lines 11 to 34 of Lenngren's Algorithm 1."""
        k, vector = self.kernel, self.vector
        ab, dc, fg = [], [], []
        with k.step("A, B, C, D = X +- Z; F, G = A, B or C, D"):
            move = self.move()
            for i in LIMBS:
                ab.append(self.butterfly(self.limb(self.p, i), i))
                cd = self.butterfly(self.limb(self.q, i), i)
                dc.append(vector.cross(cd))
                fg.append(self.select(move, cd, ab[i]))
        with k.step("T1, T2 = DA +- CB"):
            t = [self.butterfly(limb, i) for i, limb in enumerate(vector.mul(ab, dc))]
        with k.step("X5, T3 = T1^2, T2^2"):
            squares = vector.mul(t, t)
        with k.step("X5, Z5 = X5, X1 T3"):
            vector.store(self.q, vector.mul(squares, vector.load(self.base, CARRIED)))
        with k.step("AA, BB = F^2, G^2"):
            squares = vector.mul(fg, fg)
        with k.step("BB, E = AA - BB"):
            e = [self.butterfly(limb, i, add=False) for i, limb in enumerate(squares)]
        with k.step("X4, Z4 = BB AA, E (BB + 121666 E)"):
            vector.store(self.p, vector.mul(e, vector.add_a24(squares, e)))

    def limb(self, pair: Mem, i: int) -> Reg:
        (reg,) = self.halves(pair.part(8 * i, 8))
        reg.bound = CARRIED[i]
        return reg

    def move(self) -> Reg:
        """This step's bit of `moves`, as a mask."""
        k = self.kernel
        word = k.gpr(f"lsr {OUT}, {self.count}, #5")
        word = k.gpr(f"ldr {OUT}, [{self.state}, {word}, lsl #2]", self.moves)
        word = k.gpr(f"ror {OUT}, {word}, {self.count}")
        word = k.gpr(f"sbfx {OUT}, {word}, #0, #1")
        return k.dreg(f"vdup.32 {OUT}, {word}")

    def select(self, mask: Reg, a: Reg, b: Reg) -> Reg:
        """mask ? a : b."""
        reg = self.kernel.copy(a)
        self.kernel.emit(f"vbif {reg.rw}, {b}, {mask}")
        reg.bound = a.bound | b.bound
        return reg

    def butterfly(self, limb: Reg, i: int, *, add: bool = True) -> Reg:
        """Limb i of [a, b] to that of [a + b, a - b], or of [b, a - b]. -b is ~b + 1."""
        k, lane = self.kernel, self.constants["lane 1"]
        signed = k.dreg(f"veor {OUT}, {limb}, {lane}" if add else f"vbic {OUT}, {lane}, {limb}")
        bias = self.constants[f"0, 2p{bias_of(i)} + 1"]
        raised = k.dreg(f"vadd.i32 {OUT}, {self.vector.cross(limb)}, {bias}")
        bound = (limb.bound * 2) | difference(limb.bound, limb.bound, i)
        return self.vector.value(f"vadd.i32 {OUT}, {raised}, {signed}", bound)


def ladder() -> str:
    return assembly_file(__name__, "The X25519 ladder in NEON.", build(Paired().kernel, TUNINGS))


def fixed_base() -> str:
    mul = Kernel(ARMV7, PAIR_MUL, CORES, doc=PAIR_MUL_DOC)
    add = point_add_kernel(ARMV7, "neon", CORES)
    fields = [Vector32(k, Constants(k, VECTOR_CONSTANTS)) for k in (mul, add)]
    kernels = pair_mul(fields[0]), point_add(add, fields[1], PAIR_BYTES), scan(ARMV7, CORES)
    functions = [build(kernel, TUNINGS) for kernel in kernels]
    return assembly_file(__name__, "X25519 public keys in two lanes.", *functions)


FILES = {"x25519_ladder_armv7.S": ladder, "x25519_pair_armv7.S": fixed_base}
