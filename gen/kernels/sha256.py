"""SHA-256 compression for ARMv7.

The rounds run in the integer pipeline, where rotations are part of an operand. NEON extends the
message schedule beside them, and passes W[t] + K[t] through sixteen words of stack.
"""

from collections.abc import Callable, Sequence

from gen.asm import ARMV7, OUT, Kernel, Reg, assembly_file
from gen.tables.hashes import SHA256

Maker = Callable[[str], Reg]

SMALL0, SMALL1, BIG0, BIG1 = SHA256.rotations
PROTOTYPE = "void ncv_sha256_neon(uint32_t state[8], const uint8_t block[64], const uint32_t k[64])"


def add_big_sigma(k: Kernel, total: Reg, x: Reg, counts: tuple[int, int, int]) -> None:
    first, second, third = counts
    mix = k.gpr(f"eor {OUT}, {x}, {x}, ror #{second - first}")
    k.emit(f"eor {mix.out}, {mix}, {x}, ror #{third - first}")
    k.emit(f"add {total.out}, {total}, {mix}, ror #{first}")


def one_round(k: Kernel, state: list[Reg], b_xor_c: Reg, wk: Reg) -> Reg:
    """Leaves the new a in h and the new e in d. Returns the next round's b ^ c."""
    a, b, _, d, e, f, g, h = state
    k.emit(f"add {h.out}, {h}, {wk}")
    choice = k.gpr(f"eor {OUT}, {f}, {g}")
    k.emit(f"and {choice.out}, {choice}, {e}")
    k.emit(f"eor {choice.out}, {choice}, {g}")
    k.emit(f"add {h.out}, {h}, {choice}")
    add_big_sigma(k, h, e, BIG1)
    k.emit(f"add {d.out}, {d}, {h}")
    a_xor_b = k.gpr(f"eor {OUT}, {a}, {b}")
    majority = k.gpr(f"and {OUT}, {a_xor_b}, {b_xor_c}")
    k.emit(f"eor {majority.out}, {majority}, {b}")
    k.emit(f"add {h.out}, {h}, {majority}")
    add_big_sigma(k, h, a, BIG0)
    return a_xor_b


def rotations(k: Kernel, new: Maker, x: object, counts: Sequence[int], bits: int) -> list[Reg]:
    """The lanes of `x` rotated right by each count, in registers that `new` makes."""
    results = [new(f"vshr.u{bits} {OUT}, {x}, #{count}") for count in counts]
    for result, count in zip(results, counts, strict=True):
        k.emit(f"vsli.{bits} {result.rw}, {x}, #{bits - count}")
    return results


def small_sigma(k: Kernel, new: Maker, x: object, counts: Sequence[int], bits: int) -> Reg:
    total, other = rotations(k, new, x, counts[:2], bits)
    k.emit(f"veor {total.out}, {total}, {other}")
    shifted = new(f"vshr.u{bits} {OUT}, {x}, #{counts[2]}")
    k.emit(f"veor {total.out}, {total}, {shifted}")
    return total


def extend(k: Kernel, w0: Reg, w4: Reg, w8: Reg, w12: Reg) -> None:
    """Replaces words 0 to 3 by words 16 to 19, of which the last two need the first two."""
    w1 = k.vec(f"vext.8 {OUT}, {w0}, {w4}, #4")
    w9 = k.vec(f"vext.8 {OUT}, {w8}, {w12}, #4")
    k.emit(f"vadd.i32 {w0.out}, {w0}, {w9}")
    k.emit(f"vadd.i32 {w0.out}, {w0}, {small_sigma(k, k.vec, w1, SMALL0, 32)}")
    k.emit(f"vadd.i32 {w0.lo.out}, {w0.lo}, {small_sigma(k, k.dreg, w12.hi, SMALL1, 32)}")
    k.emit(f"vadd.i32 {w0.hi.out}, {w0.hi}, {small_sigma(k, k.dreg, w0.lo, SMALL1, 32)}")


def compress() -> str:
    k = Kernel(ARMV7, PROTOTYPE, "cortex-a9")
    state_at, block, constants = k.args
    schedule = k.stack(64)

    def publish(i: int) -> None:
        constant = k.vec()
        k.emit(f"vld1.32 {{{constant.out}}}, [{constants.rw}]!", k.at(constants, 0, 16))
        k.store(schedule.part(16 * i, 16), k.vec(f"vadd.i32 {OUT}, {constant}, {w[i]}"))

    def sixteen_rounds(more: bool) -> None:
        b_xor_c = k.gpr(f"eor {OUT}, {state[1]}, {state[2]}")
        for t in range(16):
            with k.step("round"):
                wk = k.load(schedule.part(4 * t, 4))
                b_xor_c = one_round(k, [state[(i - t) % 8] for i in range(8)], b_xor_c, wk)
            if more and t % 4 == 3:
                with k.step("schedule"):
                    extend(k, *(w[(t // 4 + i) % 4] for i in range(4)))
                    publish(t // 4)

    w = [k.vec() for _ in range(4)]
    with k.step("load"):
        for i, words in enumerate(w):
            k.emit(f"vld1.8 {{{words.out}}}, [{block.rw}]!", k.at(block, 0, 16))
            k.emit(f"vrev32.8 {words.out}, {words}")
            publish(i)
        state = [k.copy(k.load(k.at(state_at, 4 * i, 4))) for i in range(8)]
    k.park(state_at)
    with k.loop(k.gpr(f"mov {OUT}, #3")):
        sixteen_rounds(more=True)
    sixteen_rounds(more=False)
    with k.step("add to the state"):
        for i, word in enumerate(state):
            place = k.at(state_at, 4 * i, 4)
            k.store(place, k.gpr(f"add {OUT}, {word}, {k.load(place)}"))
    return assembly_file(__name__, "One block of SHA-256.", k)


FILES = {"sha256_armv7.S": compress}
