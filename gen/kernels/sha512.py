"""SHA-512 compression for ARMv7, whose only 64-bit arithmetic is in NEON.

The state and the sixteen words of the schedule stay in registers. A rotation is two shifts.
"""

from gen.asm import ARMV7, OUT, Kernel, Reg, assembly_file
from gen.kernels.sha2_machines import Armv7Lanes
from gen.tables.hashes import SHA512

SMALL0, SMALL1, BIG0, BIG1 = SHA512.rotations
PROTOTYPE = (
    "void ncv_sha512_block_neon(uint64_t state[8], const uint8_t block[128], const uint64_t k[80])"
)


def big_sigma(k: Kernel, x: Reg, counts: tuple[int, int, int]) -> Reg:
    total, *others = Armv7Lanes(k, k.dreg, 64).rotations(x, counts)
    for other in others:
        k.emit(f"veor {total.out}, {total}, {other}")
    return total


def one_round(k: Kernel, state: list[Reg], constant: Reg, word: object) -> None:
    """Leaves the new a in h and the new e in d."""
    a, b, c, d, e, f, g, h = state

    def add(total: Reg, term: object) -> None:
        k.emit(f"vadd.i64 {total.out}, {total}, {term}")

    add(constant, word)
    add(h, constant)
    choice = k.dreg(f"vorr {OUT}, {e}, {e}")
    k.emit(f"vbsl {choice.rw}, {f}, {g}")
    add(h, choice)
    add(h, big_sigma(k, e, BIG1))
    add(d, h)
    majority = k.dreg(f"veor {OUT}, {a}, {b}")
    k.emit(f"vbsl {majority.rw}, {c}, {b}")
    add(h, majority)
    add(h, big_sigma(k, a, BIG0))


def extend(k: Kernel, w: list[Reg]) -> None:
    """Replaces words 0 and 1 by words 16 and 17; each register holds two."""
    w1 = k.vec(f"vext.8 {OUT}, {w[0]}, {w[1]}, #8")
    k.emit(f"vadd.i64 {w[0].out}, {w[0]}, {Armv7Lanes(k, k.vec, 64).small_sigma(w1, SMALL0)}")
    w9 = k.vec(f"vext.8 {OUT}, {w[4]}, {w[5]}, #8")
    k.emit(f"vadd.i64 {w[0].out}, {w[0]}, {w9}")
    k.emit(f"vadd.i64 {w[0].out}, {w[0]}, {Armv7Lanes(k, k.vec, 64).small_sigma(w[7], SMALL1)}")


def compress() -> str:
    k = Kernel(ARMV7, PROTOTYPE, "cortex-a9")
    state_at, block, constants = k.args

    def sixteen_rounds(more: bool) -> None:
        for t in range(16):
            with k.step("round"):
                constant = k.load(k.at(constants, 8 * t, 8), k.dreg())
                word = w[t // 2].half(t % 2)
                one_round(k, [state[(i - t) % 8] for i in range(8)], constant, word)
            if more and t % 2:
                with k.step("schedule"):
                    extend(k, w[t // 2 :] + w[: t // 2])

    w = [k.vec() for _ in range(8)]
    with k.step("load"):
        for words in w:
            k.emit(f"vld1.8 {{{words.out}}}, [{block.rw}]!", k.at(block, 0, 16))
            k.emit(f"vrev64.8 {words.out}, {words}")
        state = [k.copy(k.load(k.at(state_at, 8 * i, 8), k.dreg())) for i in range(8)]
    with k.loop(k.gpr(f"mov {OUT}, #4")):
        sixteen_rounds(more=True)
        k.emit(f"add {constants.out}, {constants}, #128")
    sixteen_rounds(more=False)
    with k.step("add to the state"):
        for i, word in enumerate(state):
            place = k.at(state_at, 8 * i, 8)
            k.store(place, k.dreg(f"vadd.i64 {OUT}, {word}, {k.load(place, k.dreg())}"))
    return assembly_file(__name__, "One block of SHA-512.", k)


FILES = {"sha512_armv7.S": compress}
