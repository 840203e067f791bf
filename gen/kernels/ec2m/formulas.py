"""The formulas of src/ec2m, for every field and instruction set.

They are ordered so that each input is loaded late and each result leaves early, which decides the
spills. Of two factors, the second is the one that a later product also takes second.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from gen.asm import Reg

from .field import Arithmetic, Element

Lazy = Callable[[], Element]
Sink = Callable[[Element], None]
Condition = bool | Callable[[], AbstractContextManager[None]]  # known now, or tested when it runs


@dataclass
class Addend:
    """An entry of a table, to be negated under the mask `negate`. Its Z includes sqrt(b)."""

    x: Lazy
    s: Lazy
    t: Lazy
    z: Lazy
    negate: Callable[[], Reg]
    projective: Condition
    fixed: Condition


def _update(
    f: Arithmetic, when: Condition, old: list[Element], new: Callable[..., list[Element]]
) -> list[Element]:
    if isinstance(when, bool):
        return new(*old) if when else old
    kept = list(map(f.variable, old))
    with when():
        for to, value in zip(kept, new(*kept), strict=True):
            f.assign(to, value)
    return kept


def add(
    f: Arithmetic, p: list[Lazy], q: Addend, out: list[Sink], *, a: Condition, short_b: int
) -> None:
    """Pornin's complete addition of (X : Z : S). `short_b` is b, or 1 if entries allow for b."""
    step = f.k.step
    x, z = p[0](), p[1]()
    with step("T1"):
        t = f.mul(z, x)
    with step("F = (X1 X2)^2"):
        ff = f.sqr(f.mul(q.x(), x))
    with step("G = b (Z1 Z2)^2"):
        (z,) = _update(f, q.projective, [z], lambda z: [f.mul(z, q.z())])
        g = f.sqr(z)
        if short_b != 1:
            (g,) = _update(f, q.fixed, [g], lambda g: [f.mul_word(g, short_b)])
    with step("X3"):
        out[0](f.add(ff, g))
    s = p[2]()
    with step("negate"):
        t2 = q.t()
        s2 = f.add(q.s(), f.masked(q.negate(), t2))
        u2 = f.add(s2, t2)
    with step("A = S1 S2"):
        aa = f.mul(s, s2)
    with step("D = (S1 + T1)(S2 + T2)"):
        d = f.mul(f.add(s, t), u2)
    with step("Z3"):
        out[1](f.add(aa, d))

    def plus_e(*terms: Element) -> list[Element]:
        e = f.mul(t, q.t())
        return [f.add(term, e) for term in terms]

    with step("E = a T1 T2"):
        aa, d = _update(f, a, [aa, d], plus_e)
    with step("S3"):
        out[2](f.mul_sum(d, g, aa, ff))


def double_dense(f: Arithmetic, p: list[Element], sqrt_b: int) -> list[Element]:
    """For a = 1."""
    (x, z, s), step = p, f.k.step
    with step("T = XZ"):
        t = f.mul(x, z)
    with step("W = X^2 + sqrt(b) Z^2"):
        v = f.mul(f.sqr(z), f.constant(sqrt_b))
        xx = f.sqr(x)
        w = f.add(xx, v)
    with step("S3 = (W S + X^2 T)^2"):
        s = f.sqr(f.mul_sum(w, s, t, xx))
    with step("X3, Z3"):
        return [f.sqr(w), f.sqr(t), s]


def double_short(f: Arithmetic, p: list[Element], b: int) -> list[Element]:
    """For a = 0, and b of one word."""
    (x, z, s), step = p, f.k.step
    with step("Z3 = (XZ)^2"):
        z3 = f.sqr(f.mul(x, z))
    with step("X3 = X^4 + b Z^4"):
        g = f.mul_word(f.sqr(z, 2), b)
        x3 = f.add(f.sqr(x, 2), g)
    with step("S3 = X3 S^2 + Z3 b Z^4"):
        return [x3, z3, f.mul_sum(x3, f.sqr(s), z3, g)]


def ladder_step(
    f: Arithmetic, pair: list[Element], x: Lazy, swap: Reg, *, b: int, fourth_root_b: int
) -> list[Element]:
    """From two points (X : Z) whose difference is x: twice the first, or under `swap` twice the
    second, and their sum."""
    (x1, z1, x2, z2), step = pair, f.k.step
    with step("U, V"):
        u, v = f.mul(x1, z2), f.mul(z1, x2)
    with step("select"):
        x1, z1 = f.select(swap, x2, x1), f.select(swap, z2, z1)
    with step("double"):
        doubled_z = f.sqr(f.mul(x1, z1))
        if b >> 64:
            doubled_x = f.sqr(f.add(x1, f.mul(f.constant(fourth_root_b), z1)), 2)
        else:
            doubled_x = f.add(f.sqr(x1, 2), f.mul_word(f.sqr(z1, 2), b))
    with step("add"):
        sum_z = f.sqr(f.add(u, v))
        return [doubled_x, doubled_z, f.mul_sum(u, v, sum_z, x()), sum_z]
