"""Arithmetic in GF(p^2) for p = 2^127 - 1, FourQ's point formulas, and its table scans."""

import itertools
from dataclasses import dataclass, replace

from ..catalog import proves
from ..integers import Limbs
from ..loops import Loop, counter
from ..proof import Place, Proof, Run, Secret, Unset

P = 2**127 - 1


@dataclass(frozen=True)
class Fp2:
    """re + im i, with i^2 = -1."""

    re: int
    im: int

    @property
    def parts(self) -> tuple[int, int]:
        return self.re, self.im

    def __neg__(self) -> "Fp2":
        return Fp2(-self.re, -self.im)

    def __add__(self, other: "Fp2") -> "Fp2":
        return Fp2(self.re + other.re, self.im + other.im)

    def __sub__(self, other: "Fp2") -> "Fp2":
        return self + -other

    def __mul__(self, other: "Fp2") -> "Fp2":
        (a, b), (c, d) = self.parts, other.parts
        return Fp2(a * c - b * d, a * d + b * c)


def form(p: Proof, weight: int) -> Limbs:
    """A sum or difference of `weight` products, as src/fourq/radix64.h or radix26.h stores it."""
    bounds = tuple((-weight * most, weight * most) for most in (*[2**26 - 1] * 4, 2**23 + 2**12))
    if p.name.endswith("_lanes"):
        return Limbs(160, P, (0, 26, 52, 78, 104), bounds, 8, Fp2, count=4)
    if p.arch.name == "x86_64" or p.name.endswith(("_wide", "_radix64")):
        return Limbs(32, P, (0,), ((0, P),), 2, Fp2)
    return Limbs(40, P, (0, 26, 52, 78, 104), bounds, 2, Fp2)


def product(p: Proof) -> Limbs:
    """In lanes it has no negative limb."""
    result = form(p, 1)
    unsigned = tuple((0, most) for _, most in result.bounds)
    return replace(result, bounds=unsigned) if p.name.endswith("_lanes") else result


def point(p: Proof) -> list[Place]:
    """X, Y, Z, Ta, Tb."""
    return p.struct(*(form(p, weight) for weight in (1, 1, 1, 4, 4)))


def entry(p: Proof) -> list[Limbs]:
    """Y + X, Y - X, 2dT and, unless it is affine, 2Z."""
    return [form(p, 2)] * (3 if "affine" in p.name else 4)


@proves("ncv_fourq_fp2_mul*")
def multiply(p: Proof) -> None:
    p.operation(lambda a, b: [a * b], product(p), form(p, 4), form(p, 4))


@proves("ncv_fourq_fp2_mul_three*")
def multiply_three(p: Proof) -> None:
    """The first two results lie apart, on either of their own factors, or on both."""
    for first, second in itertools.product(range(4), repeat=2):
        calls = []
        for overlap in (first, second, 0):
            a = p.one(form(p, 4))
            b = a if overlap == 3 else p.one(form(p, 4))
            r = (p.one(Unset(product(p))), a, b, a)[overlap]
            calls.append((r.read_as(product(p)), a, b))
        run = p.call(*itertools.chain(*calls), writes=[r for r, _, _ in calls])
        for r, a, b in calls:
            run.ensure([r], lambda a, b: [a * b], a, b)


@proves("ncv_fourq_fp2_sqr*")
def square(p: Proof) -> None:
    p.operation(lambda a: [a * a], product(p), form(p, 2))


@proves("ncv_fourq_fp_mul_lanes")
def multiply_real(p: Proof) -> None:
    p.operation(lambda a, b: [Fp2(a.re * b.re, 0)], product(p), form(p, 4), form(p, 4))


@proves("ncv_fourq_fp_sqr_lanes")
def square_real(p: Proof) -> None:
    p.operation(lambda a: [Fp2(a.re * a.re, 0)], product(p), form(p, 4))


def doubled(x: Fp2, y: Fp2, z: Fp2) -> list[Fp2]:
    """Costello and Longa, table 2."""
    u, s, d = x * y + x * y, y * y + x * x, y * y - x * x
    f = z * z + z * z - d
    return [u * f, d * s, d * f, u, s]


@proves("ncv_fourq_double*")
def double(p: Proof) -> None:
    q = point(p)
    p.call(q[0], writes=q).ensure(q, doubled, *q[:3])


def added(x: Fp2, y: Fp2, z: Fp2, ta: Fp2, tb: Fp2, *q: Fp2) -> list[Fp2]:
    a, b, c, d = (y + x) * q[0], (y - x) * q[1], ta * tb * q[2], z * q[3] if q[3:] else z
    e, f, g, h = a - b, d - c, d + c, a + b
    return [e * f, h * g, f * g, h, e]


@proves("ncv_fourq_add*")
def add(p: Proof) -> None:
    r, q = point(p), p.struct(*entry(p))
    p.call(r[0], q[0], writes=r).ensure(r, added, *r, *q)


def table(p: Proof, count: int) -> tuple[list[Place], list[Place], Secret]:
    """The chosen entry, the table and the digit."""
    return p.struct(*map(Unset, entry(p))), p.struct(*entry(p) * count), p.secret(range(2 * count))


def ensure_chosen(run: Run, chosen: list[Place], entries: list[Place], digit: int) -> None:
    """Entry digit / 2, negated if the digit is odd."""
    plus, minus, t, *z = entries[digit // 2 * len(chosen) :][: len(chosen)]
    if digit % 2:
        run.copies([*chosen[:2], *chosen[3:]], [minus, plus, *z])
        run.ensure([chosen[2]], lambda t: [-t], t)
    else:
        run.copies(chosen, [plus, minus, t, *z])


@proves("ncv_fourq_select*")
def select(p: Proof) -> None:
    for count in (4, 8, 16):
        chosen, entries, digit = table(p, count)
        run = p.call(chosen[0], entries[0], count, digit, writes=chosen)
        for value in p.each(digit):
            ensure_chosen(run, chosen, entries, value)


@proves("ncv_fourq_add_select*")
def add_and_select(p: Proof) -> None:
    r, q = point(p), p.struct(*entry(p))
    chosen, entries, digit = table(p, 16 if "affine" in p.name else 8)
    run = p.call(r[0], q[0], chosen[0], entries[0], digit, writes=r + chosen)
    run.ensure(r, added, *r, *q)
    for value in p.each(digit):
        ensure_chosen(run, chosen, entries, value)


@proves("ncv_fourq_fp_sqr_four*")
def square_four(p: Proof) -> None:
    values = p.struct(*[replace(form(p, 2), size=20, lanes=1, algebra=None)] * 4)
    for run, _ in Loop(p, values[0], counter(p, 125), state=values).turns():
        run.ensure(values, lambda *each: [a * a for a in each], *values)
