"""Repeated squaring of four values of GF(p) at once: two in NEON, two in general registers.

One chain of squarings waits for its carries, and leaves NEON idle. Square roots are such chains.
"""

from ...asm import OUT, Interval, Kernel, Mem, Reg, require_within
from .radix26 import BITS, COLUMN_ORDER, LIMBS, Radix26, accumulator, carried, limb, terms

PROTOTYPE = "void ncv_fourq_fp_sqr_four{}(fp *a, uint32_t n)"
DOC = "Squares each of a[0] to a[3] in place, n >= 1 times. They have weight at most 2."
LIMITS = Radix26.limits(2)


def _square(k: Kernel, a: list[Reg], *, vector: bool) -> None:
    """In place. A vector holds a limb of two values in its low half."""
    scaled = {(i, 1): reg for i, reg in enumerate(a)}

    def times(i: int, factor: int) -> Reg:
        shift, _ = factor.bit_length() - 1, limb(LIMITS[i] * factor)
        if (i, factor) not in scaled and vector:
            scaled[i, factor] = k.vec(f"shl {OUT}.2s, {a[i]}.2s, #{shift}")
        elif (i, factor) not in scaled:
            scaled[i, factor] = k.gpr(f"lsl {OUT:w}, {a[i]:w}, #{shift}")
        return scaled[i, factor]

    def mul_add(total: Reg | None, x: Reg, y: Reg) -> Reg:
        if not vector:
            name, onto = ("smaddl", f", {total}") if total else ("smull", "")
            return k.gpr(f"{name} {OUT}, {x:w}, {y:w}{onto}")
        if not total:
            return k.vec(f"smull {OUT}.2d, {x}.2s, {y}.2s")
        k.emit(f"smlal {total.rw}.2d, {x}.2s, {y}.2s")
        return total

    sums: dict[int, Reg] = {}
    bounds = [Interval.of(0)] * LIMBS
    for n in COLUMN_ORDER:
        for i, j, factor in terms(n, square=True):
            twice = 1 if i == j else 2
            sums[n] = mul_add(sums.get(n), times(i, factor // twice), times(j, twice))
            bounds[n] = accumulator(bounds[n] + LIMITS[i] * LIMITS[j] * factor)
    require_within(carried(bounds), LIMITS, "a square")
    (_carry_vectors if vector else _carry)(k, a, sums)


def _carry(k: Kernel, to: list[Reg], h: dict[int, Reg]) -> None:
    for i in (*COLUMN_ORDER, 3):
        above = (i + 1) % LIMBS
        h[above] = k.gpr(f"add {OUT}, {h[above]}, {h[i]}, asr #{BITS[i]}")
        h[i] = k.gpr(f"and {OUT}, {h[i]}, #{2 ** BITS[i] - 1:#x}")
    for i, reg in enumerate(to):
        k.assign(reg, h[i])


def _carry_vectors(k: Kernel, to: list[Reg], h: dict[int, Reg]) -> None:
    for n, i in enumerate((*COLUMN_ORDER, 3)):
        k.emit(f"ssra {h[(i + 1) % LIMBS].rw}.2d, {h[i]}.2d, #{BITS[i]}")
        if n < 2:  # the carries come round to these two again
            h[i] = k.vec(f"shl {OUT}.2d, {h[i]}.2d, #{64 - BITS[i]}")
            h[i] = k.vec(f"ushr {OUT}.2d, {h[i]}.2d, #{64 - BITS[i]}")
    for i, reg in enumerate(to):
        k.emit(f"xtn {reg.out}.2s, {h[i]}.2d")
        if i < LIMBS - 1:
            k.emit(f"bic {reg.rw}.2s, #0xfc, lsl #24")


def square_four(k: Kernel) -> Kernel:
    values, count = k.args
    places: list[list[Mem]] = [
        [k.at(values, 4 * (LIMBS * n + i), 4) for i in range(LIMBS)] for n in range(4)
    ]
    with k.step("load"):
        pairs = [k.vec(f"ldr {OUT:s}, {place}") for place in places[0]]
        for reg, place in zip(pairs, places[1], strict=True):
            k.emit(f"ins {reg.rw}.s[1], {k.load(place):w}")
        singles = [[k.gpr(f"ldr {OUT:w}, {place}") for place in row] for row in places[2:]]
    with k.loop(count), k.step("square"):
        _square(k, pairs, vector=True)
        for limbs in singles:
            _square(k, limbs, vector=False)
    with k.step("store"):
        seconds = [k.gpr(f"umov {OUT:w}, {reg}.s[1]") for reg in pairs]
        for row, regs in zip(places, (pairs, seconds, *singles), strict=True):
            for place, reg in zip(row, regs, strict=True):
                k.store(place, reg)
    return k
