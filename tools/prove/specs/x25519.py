"""Arithmetic modulo 2^255 - 19: the field, the Montgomery ladder and the Edwards addition."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from ..bits import Layout
from ..catalog import proves
from ..integers import Limbs
from ..loops import Loop, counter
from ..proof import Argument, Place, Proof, Run, Unset, u32

P = 2**255 - 19
A = 486662

Forms = tuple[Limbs, Limbs]  # carried and loose


def unsaturated(count: int, size: int) -> Forms:
    """A limb is at most 65/64 of its radix when carried, and 193/64 when loose."""
    weights = [-(-255 * i // count) for i in range(count + 1)]
    carried, loose = (
        Limbs(count * size, P, tuple(weights[:-1]), tuple(bounds))
        for bounds in ([(0, (n << b - a) // 64) for a, b in pairwise(weights)] for n in (65, 193))
    )
    return carried, loose


def two_lanes(form: Limbs) -> Limbs:
    return replace(form, size=2 * form.size, lanes=2)


def saturated(excess: int) -> Forms:
    return Limbs(32, P, (0,), ((0, 2**255 + excess),)), Limbs(32, P, (0,), ((0, 2**256 - 1),))


RADIX25 = unsaturated(10, 4)
PAIRS = two_lanes(RADIX25[0]), two_lanes(RADIX25[1])


def forms(p: Proof) -> Forms:
    """The tier is the end of the kernel's name."""
    if p.name.endswith(("_adx", "_mulx", "_wide")):
        return saturated(2**210)
    if p.name.endswith("_umaal"):
        return saturated(2**242)
    if p.name.endswith("_lanes"):
        carried, loose = (replace(form, size=320, lanes=4) for form in RADIX25)
        return carried, loose
    if p.name.endswith("_radix51"):
        return unsaturated(5, 8)
    return RADIX25 if "steps" in p.name or p.name.endswith("_radix25") else PAIRS


@proves("ncv_x25519_mul_*")
def multiply(p: Proof) -> None:
    carried, loose = forms(p)
    p.operation(lambda f, g: [f * g], carried, loose, loose)


@proves("ncv_x25519_add_*")
def add(p: Proof) -> None:
    carried, loose = forms(p)
    p.operation(lambda f, g: [f + g], loose, carried, carried)


@proves("ncv_x25519_sub_*")
def subtract(p: Proof) -> None:
    carried, loose = forms(p)
    p.operation(lambda f, g: [f - g], loose, carried, carried)


@proves("ncv_x25519_a24_*")
def add_a24(p: Proof) -> None:
    carried, loose = forms(p)
    p.operation(lambda a, e: [a + (A + 2) // 4 * e], carried, carried, loose)


@proves("ncv_x25519_pair_mul")
def multiply_pair(p: Proof) -> None:
    carried, loose = PAIRS
    r, f, g = p.one(Unset(carried)), p.one(loose), p.one(loose)
    p.call(r, f, g, writes=[r]).ensure([r], lambda f, g: [f * g], f, g)


def step(move: int, x1: int, x2: int, z2: int, x3: int, z3: int) -> list[int]:
    """Montgomery's laws for doubling the point that `move` chooses, and for adding the two."""
    x, z = (x3, z3) if move else (x2, z2)
    double = [(x * x - z * z) ** 2, 4 * x * z * (x * x + A * x * z + z * z)]
    return [*double, 4 * (x2 * x3 - z2 * z3) ** 2, 4 * x1 * (x2 * z3 - z2 * x3) ** 2]


@proves("ncv_x25519_steps_*")
def ladder(p: Proof) -> None:
    moves, x1, *state = p.struct(Layout(32), *[forms(p)[0]] * 5)
    steps = [partial(step, move) for move in (0, 1)]
    for run, move in Loop(p, moves, counter(p, 255), state=state, bits=moves).turns():
        run.ensure(state, steps[move], x1, *state)


def edwards_sum(x: int, y: int, d: int, t: int, plus: int, minus: int, dxy: int) -> list[int]:
    """Hisil, Wong, Carter and Dawson, section 3.1."""
    a, b, c = (y - x) * minus, (y + x) * plus, t * dxy
    e, f, g, h = b - a, d - c, d + c, b + a
    return [e * f, g * h, f * g, e * h]


def addition(p: Proof) -> tuple[list[Place], list[Place]]:
    carried, loose = forms(p)
    return p.struct(*[carried] * 4), p.struct(*[loose] * 3)


@proves("ncv_x25519_point_add_*")
def point_add(p: Proof) -> None:
    """The third argument is the point's own Z, or lies apart."""
    (x, y, z, t), q = addition(p)
    p.call(x, q[0], z, writes=x.struct).ensure(x.struct, edwards_sum, x, y, z, t, *q)
    point = p.struct(x.held, y.held, z.layout, t.held)
    p.call(point[0], q[0], p.one(z.held), writes=point).ensure(point, edwards_sum, x, y, z, t, *q)


class Scan:
    """Each lane gets the twelve words of its own entry of a comb, whichever the other one gets."""

    def __init__(self, p: Proof, entries: int) -> None:
        self.p, self.indices = p, [p.secret(range(entries), 4) for _ in range(forms(p)[0].lanes)]
        self.words = p.struct(*[Unset(Layout(8))] * 12 * len(self.indices))
        self.comb = p.struct(*[Layout(8)] * 12 * entries)
        self.arguments: list[Argument] = [self.words[0], self.comb[0], *self.indices]

    def ensure(self, run: Run) -> None:
        for lane, index in enumerate(self.indices):
            for i in self.p.each(index):
                run.copies(self.words[lane :: len(self.indices)], self.comb[12 * i : 12 * i + 12])


@proves("ncv_x25519_add_and_scan_*")
def add_and_scan(p: Proof) -> None:
    (point, q), scan = addition(p), Scan(p, 32)
    run = p.call(point[0], q[0], point[2], *scan.arguments, writes=point + scan.words)
    run.ensure(point, edwards_sum, *point, *q)
    scan.ensure(run)


@proves("ncv_x25519_scan_*")
def scan_alone(p: Proof) -> None:
    for entries in (8, 16, 32):
        scan = Scan(p, entries)
        scan.ensure(p.call(*scan.arguments, u32(entries), writes=scan.words))
