"""The field kernels: f<m>_armv7.S and f<m>_aarch64.S."""

from functools import partial

from gen.asm import AARCH64, ARMV7, OUT, Arch, Kernel, Reg, assembly_file, build

from .field import Field, Field283, Poly, add, times
from .product import CORES, TUNINGS, neon_for, product
from .words import Half, Neon, Words, pairs

# f = z^m + the sum of z^tap.
TAPS = {
    128: (0, 1, 2, 7),
    163: (0, 3, 6, 7),
    233: (0, 74),
    251: (0, 2, 4, 7),
    283: (0, 5, 7, 12),
    409: (0, 87),
    571: (0, 2, 5, 10),
}


def _field(neon: Neon, m: int) -> Field:
    return (Field283 if m == 283 else Field)(neon, m, TAPS[m])


def _start(arch: Arch, m: int, name: str, operands: str, doc: str, more: str = "") -> Kernel:
    inputs = "".join(f", const uint64_t *{operand}" for operand in operands)
    prototype = f"void ncv_f{m}_{name}_neon(uint64_t *r{inputs}{more})"
    return Kernel(arch, prototype, CORES[arch], doc=doc)


def _finish(field: Field, low: Words, high: Poly) -> Kernel:
    k, words = field.neon.k, field.reduce(low, high)
    with k.step("store"):
        field.neon.store(k.args[0], words + [None] * (len(words) % 2))
    return k


def _load(field: Field) -> Words:
    with field.neon.k.step("load"):
        return field.neon.load(field.neon.k.args[1], field.count)


def multiply(arch: Arch, m: int, terms: int) -> Kernel:
    if terms == 1:
        k = _start(arch, m, "mul", "ab", "r = ab.")
    else:
        k = _start(arch, m, "mul_sum", "abcd", "r = ab + cd.")
    neon = neon_for(k)
    field = _field(neon, m)
    even, odd = product(neon, k.args[1:], n := field.count)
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


def square_n(arch: Arch, m: int) -> Kernel:
    k = _start(arch, m, "sqr_n", "a", "r = a^(2^n), for public n >= 1.", ", unsigned n")
    neon, n, done = neon_for(k), k.args[2], k.label()
    field = _field(neon, m)
    low, high = field.square(_load(field), Poly.of([]))
    states = [[k.vec() for _ in pairs(words)] for words in (low, high.words)]
    low, high = _carry(neon, states[0], low), Poly(_carry(neon, states[1], high.words), high.bits)
    with k.step("loop"):
        view = "" if arch is ARMV7 else "w"
        rest = k.gpr(f"subs {OUT:{view}}, {n:{view}}, #1")
        k.branch(f"{'beq' if arch is ARMV7 else 'b.eq'} {done}", done)
    with k.loop(rest):
        next_low, next_high = field.square(low, high)
        _carry(neon, states[0], next_low)
        _carry(neon, states[1], next_high.words)
    k.place(done)
    return _finish(_field(neon_for(k), m), low, high)


def multiply_by_b251(arch: Arch) -> Kernel:
    doc = "r = ab, for B-251's b = 0x2387 = (1 + z + z^2)(1 + z^7) + z^13."
    neon = neon_for(_start(arch, 251, "mul_b", "a", doc))
    field = _field(neon, 251)
    a = Poly.of(_load(field))
    with neon.k.step("multiply"):
        total = add(neon, times(neon, times(neon, a, (0, 1, 2)), (0, 7)), times(neon, a, (13,)))
    return _finish(field, total.words[: field.count], total.above(field.count))


def field_file(arch: Arch, m: int) -> str:
    count = -(-m // 64)
    polynomial = " + ".join(f"z^{tap}" if tap else "1" for tap in (m, *reversed(TAPS[m])))
    description = f"""GF(2^{m}) modulo {polynomial}, on 8-bit carry-less multipliers.

    An element is any value of {count} little-endian words{", and a zero word" * (count % 2)}.
    Results are congruent, not canonical. r may be any of the inputs."""
    products = [build(multiply(arch, m, terms), TUNINGS[arch]) for terms in (1, 2)]
    small = [square(arch, m), square_n(arch, m), *([multiply_by_b251(arch)] if m == 251 else [])]
    return assembly_file(__name__, description, *products, *map(build, small))


FILES = {
    f"f{m}_{arch.name}.S": partial(field_file, arch, m) for m in TAPS for arch in (ARMV7, AARCH64)
}
