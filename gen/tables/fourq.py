"""FourQ's constants and the multiples of its generator.

Field elements are written with the FP2 macro, which each representation defines for itself.
"""

from dataclasses import dataclass

from oracle import fourq
from oracle.fourq import Fp2
from oracle.params import PARAMS

from ..ctable import Nested, c_file, definition, words
from .modulus import modulus_initializer

Point = tuple[Fp2, Fp2]

HALF = Fp2(2**126)


@dataclass(frozen=True)
class Comb:
    """Tooth l of table t stands for 2^(spacing (teeth t + l)) times the point."""

    tables: int
    teeth: int
    spacing: int

    def __post_init__(self) -> None:
        span = self.tables * self.teeth * self.spacing
        if not (2 * fourq.N).bit_length() <= span < 256 or self.teeth > 8 or self.spacing > 32:
            raise ValueError("a comb must span 2 N, and suit the recoding")


@dataclass(frozen=True)
class Shape:
    """The sizes of the tables."""

    comb: Comb  # of G, scanned
    base: Comb  # of G, read by index beside a key's
    key: Comb
    naf_width: int


KEY = Comb(tables=3, teeth=7, spacing=12)
FULL = Shape(comb=Comb(10, 5, 5), base=KEY, key=KEY, naf_width=8)
SMALL = Shape(comb=Comb(2, 4, 31), base=Comb(2, 4, 31), key=KEY, naf_width=4)


def _hex(*values: int) -> str:
    return ", ".join(f"0x{word:016x}" for value in values for word in words(value, 2))


def _element(value: Fp2) -> str:
    return f"FP2({_hex(value.re, value.im)})"


def _entry(point: Point) -> Nested:
    x, y = point
    return [_element(v) for v in ((y + x) * HALF, (y - x) * HALF, fourq.d * x * y)]


def _comb(comb: Comb) -> Nested:
    """Hamburg's signed comb: the top tooth counts +1, tooth l counts +1 or -1 by bit l."""
    tables, tooth = [], fourq.G
    for _ in range(comb.tables):
        teeth = []
        for _ in range(comb.teeth):
            teeth.append(tooth)
            tooth = fourq.mul(1 << comb.spacing, tooth)
        sums = [teeth.pop()]
        for lower in teeth:
            sums = [fourq.add(s, term) for term in (fourq.neg(lower), lower) for s in sums]
        tables.append([_entry(s) for s in sums])
    return tables


def _odd_multiples(shape: Shape) -> Nested:
    tables, phi = [], fourq.phi(fourq.G)
    for base in (fourq.G, phi, fourq.psi(fourq.G), fourq.psi(phi)):
        twice, multiples = fourq.add(base, base), [base]
        while len(multiples) < 1 << (shape.naf_width - 2):
            multiples.append(fourq.add(multiples[-1], twice))
        tables.append([_entry(multiple) for multiple in multiples])
    return tables


def _by_size(small: str, full: str) -> str:
    return f"#if NCV_SMALL_TABLES\n{small}#else\n{full}#endif"


def shapes() -> str:
    def enum(shape: Shape) -> str:
        lines = [
            ", ".join(f"{name}_{size}".upper() + f" = {n}" for size, n in vars(comb).items())
            for name, comb in vars(shape).items()
            if isinstance(comb, Comb)
        ]
        return "".join(
            f"enum {{ {line} }};\n" for line in [*lines, f"NAF_WIDTH = {shape.naf_width}"]
        )

    return c_file(
        __name__,
        "The sizes of FourQ's fixed tables.",
        '#include "base/config.h"',
        _by_size(enum(SMALL), enum(FULL)),
    )


def multiples() -> str:
    def tables(shape: Shape) -> str:
        comb = "const affine_entry COMB[COMB_TABLES][COMB_ENTRIES]"
        odd = "const affine_entry ODD_MULTIPLES[4][NAF_ENTRIES]"
        known = "const affine_entry KNOWN_BASE[BASE_TABLES][BASE_ENTRIES]"
        tables = (comb, _comb(shape.comb)), (known, _comb(shape.base)), (odd, _odd_multiples(shape))
        return "".join(definition(*table) for table in tables)

    return c_file(
        __name__,
        "Multiples of FourQ's generator G, as ((y + x)/2, (y - x)/2, d x y): two signed combs, "
        "and the odd multiples of G, phi(G), psi(G) and psi(phi(G)).",
        _by_size(tables(SMALL), tables(FULL)),
    )


def field_constants() -> str:
    pairing = PARAMS["fourq"]["pairing_test"]
    singles = {
        "ONE": Fp2(1),
        "IMAGINARY_UNIT": Fp2(0, 1),
        "NON_SQUARE": fourq.MAP_NONSQUARE,
        "CURVE_D": fourq.d,
        "CURVE_2D": 2 * fourq.d,
        "MONTGOMERY_A": fourq.MAP_A,
        "C_TAU": fourq.C_TAU,
        "C_TAU_DUAL": fourq.C_TAU_DUAL,
        "PAIRING_K": Fp2(*pairing["k"]),
    }
    arrays: dict[str, Nested] = {
        "C_PHI[10]": [_element(c) for c in fourq.C_PHI],
        "C_PSI[4]": [_element(c) for _, c in sorted(fourq.C_PSI.items())],
        "PAIRING_H[2][7]": [[_element(Fp2(*h)) for h in row] for row in pairing["h"]],
    }
    lines = [f"static const fp2 {name} =\n    {_element(v)};" for name, v in singles.items()]
    return c_file(
        __name__,
        "The constants of FourQ's formulas (Costello and Longa, 2015) and of its subgroup test.",
        f"#ifdef FP\nstatic const fp HALF = FP({_hex(HALF.re)});\n#endif",
        "\n".join(lines),
        *(definition(f"static const fp2 {name}", values) for name, values in arrays.items()),
    )


def integer_constants() -> str:
    def wrapped(row: list[int]) -> list[int]:
        return [value % 2**64 for value in row]

    generator = [[words(v.re, 2), words(v.im, 2)] for v in (*fourq.G, Fp2(1))]
    return c_file(
        __name__,
        "FourQ's moduli, generator and decomposition lattice (Costello and Longa, 2015).",
        '#include "fourq/group.h"\n#include "fourq/recode.h"',
        f"const ncv_modulus ncv_fourq_order = {modulus_initializer(fourq.N)};",
        f"const ncv_modulus ncv_fourq_prime = {modulus_initializer(fourq.p)};",
        definition("const ncv_fourq_xyz ncv_fourq_generator", generator),
        definition(
            "const ncv_fourq_lattice ncv_fourq_basis",
            [
                [wrapped(row) for row in fourq.BASIS],
                wrapped(fourq.OFFSET),
                [words(ell, 4) for ell in fourq.ELL],
            ],
        ),
    )


FILES = {
    "fourq_shapes.h": shapes,
    "fourq_multiples.inc": multiples,
    "fourq_constants.inc": field_constants,
    "fourq_integers.c": integer_constants,
}
