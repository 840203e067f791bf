"""Renders the `ncv_modulus` descriptor of src/scalar/modn.h, for other table generators."""

from gen import GenerationError
from gen.ctable import initializer, words

MIN_BITS = 65
MAX_BITS = 576


def divstep_bound(bits: int) -> int:
    """Half-delta divsteps that take any 0 <= g <= f < 2^bits to g = 0.

    The bound is from Pieter Wuille's safegcd-bounds. Random inputs finish about 10% earlier, so no
    test would notice a count that is slightly short.
    """
    return (45907 * bits + 30179) // 19929


def modulus_initializer(n: int) -> str:
    """The braced C initialiser of the descriptor of `n`, without a trailing semicolon."""
    bits = n.bit_length()
    if n < 0 or n % 2 == 0 or not MIN_BITS <= bits <= MAX_BITS:
        raise GenerationError(f"{n:#x} is not an odd modulus of {MIN_BITS} to {MAX_BITS} bits")
    count, limbs = -(-bits // 64), -(-bits // 30)
    members = {
        "bits": str(bits),
        "bytes": str(-(-bits // 8)),
        "words": str(count),
        "n": initializer(words(n, count), 64, 1),
        "neg_inverse": initializer(-pow(n, -1, 2**64) % 2**64),
        "divsteps": str(divstep_bound(bits)),
        "limbs30": str(limbs),
        "n30": initializer(words(n, limbs, 30), 32, 1),
        "r": initializer(words(pow(2, 64 * count, n), count), 64, 1),
        "r_squared": initializer(words(pow(2, 128 * count, n), count), 64, 1),
    }
    return "{\n" + "".join(f"    .{name} = {text},\n" for name, text in members.items()) + "}"
