"""The field kernels: f<m>_armv7.S and f<m>_aarch64.S."""

from functools import partial

from gen.asm import AARCH64, ARMV7, OUT, Arch, Kernel, Reg, assembly_file, build
from gen.tables.binary import curves_over, short_b
from oracle.gf2m import FIELDS

from .field import Field, Field283, Poly, add, times
from .product import CORES, SCAN_TUNINGS, TUNINGS, neon_for, product
from .scan import scan
from .words import Half, Neon, Words, pairs

SCAN_ROWS, SCAN_WORDS, THREE_WORDS = 16, 7, 5  # as in src/gf2m/fe.h

# f = z^m + the sum of z^tap.
TAPS = {m: sorted(field.low_terms) for m, field in FIELDS.items()}


def _field(neon: Neon, m: int) -> Field:
    return (Field283 if (m, *TAPS[m]) == (283, 0, 5, 7, 12) else Field)(neon, m, TAPS[m])


def _start(arch: Arch, m: int, name: str, operands: str, doc: str, more: str = "") -> Kernel:
    inputs = "".join(f", const uint64_t *{operand}" for operand in operands)
    prototype = f"void ncv_f{m}_{name}_neon(uint64_t *r{inputs}{more})"
    return Kernel(arch, prototype, CORES[arch], doc=doc)


def _finish(field: Field, low: Words, high: Poly, r: Reg | None = None) -> Kernel:
    k, words = field.neon.k, field.reduce(low, high)
    with k.step("store"):
        field.neon.store(r or k.args[0], words + [None] * (len(words) % 2))
    return k


def _load(field: Field, a: Reg | None = None) -> Words:
    with field.neon.k.step("load"):
        return field.neon.load(a or field.neon.k.args[1], field.count)


def multiply(arch: Arch, m: int, terms: int) -> Kernel:
    if terms == 1:
        return _multiply(_start(arch, m, "mul", "ab", "r = ab."), m, 1)
    return _multiply(_start(arch, m, "mul_sum", "abcd", "r = ab + cd."), m, 2)


def multiply_and_scan(arch: Arch, m: int) -> Kernel:
    doc = f"r = ab, and one element of row `index` to `found` if that is one of {SCAN_ROWS} rows."
    more = ", void *found, const void *rows, size_t stride, uint32_t index"
    k = _start(arch, m, "mul_scan", "ab", doc, more)
    found, rows, stride, index = k.args[3:]
    k.disjoint(found, rows)
    with k.step("scan"):
        scan(k, k.at(found, 0, -(-m // 64) * 8), rows, SCAN_ROWS, stride, index, whole=False)
    return _multiply(k, m, 1)


def _multiply(k: Kernel, m: int, terms: int) -> Kernel:
    neon = neon_for(k)
    field = _field(neon, m)
    even, odd = product(neon, k.args[1 : 1 + 2 * terms], n := field.count)
    with k.step("align"):
        low, high = neon.xor(even[:n], odd[:n]), neon.xor(even[n:], odd[n:])
    return _finish(field, low, Poly.of(high))


def square(arch: Arch, m: int) -> Kernel:
    field = _field(neon_for(_start(arch, m, "sqr", "a", "r = a^2.")), m)
    return _finish(field, *field.square(_load(field), Poly.of([])))


def _carry(neon: Neon, state: list[Reg], words: Words) -> Words:
    """Moves `words` to the registers that go round the loop."""
    with neon.k.step("carry"):
        for reg, pair in zip(state, pairs(words), strict=True):
            neon.assign(reg, pair)
    return [Half(state[i // 2], i % 2) for i in range(len(words))]


def _square_repeatedly(k: Kernel, m: int, chains: list[tuple[Reg, Reg]], n: Reg) -> Kernel:
    """Each chain is a pointer to its result and one to its input."""
    neon, done = neon_for(k), k.label()
    field, carried = _field(neon, m), []
    for r, a in chains:
        low, high = field.square(_load(field, a), Poly.of([]))
        states = [[k.vec() for _ in pairs(words)] for words in (low, high.words)]
        low = _carry(neon, states[0], low)
        carried.append((r, states, low, Poly(_carry(neon, states[1], high.words), high.bits)))
    with k.step("loop"):
        view = "" if k.arch is ARMV7 else "w"
        rest = k.gpr(f"subs {OUT:{view}}, {n:{view}}, #1")
        k.branch(f"{'beq' if k.arch is ARMV7 else 'b.eq'} {done}", done)
    with k.loop(rest):
        for _, states, low, high in carried:
            next_low, next_high = field.square(low, high)
            _carry(neon, states[0], next_low)
            _carry(neon, states[1], next_high.words)
    k.place(done)
    for r, _, low, high in carried:
        _finish(_field(neon_for(k), m), low, high, r)
    return k


def square_n(arch: Arch, m: int) -> Kernel:
    k = _start(arch, m, "sqr_n", "a", "r = a^(2^n), for public n >= 1.", ", unsigned n")
    r, a, n = k.args
    return _square_repeatedly(k, m, [(r, a)], n)


def square_three(m: int) -> Kernel:
    prototype = f"void ncv_f{m}_sqr_three_neon(uint64_t *a, uint64_t *b, uint64_t *c, unsigned n)"
    doc = "Squares three elements in place, a public n >= 1 times."
    k = Kernel(AARCH64, prototype, CORES[AARCH64], doc=doc)
    *elements, n = k.args
    k.disjoint(*elements)
    return _square_repeatedly(k, m, [(a, a) for a in elements], n)


def multiply_by_b(arch: Arch, m: int, b: int) -> Kernel:
    field = _field(neon := neon_for(_start(arch, m, "mul_b", "a", f"r = ab, for b = {b:#x}.")), m)
    a = Poly.of(_load(field))
    with neon.k.step("multiply"):
        if b == 0x2387:  # B-251's, which is (1 + z + z^2)(1 + z^7) + z^13
            total = times(neon, times(neon, a, (0, 1, 2)), (0, 7))
            total = add(neon, total, times(neon, a, (13,)))
        else:
            total = times(neon, a, [i for i in range(64) if b >> i & 1])
    return _finish(field, total.words[: field.count], total.above(field.count))


def field_file(arch: Arch, m: int) -> str:
    count = -(-m // 64)
    polynomial = " + ".join(f"z^{tap}" if tap else "1" for tap in (m, *reversed(TAPS[m])))
    description = f"""GF(2^{m}) modulo {polynomial}, on 8-bit carry-less multipliers.

    An element is any value of {count} little-endian words{", and a zero word" * (count % 2)}.
    Results are congruent, not canonical. r may be any of the inputs."""
    products = [build(multiply(arch, m, terms), TUNINGS[arch]) for terms in (1, 2)]
    if curves_over(FIELDS[m]) and count <= SCAN_WORDS:
        products.append(build(multiply_and_scan(arch, m), SCAN_TUNINGS[arch]))
    small = [square(arch, m), square_n(arch, m)]
    if arch is AARCH64 and count <= THREE_WORDS and any(c.b == 1 for c in curves_over(FIELDS[m])):
        small.append(square_three(m))
    if b := short_b(FIELDS[m]):
        small.append(multiply_by_b(arch, m, b))
    return assembly_file(__name__, description, *products, *map(build, small))


FILES = {
    f"f{m}_{arch.name}.S": partial(field_file, arch, m) for m in TAPS for arch in (ARMV7, AARCH64)
}
