"""The point kernels: g<m>_aarch64.S and g<m>_armv7.S. src/ec2m/kernels.h gives their contracts."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from gen.asm import AARCH64, ARMV7, Arch, Kernel, Reg, Tuning, assembly_file, build
from gen.kernels.gf2m.scan import entry_index, scan
from gen.tables.binary import (
    MAX_WINDOW,
    STEP_TEETH,
    curves_over,
    entry_vecs,
    entry_z,
    family,
    is_dense,
    short_b,
)
from gen.tables.parts import GROUPS
from oracle.bincurve import Curve
from oracle.gf2m import FIELDS

from . import formulas
from .aarch64 import Pmull
from .armv7 import Vmull
from .field import Arithmetic, Element

COORDINATE = 80  # bytes from X to Z, and from Z to S, in an ncv_xzs
CORES: dict[Arch, list[str]] = {AARCH64: ["cortex-a53"], ARMV7: ["cortex-a53-aarch32"]}
SLACK: dict[Arch, int] = {AARCH64: 1, ARMV7: 0}


def _start(
    arch: Arch, curve: Curve, name: str, parameters: str, doc: str, *constants: int
) -> Arithmetic:
    k = Kernel(arch, f"void ncv_f{curve.F.m}_{name}_pmull({parameters})", CORES[arch], doc=doc)
    return (Pmull if arch is AARCH64 else Vmull)(k, curve.F, constants)


def _short_b(curve: Curve) -> int:
    return short_b(curve.F) or 1


def _loaders(f: Arithmetic, p: Reg, count: int = 3) -> list[formulas.Lazy]:
    return [partial(f.load, p, COORDINATE * i) for i in range(count)]


def _sinks(f: Arithmetic, p: Reg, count: int = 3) -> list[formulas.Sink]:
    return [partial(f.store, p, COORDINATE * i) for i in range(count)]


def _iterate(
    f: Arithmetic, state: list[Element], times: Reg, step: Callable[[list[Element]], list[Element]]
) -> None:
    f.forget()
    with f.k.loop(times):
        for to, value in zip(state, step(state), strict=True):
            f.assign(to, value)


def _variables(f: Arithmetic, p: Reg, count: int = 3) -> list[Element]:
    return [f.variable(load()) for load in _loaders(f, p, count)]


def add(arch: Arch, curves: list[Curve]) -> Kernel:
    """One kernel serves a field's curves and both kinds of entry, by public branches."""
    b = _short_b(curves[0])
    f = _start(
        arch,
        curves[0],
        "add",
        "ncv_xzs *p, unsigned maps, const vec *q, int sign, const void *t, const void *z,"
        " unsigned a",
        "Applies the Frobenius map `maps` times, and adds the entry q.",
        *{b} - {1},
    )
    p, maps, q, sign, t, z, a = f.k.args
    f.k.disjoint(p, q, t, z)
    point = _loaders(f, p)
    if any(curve.b == 1 for curve in curves):
        state = _variables(f, p)
        with f.only_if(maps), f.k.step("Frobenius"):
            _iterate(f, state, maps, lambda state: list(map(f.sqr, state)))
        point = [element.copy for element in state]
    addend = formulas.Addend(
        x=partial(f.load, q),
        s=partial(f.load, q, 8 * f.count),
        t=partial(f.load, t),
        z=partial(f.load, z),
        negate=partial(f.sign_mask, sign),
        projective=partial(f.only_if, z, pointer=True),
        fixed=partial(f.only_if, z, pointer=True, zero=True),
    )
    same_a = len({curve.a for curve in curves}) == 1
    has_a: formulas.Condition = bool(curves[0].a) if same_a else partial(f.only_if, a)
    formulas.add(f, point, addend, _sinks(f, p), a=has_a, short_b=b)
    return f.k


def step(arch: Arch, curve: Curve, *, comb: bool) -> Kernel:
    """An addition, while the general registers look up the next one's entry. Of a fixed entry they
    fetch only X and S, since a product is cheaper than the scan of T."""
    maps, entries = (0, 1 << STEP_TEETH - 1) if comb else (MAX_WINDOW - 1, 1 << MAX_WINDOW - 2)
    elements, z2 = (2, entry_z(curve)) if comb else (4, 1)
    f = _start(
        arch,
        curve,
        f"{family(curve)}_{'comb' if comb else 'window'}_step",
        "ncv_xzs *p, const vec *q, int sign, vec *next, const vec *table, int digit",
        f"{curve.name}: {f'{maps} Frobenius maps, ' * bool(maps)}an addition, and a scan of"
        f" {entries} entries.",
        *{_short_b(curve), z2} - {1},
    )
    k, size = f.k, 8 * f.count
    p, q, sign, out, table, digit = k.args
    k.disjoint(p, q, out, table)
    negate = f.sign_mask(sign)
    with k.step("scan"):
        stride, index = 16 * entry_vecs(curve) if comb else 4 * size, entry_index(k, digit)
        scan(k, k.at(out, 0, elements * size), table, entries, stride, index, whole=True)

    def mapped(load: formulas.Lazy) -> Element:
        with k.step("Frobenius"):
            return f.sqr(load(), maps)

    @cache
    def computed_t() -> Element:
        with k.step("T2"):
            return f.mul(f.constant(z2), f.load(q))

    addend = formulas.Addend(
        x=partial(f.load, q),
        s=partial(f.load, q, size),
        t=computed_t if z2 != 1 else partial(f.load, q, 0 if comb else 2 * size),
        z=partial(f.load, q, 3 * size),
        negate=lambda: negate,
        projective=not comb,
        fixed=comb,
    )
    point: list[formulas.Lazy] = [partial(mapped, load) for load in _loaders(f, p)]
    formulas.add(f, point, addend, _sinks(f, p), a=bool(curve.a), short_b=_short_b(curve))
    return k


def double(arch: Arch, curve: Curve) -> Kernel:
    formula = formulas.double_dense if is_dense(curve) else formulas.double_short
    constant = curve.F.sqrt(curve.b) if is_dense(curve) else curve.b
    doc = f"{curve.name}: `times` doublings, at least one."
    parameters = "ncv_xzs *p, unsigned times, const ncv_curve *unused"
    f = _start(arch, curve, "b_double", parameters, doc, constant)
    p, times, _ = f.k.args
    state = _variables(f, p)
    _iterate(f, state, times, lambda state: formula(f, state, constant))
    for store, value in zip(_sinks(f, p), state, strict=True):
        store(value)
    return f.k


def ladder(arch: Arch, curve: Curve) -> Kernel:
    root = curve.F.sqrt(curve.F.sqrt(curve.b))
    f = _start(
        arch,
        curve,
        "b_ladder",
        "ncv_fe pair[4], const vec *x, const uint64_t *swaps, unsigned count,"
        " const ncv_curve *unused",
        f"{curve.name}: a ladder step for each bit of `swaps`, from bit `count` - 1 down.",
        root if is_dense(curve) else curve.b,
    )
    pair, x, swaps, count, _ = f.k.args
    f.k.disjoint(pair, x, swaps)

    def one_bit(state: list[Element]) -> list[Element]:
        with f.k.step("next bit"):
            swap = f.bit_mask(swaps, count)
        difference = partial(f.load, x)
        return formulas.ladder_step(f, state, difference, swap, b=curve.b, fourth_root_b=root)

    state = _variables(f, pair, 4)
    _iterate(f, state, count, one_bit)
    for store, value in zip(_sinks(f, pair, 4), state, strict=True):
        store(value)
    return f.k


def kernels(arch: Arch, m: int) -> Iterator[Kernel]:
    curves = curves_over(FIELDS[m])
    yield add(arch, curves)
    for curve in curves:
        if arch is AARCH64:  # A scan by words of 32 bits would double the code, and hardly hide.
            yield step(arch, curve, comb=True)
            if curve.b == 1:
                yield step(arch, curve, comb=False)
        if curve.b != 1:
            yield double(arch, curve)
            yield ladder(arch, curve)


def group_file(arch: Arch, m: int) -> str:
    description = f"Points over GF(2^{m}), on the 64-bit carry-less multiplier."
    tuning = Tuning(slack=SLACK[arch], horizon=16, vector_first=True)
    functions = [build(k, [tuning]) for k in kernels(arch, m)]
    return assembly_file(__name__, description, *functions, crypto=True)


FILES = {f"g{m}_{arch.name}.S": partial(group_file, arch, m) for m in GROUPS for arch in CORES}
