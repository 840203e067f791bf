"""Unreduced carry-less products of 1 to 16 words on 64-bit multipliers.

Schoolbook on blocks of two words, a column at a time. With the halves of b's block exchanged, pmull
and pmull2 give all four word products. Those at odd words are aligned once for each column.
"""

from gen.asm import AARCH64, OUT, Function, Kernel, Reg, Tuning, assembly_file, build

MAX_WORDS = 16
TUNINGS = [Tuning(vector_first=True, horizon=horizon) for horizon in (4, 12)]


def multiply(count: int) -> Function:
    operands = f"uint64_t r[{2 * count}], const uint64_t a[{count}], const uint64_t b[{count}]"
    k = Kernel(AARCH64, f"void ncv_poly_mul{count}_pmull({operands})", ["cortex-a53", "cortex-a76"])
    r, a_at, b_at = k.args
    blocks = -(-count // 2)

    def load(pointer: Reg, block: int) -> Reg:
        if 2 * block + 1 < count:
            return k.vec(f"ldr {OUT:q}, {k.at(pointer, 16 * block, 16)}")
        return k.vec(f"ldr {OUT:d}, {k.at(pointer, 16 * block, 8)}")

    def add(total: Reg | None, term: Reg) -> Reg:
        return term if total is None else k.vec(f"eor {OUT}.16b, {total}.16b, {term}.16b")

    def part(word: int) -> Reg | None:
        """The sum of the products that start at this word."""
        total = None
        for i in range(max(0, word - count + 1), min(count, word + 1)):
            j = word - i
            name, shape = ("pmull2", "2d") if i % 2 else ("pmull", "1d")
            other = b[j // 2] if i % 2 == j % 2 else exchanged[j // 2]
            total = add(total, k.vec(f"{name} {OUT}.1q, {a[i // 2]}.{shape}, {other}.{shape}"))
        return total

    with k.step("load"):
        a, b = ([load(pointer, i) for i in range(blocks)] for pointer in (a_at, b_at))
        exchanged = [k.vec(f"ext {OUT}.16b, {x}.16b, {x}.16b, #8") for x in b]
    below = None
    for column in range(count):
        with k.step(f"column {column}"):
            words, above = part(2 * column), part(2 * column + 1)
            if below or above:
                low, high = (x or k.vec(f"movi {OUT}.2d, #0") for x in (below, above))
                words = add(words, k.vec(f"ext {OUT}.16b, {low}.16b, {high}.16b, #8"))
            assert words
            k.store(k.at(r, 16 * column, 16), words)
            below = above
    return build(k, TUNINGS)


def poly_file() -> str:
    description = "Carry-less products r = ab by PMULL. r may start at either input."
    return assembly_file(__name__, description, *map(multiply, range(1, MAX_WORDS + 1)))


FILES = {"poly_pmull_aarch64.S": poly_file}
