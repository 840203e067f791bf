"""Radix 2^25.5 in AVX2, for four elements at once: limb i of each is in a lane of vector i."""

from ...asm import X86_64, Interval, Kernel, Mem, Reg, assembly_file, require_within
from ..avx2 import VECTOR_BYTES, Lanes
from .radix import A24, CARRIED, LIMBS, LOOSE, RADIX25, split_factor

DOC = "Factors are loose, and the result, which may be an operand, is carried."


class Field(Lanes):
    def limb(self, element: Reg, i: int) -> Mem:
        return self.k.at(element, VECTOR_BYTES * i, VECTOR_BYTES)

    def load(self, element: Reg, i: int, bounds: list[Interval]) -> Reg:
        reg = self.k.load(self.limb(element, i), self.k.vec())
        reg.bound = bounds[i]
        return reg

    def multiply(self, a: Reg, b: Reg | Mem, b_bound: Interval) -> Reg:
        return self.op("vpmuludq", a, b, a.bound.fit(32, "a limb") * b_bound.fit(32, "a limb"))

    def scaled(self, multiples: dict[int, Reg], factor: int) -> Reg:
        """`multiples` holds those of one limb that exist so far."""
        if factor == 19 and factor not in multiples:
            multiples[19] = self.multiply(multiples[1], self.constant(19), Interval.of(19))
        elif factor not in multiples:
            half = self.scaled(multiples, factor // 2)
            multiples[factor] = self.add(half, half)
        return multiples[factor]

    def product(self, f: Reg, g: Reg) -> list[Reg]:
        """Takes g a limb at a time, with ten sums in registers and f in memory."""
        square = f is g
        terms = list(RADIX25.terms(square=square))
        doubled: dict[int, Mem] = {}
        sums: dict[int, Reg] = {}
        for j in LIMBS:
            multiples = {1: self.load(g, j, LOOSE)}
            for term in (term for term in terms if term.j == j):
                left, right = split_factor(term, square=True) if square else (1, term.factor)
                place = doubled[term.i] if left == 2 and term.i < j else self.limb(f, term.i)
                other = self.scaled(multiples, 2) if left == 2 and term.i == j else place
                part = self.multiply(self.scaled(multiples, right), other, LOOSE[term.i] * left)
                sums[term.column] = self.add(sums.get(term.column), part)
            if square and j < LIMBS[-1]:
                doubled[j] = self.k.stack(VECTOR_BYTES)
                self.k.store(doubled[j], self.scaled(multiples, 2))
        return [sums[i] for i in LIMBS]

    def carry_to(self, r: Reg, h: list[Reg]) -> None:
        """Two chains at once, from limbs 0 and 5, which each run one limb into the other."""
        with self.k.step("carry"):
            for i in ((start + n) % len(LIMBS) for n in range(6) for start in (0, 5)):
                h[i], carry = self.split(h[i], RADIX25.bits(i))
                if i == LIMBS[-1]:
                    carry = self.add(self.add(carry, self.add(carry, carry)), self.left(carry, 4))
                h[(i + 1) % len(LIMBS)] = self.add(h[(i + 1) % len(LIMBS)], carry)
            require_within([limb.bound for limb in h], CARRIED, "a product")
            for i in LIMBS:
                self.k.store(self.limb(r, i), h[i])


def product(name: str, parameters: str) -> Kernel:
    k = Kernel(X86_64, f"void ncv_x25519_{name}_lanes(void *r, {parameters})", doc=DOC)
    field = Field(k)
    field.carry_to(k.args[0], field.product(k.args[1], k.args[-1]))
    return k


def add_a24() -> Kernel:
    doc = "r = a + 121666 e. `e` is loose; `a` and the result, which may be either, are carried."
    k = Kernel(X86_64, "void ncv_x25519_a24_lanes(void *r, const void *a, const void *e)", doc=doc)
    field, (r, a, e) = Field(k), k.args
    sums = []
    for i in LIMBS:
        part = field.multiply(field.constant(A24), field.limb(e, i), LOOSE[i])
        sums.append(field.op("vpaddq", part, field.limb(a, i), part.bound + CARRIED[i]))
    field.carry_to(r, sums)
    return k


def lanes() -> str:
    products = product("mul", "const void *f, const void *g"), product("sqr", "const void *f")
    return assembly_file(__name__, "Four X25519 field operations at once.", *products, add_a24())


FILES = {"x25519_lanes_x86_64.S": lanes}
