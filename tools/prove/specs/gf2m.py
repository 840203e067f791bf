"""Products and squares in the binary fields, and unreduced carry-less products."""

import re

from ..bits import Layout
from ..carryless import Polynomial, Residue
from ..catalog import proves
from ..proof import Place, Proof, Unset, u32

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


def unpadded(p: Proof) -> Polynomial:
    m = number_in_name(p)
    return words(m, -(-m // 64))


def spaced(p: Proof, layout: Layout, stride: int, count: int) -> list[Place]:
    """The padding between them may be neither read nor written."""
    members: list[Layout | Unset] = [layout, Unset(Layout(stride - layout.size))]
    return p.struct(*members * count)[::2]


@proves("ncv_f???_mul_neon")
def multiply(p: Proof) -> None:
    p.operation(lambda a, b: [a * b], *[element(p)] * 3)
    if p.name.endswith("_neon"):  # These also take the factors that lie in a table's entries.
        r, a, b = p.one(Unset(element(p))), p.one(unpadded(p)), p.one(unpadded(p))
        p.call(r, a, b, writes=[r]).ensure([r], lambda a, b: [a * b], a, b)


@proves("ncv_f???_mul_scan_*")
def multiply_and_scan(p: Proof) -> None:
    """With the strides of the three kinds of entry, and with rows before and after the 16."""
    size = unpadded(p).size
    a, b, found = p.one(element(p)), p.one(element(p)), p.one(Layout(size))
    for elements, r in zip((2, 3, 4), (p.one(Unset(element(p))), a, b), strict=True):
        stride = -(-elements * size // 16) * 16
        rows = spaced(p, Layout(size), stride, 16)
        index = p.secret(range(-16, 32), 4)
        run = p.call(r, a, b, found, rows[0], stride, index, writes=[r, found])
        run.ensure([r], lambda a, b: [a * b], a, b)
        for i in p.each(index):
            run.copies([found], [rows[i] if 0 <= i < len(rows) else found])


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


@proves("ncv_f???_sqr_three_*")
def square_three(p: Proof) -> None:
    three = p.struct(*[element(p)] * 3)
    for n in (1, 2, 3, 5):

        def powers(*values: Residue, n: int = n) -> list[Residue]:
            return [value ** (1 << n) for value in values]

        p.call(*three, u32(n), writes=three).ensure(three, powers, *three)


@proves("ncv_poly_mul*_*")
def multiply_polynomials(p: Proof) -> None:
    count = number_in_name(p)
    p.operation(lambda a, b: [a * b], words(2281, 2 * count), *[words(2281, count)] * 2)
