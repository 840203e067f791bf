"""A Cantor basis of GF(2^64), for the additive FFT of src/poly/fft.inc."""

from functools import reduce
from itertools import accumulate
from operator import xor

from gen import GenerationError
from gen.ctable import c_file, definition
from oracle.gf2m import clmul

BITS, TAIL = 64, 0x1B  # z^64 = z^4 + z^3 + z + 1


def _square_plus_itself(x: int) -> int:
    square = clmul(x, x)
    while high := square >> BITS:
        square = square % 2**BITS ^ clmul(high, TAIL)
    return square ^ x


def _root(value: int) -> int:
    """The even x with x^2 + x = value, by elimination: the map is linear."""
    rows: list[tuple[int, int]] = []  # an image, and what gives it

    def eliminate(image: int, x: int) -> tuple[int, int]:
        return reduce(lambda p, row: min(p, (p[0] ^ row[0], p[1] ^ row[1])), rows, (image, x))

    for bit in range(1, BITS):
        rows.append(eliminate(_square_plus_itself(1 << bit), 1 << bit))
    rest, x = eliminate(value, 0)
    if rest or _square_plus_itself(x) != value:
        raise GenerationError("the field has no Cantor basis")
    return x


def table() -> str:
    basis = [1]
    while len(basis) < BITS:
        basis.append(_root(basis[-1]))
    return c_file(
        __name__,
        "Entry t is b_1 + ... + b_(t + 1), where b_0 = 1 and b_i^2 + b_i = b_(i - 1) in GF(2^64).",
        '#include "poly/backend.h"',
        definition("const uint64_t ncv_poly_cantor_sums[63]", list(accumulate(basis[1:], xor))),
    )


FILES = {"poly_cantor.c": table}
