"""`transform` of src/scalar/transform.h for ARMv7, where NEON multiplies faster than the core.

The lanes are (f, g) and (d, e). A turn of the loop stores the previous column's digits while its
own products are under way, and loads the next column.
"""

from gen.asm import ARMV7, OUT, Interval, Kernel, Reg, assembly_file

RADIX = 30
COLUMN = 16
PROTOTYPE = (
    "void ncv_modn_transform_neon(column *x, size_t digits, const batch *b, const uint32_t *n30)"
)


def check_bounds() -> None:
    """A row of the matrix has norm at most 2^30. Only a top digit or a multiple of n is signed."""
    signed = Interval(-(2**31), 2**31 - 1)
    row = Interval(-(2**RADIX), 2**RADIX)
    carry = Interval(-(2**33), 2**33)
    total = row * signed + signed * Interval.bits(RADIX) + carry
    (total >> RADIX).within(carry)


def transform() -> str:
    check_bounds()
    k = Kernel(ARMV7, PROTOTYPE, "cortex-a9")
    x, digits, batch, n30 = k.args
    matrix, multiples, column, n = k.vec(), k.dreg(), k.vec(), k.dreg()
    k.emit(f"vld2.32 {{{matrix.out}}}, [{batch.rw}]!")  # (u, q) and (v, r)
    k.emit(f"vld1.32 {{{multiples.out}}}, [{batch}]")
    out = k.gpr(f"sub {OUT}, {x}, #{COLUMN}")

    def load() -> None:
        k.emit(f"vld1.32 {{{column.out}}}, [{x.rw}]!")
        k.emit(f"vld1.32 {{{n.out}[]}}, [{n30.rw}]!")

    def products() -> list[Reg]:
        sums = []
        for pair in (column.lo, column.hi):
            sums.append(k.vec(f"vmull.s32 {OUT}, {matrix.lo}, {pair}[0]"))
            k.emit(f"vmlal.s32 {sums[-1].rw}, {matrix.hi}, {pair}[1]")
        k.emit(f"vmlal.s32 {sums[1].rw}, {multiples}, {n}")
        return sums

    def store(top: bool) -> None:
        result = k.vec()
        for i, total in enumerate(sums):
            half = result.half(i).out
            k.emit(f"vshrn.i64 {half}, {total}, #{RADIX}" if top else f"vmovn.i64 {half}, {total}")
        if not top:
            k.emit(f"vbic.i32 {result.rw}, #0xc0000000")
        k.emit(f"vst1.32 {{{result}}}, [{out.rw}]!")

    with k.step("first column"):
        load()
        sums = products()
        load()
    with k.loop(k.gpr(f"sub {OUT}, {digits}, #1")), k.step("column"):
        following = products()
        load()
        store(top=False)
        for total, product in zip(sums, following, strict=True):
            k.emit(f"vshr.s64 {total.out}, {total}, #{RADIX}")
            k.emit(f"vadd.i64 {total.out}, {total}, {product}")
    with k.step("last column"):
        store(top=False)
        store(top=True)
    return assembly_file(__name__, "Applies 30 divsteps to f, g, d and e.", k)


FILES = {"divsteps_armv7.S": transform}
