"""The descriptors and fixed tables of the binary curves: one file each."""

import itertools
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from gen import GenerationError
from gen.ctable import c_file, definition, initializer, words
from gen.tables import koblitz
from gen.tables.backends import implementations
from gen.tables.binary import (
    KEY_TABLES,
    KEY_TEETH,
    STEP_TEETH,
    check_curve,
    element,
    entry_vecs,
    entry_z,
    is_dense,
    members,
    word_count,
)
from gen.tables.modulus import modulus_initializer
from gen.tables.parts import symbol
from oracle import koblitz as tau
from oracle.bincurve import CURVES, Curve
from oracle.params import PARAMS

Point = tuple[int, int] | None

DOUBLING_COST = 0.6  # in additions
TABLE_COST = 0.2  # A further table must save at least this much.
CACHE_BYTES = 47104  # of tables; with the constants, they must stay below 48 KB


class Comb(NamedTuple):
    """An ncv_comb."""

    teeth: int
    columns: int
    spacing: int

    def tables(self, skip: int = 1) -> int:
        return -(-self.columns // (skip * self.spacing))


@dataclass
class Sizes:
    teeth: int
    comb_bytes: int
    naf_width: int


def _table(name: str, curve: Curve, points: list[Point]) -> str:
    field, z, stride = curve.F, entry_z(curve), 64 * word_count(curve.F)
    rows = []
    for point in points:
        if point is None:
            raise GenerationError("a table cannot hold the identity")
        x, y = point
        s = y ^ field.sqr(x) ^ field.mul(curve.a, x)
        packed = field.mul(x, z) | field.mul(s, field.sqr(z)) << stride
        if is_dense(curve):
            packed |= field.mul(x, field.sqr(z)) << 2 * stride
        rows += [initializer(words(v, 2), 64, 1) for v in words(packed, entry_vecs(curve), 128)]
    rows.append("{0, 0}")  # Lookups may read one vector past the last entry.
    lines = [", ".join(rows[i : i + 2]) for i in range(0, len(rows), 2)]
    return definition(f"static const vec {name}[]", lines)


def _table_bytes(curve: Curve, teeth: int) -> int:
    return 16 * entry_vecs(curve) << teeth - 1


def _comb(curve: Curve, teeth: int, tables: int) -> Comb:
    """An odd scalar is below 2n."""
    columns = -(-(curve.n.bit_length() + 1) // teeth)
    return Comb(teeth, columns, -(-columns // tables))


def _base_comb(curve: Curve, sizes: Sizes) -> Comb:
    """The cheapest within the size limit."""
    most = max(1, sizes.comb_bytes // _table_bytes(curve, sizes.teeth))
    shapes = [_comb(curve, sizes.teeth, tables) for tables in range(1, most + 1)]
    return min(shapes, key=lambda comb: DOUBLING_COST * comb.spacing + TABLE_COST * comb.tables())


def _key_comb(curve: Curve) -> Comb:
    """Its entries are multiples of a point of order n, so one check serves every key."""
    comb = _comb(curve, KEY_TEETH, KEY_TABLES)
    for signs in itertools.product((1, -1), repeat=comb.teeth):
        if sum(sign << comb.columns * u for u, sign in enumerate(signs)) % curve.n == 0:
            raise GenerationError(f"a key's comb on {curve.name} would hold the identity")
    return comb


def _comb_skip(curve: Curve, base: Comb) -> int:
    """As many as cost no doubling beside a key's comb, or more if the cache needs that."""
    room = CACHE_BYTES - KEY_TABLES * _table_bytes(curve, KEY_TEETH)
    return next(
        skip
        for skip in itertools.count(max(1, _key_comb(curve).spacing // base.spacing))
        if base.tables(skip) * _table_bytes(curve, base.teeth) <= room
    )


def _comb_points(curve: Curve, comb: Comb) -> list[Point]:
    """Entry j of a table is the sum of its teeth, each added or subtracted as the bits of j say;
    the last tooth is always added."""
    points: list[Point] = []
    teeth = [curve.mul(1 << comb.columns * u, curve.G) for u in range(comb.teeth)]
    for _ in range(comb.tables()):
        entries = teeth[-1:]
        for tooth in teeth[:-1]:
            entries = [
                curve.add(e, signed) for signed in (curve.neg(tooth), tooth) for e in entries
            ]
        points += entries
        teeth = [curve.mul(1 << comb.spacing, tooth) for tooth in teeth]
    return points


def _naf_points(curve: Curve, width: int) -> list[Point]:
    if curve.b != 1:
        return [curve.mul(u, curve.G) for u in range(1, 2 ** (width - 1), 2)]
    ring, (x, y) = koblitz.Ring(curve), curve.G
    upper = curve.F.sqr(x, ring.cut), curve.F.sqr(y, ring.cut)
    return [tau.apply(curve, alpha, p) for p in (curve.G, upper) for alpha in ring.alphas(width)]


def _window(curve: Curve) -> int:
    return 5 if curve.F.m <= 283 else 6


def _tables(curve: Curve, sizes: Sizes) -> str:
    comb = _base_comb(curve, sizes)
    skip = _comb_skip(curve, comb)
    shape = f"TEETH = {comb.teeth}, COLUMNS = {comb.columns}, SPACING = {comb.spacing}"
    parts = [
        f"enum {{ {shape}, SKIP = {skip}, NAF_WIDTH = {sizes.naf_width} }};\n",
        _table("COMB", curve, _comb_points(curve, comb)),
        _table("NAF_TABLE", curve, _naf_points(curve, sizes.naf_width)),
    ]
    if curve.b == 1:
        parts.append(koblitz.definitions(koblitz.Ring(curve), _window(curve), sizes.naf_width))
    return "\n".join(parts)


def _render(curve: Curve) -> str:
    check_curve(curve)
    field, window, names = curve.F, _window(curve), PARAMS["curves"][curve.name]

    def constant(value: int) -> str:
        return initializer(element(field, value), 64, 1)

    def string(text: str | None) -> str:
        return f'"{text}"' if text else "NULL"

    name = f"ncv_{symbol(curve.name)}"
    body = members(
        name=string(curve.name),
        sec_name=string(names["sec"]),
        ansi_name=string(names["ansi"]),
        name_size=len(curve.name) + 1,
        field=f"&ncv_f{field.m}",
        ops=f"{name}_ops",
        koblitz="&KOBLITZ" if curve.b == 1 else "NULL",
        a=curve.a,
        cofactor=curve.h,
        dense_b=str(is_dense(curve)).lower(),
        window=window,
        regular_digits=-(-(curve.n.bit_length() + 1) // (window - 1)),
        b=constant(curve.b),
        sqrt_b=constant(field.sqrt(curve.b)),
        fourth_root_b=constant(field.sqrt(field.sqrt(curve.b))),
        generator=initializer([element(field, v) for v in curve.G], 64, 1),
        order=modulus_initializer(curve.n).replace("\n", "\n    "),
        entry_vecs=entry_vecs(curve),
        entry_z=constant(entry_z(curve)),
        comb="{TEETH, COLUMNS, SPACING}",
        comb_tables="COMB",
        key_comb=initializer(_key_comb(curve), 0, 1),
        comb_skip="SKIP",
        naf_width="NAF_WIDTH",
        naf_table="NAF_TABLE",
    )
    # The comb must stay in a first-level cache of 48 KB, with room for the stack.
    full = Sizes(teeth=STEP_TEETH, comb_bytes=32768 if field.m <= 283 else 44032, naf_width=8)
    small = Sizes(teeth=4, comb_bytes=2048, naf_width=5)
    # In small fields, pairing two products costs more than it saves, unless the multiplier is wide.
    hints = {"vaes": "WIDE"} if field.m <= 283 else {}
    return c_file(
        __name__,
        f"The curve {curve.name}.",
        '#include "ec2m/curve.h"',
        *([koblitz.windows(koblitz.Ring(curve), window)] if curve.b == 1 else []),
        f"#if NCV_SMALL_TABLES\n{_tables(curve, small)}#else\n{_tables(curve, full)}#endif",
        implementations("ncv_group_ops", name, "ec2m", "generated/{group}.c", **hints),
        f"const ncv_curve {name} = {body};",
    )


FILES = {f"curve_{symbol(name)}.c": partial(_render, curve) for name, curve in CURVES.items()}
