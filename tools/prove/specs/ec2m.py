"""Point kernels of the binary curves: Pornin's formulas (ePrint 2022/1325), and the ladder."""

from collections.abc import Callable
from functools import cache, partial

from oracle.bincurve import CURVES, Curve

from ..bits import Layout
from ..carryless import Residue
from ..catalog import proves
from ..loops import Loop, counter
from ..proof import Place, Proof, Run, Secret, Unset, u32
from .gf2m import number_in_name, spaced, unpadded

COORDINATE = 80  # bytes of an ncv_fe
SIGNS = range(-127, 128)


def curves(p: Proof) -> list[Curve]:
    """Those that the kernel serves."""
    found = [curve for curve in CURVES.values() if curve.F.m == number_in_name(p)]
    return [c for c in found if ("_b_" if c.b == 1 else "_k_") not in p.name]


def coordinates(p: Proof, count: int) -> list[Place]:
    return spaced(p, unpadded(p), COORDINATE, count)


def entry(p: Proof, curve: Curve, *, fixed: bool) -> tuple[list[Place], list[Place]]:
    """Its elements; and X, S, T and, unless it is fixed, Z."""
    dense = curve.b >> 64
    stored = p.struct(*[unpadded(p)] * (4 if not fixed else 3 if dense else 2))
    return stored, stored if len(stored) > 2 else [*stored, stored[0]]


@cache
def addition(curve: Curve, maps: int, *, negate: bool) -> Callable[..., list[Residue]]:
    """The Z of an entry has the factor sqrt(b), so a fixed one's is that root or, if dense, 1."""

    def formula(*inputs: Residue) -> list[Residue]:
        x1, z1, s1 = (value ** (1 << maps) for value in inputs[:3])
        x2, s2, t2, *z2 = inputs[3:]
        s2, t1 = s2 + t2 if negate else s2, x1 * z1
        f = (x1 * x2) ** 2
        g = (z1 * z2[0]) ** 2 if z2 else z1**2 * (1 if curve.b >> 64 else curve.b)
        a, d, e = s1 * s2, (s1 + t1) * (s2 + t2), t1 * t2 * curve.a
        return [f + g, a + d, f * (a + e) + g * (d + e)]

    return formula


def ensure_sum(
    run: Run, curve: Curve, maps: int, sign: Secret, point: list[Place], q: list[Place]
) -> None:
    for value in run.proof.each(sign):
        run.ensure(point, addition(curve, maps, negate=value < 0), *point, *q)


@proves("ncv_f???_add_*")
def add(p: Proof) -> None:
    for curve in curves(p):
        for fixed, maps in ((False, 0), (True, 0), (False, 1), (True, 3))[
            : 4 if curve.b == 1 else 2
        ]:
            point, (_, q), sign = (
                coordinates(p, 3),
                entry(p, curve, fixed=fixed),
                p.secret(SIGNS, 4),
            )
            z = 0 if fixed else q[3]
            run = p.call(point[0], u32(maps), q[0], sign, q[2], z, u32(curve.a), writes=point)
            ensure_sum(run, curve, maps, sign, point, q)


@cache
def with_computed_t(curve: Curve, *, negate: bool) -> Callable[..., list[Residue]]:
    formula = addition(curve, 0, negate=negate)
    z = curve.F.inv(curve.F.sqrt(curve.b)) if curve.b >> 64 else 1
    return lambda *inputs: formula(*inputs, inputs[3] * z)


def step(p: Proof, maps: int, count: int, *, fixed: bool) -> None:
    """Of a fixed entry, only X and S are read or copied."""
    (curve,) = curves(p)
    point, sign = coordinates(p, 3), p.secret(SIGNS, 4)
    q = p.struct(*[unpadded(p)] * (2 if fixed else 4))
    size, stride = (len(e) * unpadded(p).size for e in (q, entry(p, curve, fixed=fixed)[0]))
    table = spaced(p, Layout(size), stride + stride % 16, count)
    found, digit = p.one(Unset(Layout(size))), p.secret(range(1 - 2 * count, 2 * count, 2), 4)
    run = p.call(point[0], q[0], sign, found, table[0], digit, writes=[*point, found])
    if fixed:
        for value in p.each(sign):
            run.ensure(point, with_computed_t(curve, negate=value < 0), *point, *q)
    else:
        ensure_sum(run, curve, maps, sign, point, q)
    for value in p.each(digit):
        run.copies([found], [table[abs(value) // 2]])


@proves("ncv_f???_?_comb_step_*")
def comb_step(p: Proof) -> None:
    step(p, 0, 32, fixed=True)


@proves("ncv_f???_k_window_step_*")
def window_step(p: Proof) -> None:
    step(p, 5, 16, fixed=False)


def doubled(curve: Curve, x: Residue, z: Residue, s: Residue) -> list[Residue]:
    x3, z3, g = x**4 + z**4 * curve.b, (x * z) ** 2, z**4 * curve.b
    return [x3, z3, x3 * s**2 + z3 * (g + x3 * curve.a)]


@proves("ncv_f???_b_double_*")
def double(p: Proof) -> None:
    point, formula = coordinates(p, 3), partial(doubled, curves(p)[0])
    for run, _ in Loop(p, point[0], counter(p, 640), 0, state=point).turns():
        run.ensure(point, formula, *point)


def ladder_step(b: int, swap: int, x: Residue, *pair: Residue) -> list[Residue]:
    (x1, z1, x2, z2), (xd, zd) = pair, pair[2 * swap :][:2]
    z3 = (x1 * z2 + x2 * z1) ** 2
    return [xd**4 + zd**4 * b, (xd * zd) ** 2, x * z3 + x1 * z2 * x2 * z1, z3]


@proves("ncv_f???_b_ladder_*")
def ladder(p: Proof) -> None:
    (curve,) = curves(p)
    pair, x, swaps = coordinates(p, 4), p.one(unpadded(p)), p.one(Layout(unpadded(p).size))
    steps = [partial(ladder_step, curve.b, swap) for swap in (0, 1)]
    count = counter(p, curve.n.bit_length())
    for run, swap in Loop(
        p, pair[0], x, swaps, count, 0, state=pair, bits=swaps, offset=-1
    ).turns():
        run.ensure(pair, steps[swap], x, *pair)
