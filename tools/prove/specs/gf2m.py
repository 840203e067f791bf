"""Products and squares in the binary fields, and unreduced carry-less products."""

import re

from ..carryless import Polynomial, Residue
from ..catalog import proves
from ..proof import Proof, Unset, u32

# f = z^m + the sum of z^tap.
TAPS = {
    128: (7, 2, 1, 0),
    163: (7, 6, 3, 0),
    233: (74, 0),
    251: (7, 4, 2, 0),
    283: (12, 7, 5, 0),
    409: (87, 0),
    571: (10, 5, 2, 0),
    2281: (715, 0),  # above every unreduced product, where congruent means equal
}
B251 = 0x2387


def modulus(m: int) -> int:
    return sum(1 << tap for tap in (m, *TAPS[m]))


def number_in_name(p: Proof) -> int:
    return int(re.findall(r"\d+", p.name)[0])


def words(m: int, count: int, padding: int = 0) -> Polynomial:
    return Polynomial(8 * (count + padding), modulus(m), 64 * count)


def element(p: Proof) -> Polynomial:
    """Any value of whole words, padded with a zero word to whole vectors."""
    m = number_in_name(p)
    count = -(-m // 64)
    return words(m, count, count % 2)


@proves("ncv_f???_mul_neon")
def multiply(p: Proof) -> None:
    p.operation(lambda a, b: [a * b], *[element(p)] * 3)


@proves("ncv_f???_mul_sum_*")
def multiply_and_add(p: Proof) -> None:
    p.operation(lambda a, b, c, d: [a * b + c * d], *[element(p)] * 5)


@proves("ncv_f251_mul_b_*")
def multiply_by_b(p: Proof) -> None:
    p.operation(lambda a: [a * B251], *[element(p)] * 2)


@proves("ncv_f???_sqr_neon")
def square(p: Proof) -> None:
    p.operation(lambda a: [a * a], *[element(p)] * 2)


@proves("ncv_f???_sqr_n_*")
def square_repeatedly(p: Proof) -> None:
    a = p.one(element(p))
    for n in (1, 2, 3, 4):

        def power(a: Residue, n: int = n) -> list[Residue]:
            return [a ** (1 << n)]

        for r in (p.one(Unset(element(p))), a):
            p.call(r, a, u32(n), writes=[r]).ensure([r], power, a)


@proves("ncv_poly_mul*_*")
def multiply_polynomials(p: Proof) -> None:
    count = number_in_name(p)
    p.operation(lambda a, b: [a * b], words(2281, 2 * count), *[words(2281, count)] * 2)
