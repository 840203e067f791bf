"""The constants of Curve25519 and the signed combs of its base point, in Edwards form."""

from dataclasses import dataclass
from functools import partial

from .. import GenerationError
from ..ctable import c_file, definition, words
from .modulus import modulus_initializer

P = 2**255 - 19
ORDER = 2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED
D = -121665 * pow(121666, -1, P) % P
OFFSET = 9  # complementing 255 bits maps v to 18 - v, so it maps t + 9 to -t + 9

Point = tuple[int, int]


@dataclass(frozen=True)
class Shape:
    """Comb c, row r and tooth t stand for bit r + rows * (t + teeth * c) of the recoded scalar."""

    combs: int
    teeth: int
    rows: int


LARGE = Shape(combs=11, teeth=6, rows=4)
SMALL = Shape(combs=4, teeth=4, rows=16)


def add(p: Point, q: Point) -> Point:
    (x1, y1), (x2, y2) = p, q
    t = D * x1 * x2 * y1 * y2 % P
    inverse = pow(1 - t * t, -1, P)
    return (x1 * y2 + y1 * x2) * (1 - t) * inverse % P, (y1 * y2 + x1 * x2) * (1 + t) * inverse % P


def base_point() -> Point:
    """A point with u = 9, so y = (u - 1)/(u + 1). The sign of x does not affect any u."""
    y = 4 * pow(5, -1, P) % P
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    return (x if x * x % P == square else x * pow(2, (P - 1) // 4, P) % P), y


def entry(point: Point) -> list[int]:
    x, y = point
    half = pow(2, -1, P)
    third = (D * x * y + OFFSET) % P
    if min(third % 2**64, ~third % 2**64) < OFFSET:
        raise GenerationError("removing the offset from a table entry would borrow")
    return words((y + x) * half % P, 4) + words((y - x) * half % P, 4) + words(third, 4)


def combs(shape: Shape) -> list[list[list[int]]]:
    """Entry e of a comb has its top tooth positive, and tooth t positive if bit t of e is set."""
    powers = [base_point()]
    for _ in range(shape.combs * shape.teeth * shape.rows + 2):
        powers.append(add(powers[-1], powers[-1]))
    teeth = powers[2 :: shape.rows]  # of 4B; see `bias`
    table = []
    for comb in range(shape.combs):
        *lower, top = teeth[comb * shape.teeth : (comb + 1) * shape.teeth]
        sums = [top]
        for x, y in lower:
            sums = [add(point, (sign * x, y)) for sign in (-1, 1) for point in sums]
        table.append([entry(point) for point in sums])
    return table


def bias(shape: Shape) -> int:
    """With d = k/8 + bias, the sum of (2 d_i - 1) 2^i is k/4 modulo the order."""
    bits = shape.combs * shape.teeth * shape.rows
    if bits < 256 or shape.rows % 4:
        raise GenerationError("the combs must cover 256 bits in a multiple of four rows")
    return ((1 << bits) - 1) * (ORDER + 1) // 2 % ORDER


def by_size(large: str, small: str) -> str:
    return f"#if NCV_SMALL_TABLES\n{small}#else\n{large}#endif"


def shape_enum(shape: Shape) -> str:
    return (
        f"enum {{ COMB_COUNT = {shape.combs}, COMB_TEETH = {shape.teeth}, "
        f"COMB_ROWS = {shape.rows} }};\n"
    )


def shape_tables(shape: Shape) -> str:
    table = "const uint64_t ncv_x25519_combs[COMB_COUNT][COMB_ENTRIES][COMB_WORDS]"
    return definition("const uint64_t ncv_x25519_comb_bias[4]", words(bias(shape), 4)) + definition(
        f"_Alignas(32) {table}", combs(shape)
    )


def header() -> str:
    return c_file(
        __name__,
        "The shape of the fixed-base tables of X25519.",
        '#pragma once\n#include "base/config.h"',
        by_size(shape_enum(LARGE), shape_enum(SMALL)),
        "enum { COMB_ENTRIES = 1 << (COMB_TEETH - 1), COMB_WORDS = 12 };",
        f"enum {{ COMB_OFFSET = {OFFSET} }};",
    )


def tables() -> str:
    return c_file(
        __name__,
        "Signed combs of the Curve25519 base point; x25519/backend.h gives the layout.",
        '#include "x25519/backend.h"',
        definition("const uint64_t ncv_x25519_twice_d[4]", words(2 * D % P, 4)),
        by_size(shape_tables(LARGE), shape_tables(SMALL)),
    )


FILES = {
    "x25519_combs.h": header,
    "x25519_combs.c": tables,
    "x25519_prime.c": partial(
        c_file,
        __name__,
        "The prime 2^255 - 19, for inversion.",
        '#include "x25519/backend.h"',
        f"const ncv_modulus ncv_x25519_prime = {modulus_initializer(P)};",
    ),
}
