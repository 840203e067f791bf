"""The point formulas of src/fourq/kernels.inc, with the same weights on entry and exit.

`main` does most of the work. `side` gets a chain of products that few others wait for; on AArch64
it is the scalar unit, and elsewhere it is `main` again.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ...asm import Kernel, require_within
from .unit import Element, Unit

POINT = (1, 1, 1, 4, 4)  # x, y, z, ta, tb
ENTRY = (2, 2, 2, 2)  # sum, difference, t, z

Formula = Callable[[Kernel, Unit, Unit], None]


def _require(unit: Unit, results: list[Element], weights: tuple[int, ...]) -> None:
    for result, weight in zip(results, weights, strict=True):
        require_within(result.bounds, unit.limits(weight), "a result")


def multiply(k: Kernel, main: Unit, _side: Unit) -> None:
    (r,), (a,), (b,) = (main.members(pointer, 4) for pointer in k.args)
    _require(main, [main.mul(a, b, r.home)], (1,))


def square(k: Kernel, main: Unit, _side: Unit) -> None:
    (r,), (a,) = (main.members(pointer, 2) for pointer in k.args)
    _require(main, [main.sqr(a, r.home)], (1,))


def double(k: Kernel, main: Unit, side: Unit) -> None:
    x, y, z, ta, tb = main.members(k.args[0], *POINT)
    with k.step("X + Y"):
        u = main.add(x, y)
    with k.step("X^2"):
        xx = main.sqr(x)
    with k.step("Y^2"):
        yy = main.sqr(y)
    with k.step("Z^2"):
        zz = side.sqr(z)
    with k.step("S = Y^2 + X^2, D = Y^2 - X^2"):
        s, d = main.add(yy, xx, tb.home), main.sub(yy, xx)
    with k.step("(X + Y)^2"):
        u = main.sqr(u)
    with k.step("F = 2 Z^2 - D"):
        f = main.sub(main.add(zz, zz), d)
    with k.step("U = (X + Y)^2 - S"):
        u = main.sub(u, s, ta.home)
    with k.step("Z = D F"):
        z = side.mul(d, f, z.home)
    with k.step("X = U F"):
        x = main.mul(u, f, x.home)
    with k.step("Y = D S"):
        y = main.mul(d, s, y.home)
    _require(main, [x, y, z, u, s], POINT)


def addition(
    k: Kernel, main: Unit, side: Unit, *, affine: bool, meanwhile: Callable[[], None] = lambda: None
) -> None:
    """`meanwhile` emits other work for the general registers."""
    k.disjoint(*k.args[:4])
    x, y, z, ta, tb = main.members(k.args[0], *POINT)
    q_sum, q_difference, q_t, q_z = main.members(k.args[1], *ENTRY)
    with k.step("Y + X, Y - X"):
        a, b = main.add(y, x), main.sub(y, x)
    with k.step("Ta Tb"):
        c = main.mul(ta, tb)
    if affine:
        with k.step("B"):
            b, d = side.mul(b, q_difference), z
    else:
        with k.step("D"):
            d = side.mul(z, q_z)
    meanwhile()
    with k.step("C"):
        c = main.mul(c, q_t)
    with k.step("A"):
        a = main.mul(a, q_sum)
    with k.step("F = D - C, G = D + C"):
        f, g = main.sub(d, c), main.add(d, c)
    if not affine:
        with k.step("B"):
            b = main.mul(b, q_difference)
    with k.step("Z = F G"):
        z = side.mul(f, g, z.home)
    with k.step("H = A + B, E = A - B"):
        h, e = main.add(a, b, ta.home), main.sub(a, b, tb.home)
    with k.step("Y = H G"):
        y = main.mul(h, g, y.home)
    with k.step("X = E F"):
        x = main.mul(e, f, x.home)
    _require(main, [x, y, z, h, e], POINT)


@dataclass(frozen=True)
class Routine:
    name: str
    parameters: str
    formula: Formula

    def prototype(self, prefix: str = "ncv_fourq", suffix: str = "") -> str:
        return f"void {prefix}_{self.name}{suffix}({self.parameters})"


MULTIPLY = Routine("fp2_mul", "fp2 *r, const fp2 *a, const fp2 *b", multiply)
SQUARE = Routine("fp2_sqr", "fp2 *r, const fp2 *a", square)
ROUTINES = (
    MULTIPLY,
    SQUARE,
    Routine("double", "point *p", double),
    Routine("add_affine", "point *p, const affine_entry *q", partial(addition, affine=True)),
    Routine("add", "point *p, const entry *q", partial(addition, affine=False)),
)


@dataclass(frozen=True)
class Table:
    """Negating an entry swaps its first two elements and negates the third."""

    suffix: str
    entry: str
    elements: int
    count: int  # of entries, for the scan that runs beside an addition

    def scan_prototype(self, suffix: str = "") -> str:
        parameters = f"{self.entry} *r, const {self.entry} *table, size_t count, size_t digit"
        return f"void ncv_fourq_select{self.suffix}{suffix}({parameters})"

    def fused_prototype(self, suffix: str) -> str:
        entries = f"const {self.entry} *q, {self.entry} *next, const {self.entry} *table"
        return f"void ncv_fourq_add_select{self.suffix}{suffix}(point *p, {entries}, size_t digit)"


TABLES = (Table("_affine", "affine_entry", 3, 16), Table("", "entry", 4, 8))


def arm_kernels(
    start: Callable[[str], tuple[Kernel, Unit, Unit]],
    scan: Callable[[Kernel, int], None],
    scan_beside: Callable[[Kernel, Table], None],
    suffix: str = "",
) -> Iterator[Kernel]:
    """On ARM an addition leaves the general registers time to fetch the next addend."""
    for routine in ROUTINES:
        k, main, side = start(routine.prototype(suffix=suffix))
        routine.formula(k, main, side)
        yield k
    for shape in TABLES:
        k, _, _ = start(shape.scan_prototype(suffix))
        scan(k, shape.elements)
        yield k
        k, main, side = start(shape.fused_prototype(suffix))
        addition(
            k, main, side, affine=shape.elements == 3, meanwhile=partial(scan_beside, k, shape)
        )
        yield k
