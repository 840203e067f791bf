"""The descriptors and fixed tables of the binary curves: one file each."""

from dataclasses import dataclass
from functools import partial

from gen import GenerationError
from gen.ctable import c_file, definition, initializer, words
from gen.tables import koblitz
from gen.tables.gf2m import SHORT_B, element, members, word_count
from gen.tables.modulus import modulus_initializer
from gen.tables.parts import symbol
from oracle import koblitz as tau
from oracle.bincurve import CURVES, Curve
from oracle.params import PARAMS

Point = tuple[int, int] | None

DOUBLING_COST = 0.6  # in additions
TABLE_COST = 0.2  # A further table must save at least this much.


@dataclass
class Sizes:
    teeth: int
    comb_bytes: int
    naf_width: int


def _dense(curve: Curve) -> bool:
    return bool(curve.b != SHORT_B.get(curve.F.m, 1))


def _entry_vecs(curve: Curve) -> int:
    return -(-(3 if _dense(curve) else 2) * word_count(curve.F) // 2)


def _entry_z(curve: Curve) -> int:
    return int(curve.F.inv(curve.F.sqrt(curve.b))) if _dense(curve) else 1


def _table(name: str, curve: Curve, points: list[Point]) -> str:
    field, z, stride = curve.F, _entry_z(curve), 64 * word_count(curve.F)
    rows = []
    for point in points:
        if point is None:
            raise GenerationError("a table cannot hold the identity")
        x, y = point
        s = y ^ field.sqr(x) ^ field.mul(curve.a, x)
        packed = field.mul(x, z) | field.mul(s, field.sqr(z)) << stride
        if _dense(curve):
            packed |= field.mul(x, field.sqr(z)) << 2 * stride
        rows += [initializer(words(v, 2), 64, 1) for v in words(packed, _entry_vecs(curve), 128)]
    rows.append("{0, 0}")  # Lookups may read one vector past the last entry.
    lines = [", ".join(rows[i : i + 2]) for i in range(0, len(rows), 2)]
    return definition(f"static const vec {name}[]", lines)


def _comb_shape(curve: Curve, sizes: Sizes) -> tuple[int, int]:
    """The cheapest (tables, spacing) within the size limit. An odd scalar is below 2n."""
    digits = -(-(curve.n.bit_length() + 1) // sizes.teeth)
    most = max(1, sizes.comb_bytes // (16 * _entry_vecs(curve) << sizes.teeth - 1))
    shapes = [(tables, -(-digits // tables)) for tables in range(1, most + 1)]
    return min(shapes, key=lambda s: s[0] * s[1] + DOUBLING_COST * s[1] + TABLE_COST * s[0])


def _comb_points(curve: Curve, tables: int, teeth: int, spacing: int) -> list[Point]:
    """Entry j of a table is the sum of its teeth, each added or subtracted as the bits of j say;
    the last tooth is always added."""
    points: list[Point] = []
    for table in range(tables):
        *lower, top = (curve.mul(1 << spacing * (table * teeth + i), curve.G) for i in range(teeth))
        entries = [top]
        for tooth in lower:
            entries = [
                curve.add(e, signed) for signed in (curve.neg(tooth), tooth) for e in entries
            ]
        points += entries
    return points


def _naf_points(curve: Curve, width: int) -> list[Point]:
    if curve.b == 1:
        return [tau.apply(curve, alpha, curve.G) for alpha in koblitz.Ring(curve).alphas(width)]
    return [curve.mul(u, curve.G) for u in range(1, 2 ** (width - 1), 2)]


def _window(curve: Curve) -> int:
    return 5 if curve.F.m <= 283 else 6


def _tables(curve: Curve, sizes: Sizes) -> str:
    tables, spacing = _comb_shape(curve, sizes)
    shape = f"TABLES = {tables}, TEETH = {sizes.teeth}, SPACING = {spacing}"
    parts = [
        f"enum {{ {shape}, NAF_WIDTH = {sizes.naf_width} }};\n",
        _table("COMB", curve, _comb_points(curve, tables, sizes.teeth, spacing)),
        _table("NAF_TABLE", curve, _naf_points(curve, sizes.naf_width)),
    ]
    if curve.b == 1:
        parts.append(koblitz.definitions(koblitz.Ring(curve), _window(curve), sizes.naf_width))
    return "\n".join(parts)


def _check_assumptions(curve: Curve) -> None:
    """What src/ec2m takes for granted."""
    field, bits = curve.F, curve.n.bit_length()
    holds = (
        curve.h == (2 if curve.a else 4)
        and (curve.a == 1 or not _dense(curve))
        and -(-bits // 64) == word_count(field)
        and bits % 64 != 0
        and 2**field.m < (curve.h + 1) * curve.n
    )
    if not holds:
        raise GenerationError(f"{curve.name} breaks an assumption of the curve code")


def _render(curve: Curve) -> str:
    _check_assumptions(curve)
    field, window, names = curve.F, _window(curve), PARAMS["curves"][curve.name]

    def constant(value: int) -> str:
        return initializer(element(field, value), 64, 1)

    def string(text: str | None) -> str:
        return f'"{text}"' if text else "NULL"

    if curve.b == 1:
        regular_digits = koblitz.Ring(curve).regular_digits(window)
    else:
        regular_digits = -(-(curve.n.bit_length() + 1) // (window - 1))
    body = members(
        name=string(curve.name),
        sec_name=string(names["sec"]),
        ansi_name=string(names["ansi"]),
        name_size=len(curve.name) + 1,
        field=f"&ncv_f{field.m}",
        ops=f"ncv_g{field.m}_ops",
        koblitz="&KOBLITZ" if curve.b == 1 else "NULL",
        a=curve.a,
        cofactor=curve.h,
        dense_b=str(_dense(curve)).lower(),
        window=window,
        regular_digits=regular_digits,
        b=constant(curve.b),
        sqrt_b=constant(field.sqrt(curve.b)),
        fourth_root_b=constant(field.sqrt(field.sqrt(curve.b))),
        generator=initializer([element(field, v) for v in curve.G], 64, 1),
        order=modulus_initializer(curve.n).replace("\n", "\n    "),
        entry_vecs=_entry_vecs(curve),
        entry_z=constant(_entry_z(curve)),
        comb_tables="TABLES",
        comb_teeth="TEETH",
        comb_spacing="SPACING",
        comb="COMB",
        naf_width="NAF_WIDTH",
        naf_table="NAF_TABLE",
    )
    # The comb must stay in a first-level cache of 48 KB, with room for the stack.
    full = Sizes(teeth=6, comb_bytes=32768 if field.m <= 283 else 44032, naf_width=8)
    small = Sizes(teeth=4, comb_bytes=2048, naf_width=5)
    return c_file(
        __name__,
        f"The curve {curve.name}.",
        '#include "ec2m/curve.h"',
        f"#if NCV_SMALL_TABLES\n{_tables(curve, small)}#else\n{_tables(curve, full)}#endif",
        f"const ncv_curve ncv_{symbol(curve.name)} = {body};",
    )


FILES = {f"curve_{symbol(name)}.c": partial(_render, curve) for name, curve in CURVES.items()}
