"""Radix 2^26 in AVX2, for four elements of GF(p^2) at once.

Vector i holds limb i of each element in a 64-bit lane: the real part in its low half, which is
what the multiplier reads, and the imaginary part in its high half.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ...asm import OUT, X86_64, Interval, Kernel, Mem, Reg, assembly_file
from ..avx2 import VECTOR_BYTES, Lanes
from .radix26 import BITS, COLUMN_ORDER, LIMB_MAX, LIMBS, WRAP, Radix26, limb, terms

SWAP_HALVES, ODD_HALVES = 0xB1, 0xAA
LIFT = 37  # 2^37 p, limb by limb, outweighs any negative column


@dataclass(frozen=True)
class Limb:
    """The low halves of a register or of memory."""

    place: Reg | Mem
    bound: Interval


class Field(Lanes):
    def element(self, pointer: Reg, weight: int) -> list[Limb]:
        return [
            Limb(self.k.at(pointer, VECTOR_BYTES * i, VECTOR_BYTES), bound)
            for i, bound in enumerate(Radix26.limits(weight))
        ]

    def imaginary(self, a: list[Limb]) -> list[Reg]:
        return [self.op("vpshufd", x.place, SWAP_HALVES, x.bound) for x in a]

    def real(self, a: list[Limb]) -> list[Reg]:
        regs = [self.k.vec(f"vmovdqu {OUT}, {x.place}") for x in a]
        for reg, x in zip(regs, a, strict=True):
            reg.bound = x.bound
        return regs

    def combined(self, name: str, a: list[Limb]) -> list[Reg]:
        """The imaginary part plus or minus the real one."""
        return [self.op(name, self.imaginary([x])[0], x.place, limb(x.bound * 2)) for x in a]

    def column(self, n: int, a: list[Reg], b: Sequence[Limb]) -> Reg:
        """The products that wrap are summed first, and scaled once."""
        total = None
        for scale in (WRAP, 1):
            for i, j, _ in (term for term in terms(n) if term[2] == scale):
                bound = limb(a[i].bound) * limb(b[j].bound)
                total = self.add(total, self.op("vpmuldq", a[i], b[j].place, bound))
            if total and scale == WRAP:
                total = self.left(total, WRAP.bit_length() - 1)
        assert total
        return total

    def lift(self, n: int) -> Reg:
        return self.constant(2 ** BITS[n] - 1 << LIFT)

    def lifted(self, n: int, column: Reg) -> Reg:
        return self.add(column, self.lift(n))

    def carry_to(self, r: Reg, *parts: list[Reg]) -> None:
        """The columns of the real part, and of any imaginary one."""
        with self.k.step("carry"):
            for i in (*COLUMN_ORDER, 3):
                for h in parts:
                    h[i], carry = self.split(h[i], BITS[i])
                    h[(i + 1) % LIMBS] = self.add(h[(i + 1) % LIMBS], carry)
            for i, (re, *im) in enumerate(zip(*parts, strict=True)):
                for part in (re, *im):
                    part.bound.within(Interval(0, LIMB_MAX[i]), "a product")
                both = self.op("vpor", re, self.left(im[0], 32), re.bound) if im else re
                self.k.store(self.k.at(r, VECTOR_BYTES * i, VECTOR_BYTES), both)


def _held(regs: list[Reg]) -> list[Limb]:
    return [Limb(reg, reg.bound) for reg in regs]


def multiply() -> Kernel:
    """(x + y i)(u + v i) = t - v (x + y) + (t + u (y - x)) i, where t = x (u + v)."""
    doc = "Factors have weight at most 4. The result, which may be one, has no negative limb."
    k = Kernel(X86_64, "void ncv_fourq_fp2_mul_lanes(fp2 *r, const fp2 *a, const fp2 *b)", doc=doc)
    field = Field(k)
    a, b = (field.element(pointer, 4) for pointer in k.args[1:])
    with k.step("v (x + y)"):
        total, v = field.combined("vpaddd", a), _held(field.imaginary(b))
        re = [field.column(n, total, v) for n in range(LIMBS)]
    with k.step("t"):
        total, im = field.combined("vpaddd", b), []
        for n in range(LIMBS):
            im.append(field.lifted(n, field.column(n, total, a)))
            re[n] = field.sub(im[n], re[n])
    with k.step("u (y - x)"):
        difference = field.combined("vpsubd", a)
        for n in COLUMN_ORDER:
            im[n] = field.add(im[n], field.column(n, difference, b))
    field.carry_to(k.args[0], re, im)
    return k


def square() -> Kernel:
    """(x + y i)^2 = -(y + x)(y - x) + (2 y) x i."""
    doc = "The factor has weight at most 2. The result, which may be it, has no negative limb."
    k = Kernel(X86_64, "void ncv_fourq_fp2_sqr_lanes(fp2 *r, const fp2 *a)", doc=doc)
    field = Field(k)
    a = field.element(k.args[1], 2)
    total, difference = field.combined("vpaddd", a), _held(field.combined("vpsubd", a))
    re = [field.column(n, total, difference) for n in range(LIMBS)]
    re = [field.sub(field.lift(n), re[n]) for n in range(LIMBS)]
    twice = [field.op("vpaddd", y, y, y.bound * 2) for y in field.imaginary(a)]
    im = [field.lifted(n, field.column(n, twice, a)) for n in range(LIMBS)]
    field.carry_to(k.args[0], re, im)
    return k


REAL_DOC = "Real parts only, of weight at most 4. The result may be a factor. No limb is negative."


def multiply_real() -> Kernel:
    k = Kernel(X86_64, "void ncv_fourq_fp_mul_lanes(fp *r, const fp *a, const fp *b)", doc=REAL_DOC)
    field = Field(k)
    a, b = field.real(field.element(k.args[1], 4)), field.element(k.args[2], 4)
    field.carry_to(k.args[0], [field.lifted(n, field.column(n, a, b)) for n in range(LIMBS)])
    return k


def square_real() -> Kernel:
    k = Kernel(X86_64, "void ncv_fourq_fp_sqr_lanes(fp *r, const fp *a)", doc=REAL_DOC)
    field = Field(k)
    a = field.real(field.element(k.args[1], 4))

    @cache
    def times(i: int, factor: int) -> Reg:
        if factor == 1:
            return a[i]
        return field.op("vpslld", a[i], factor.bit_length() - 1, limb(a[i].bound * factor))

    def column(n: int) -> Reg:
        total = field.lift(n)
        for i, j, factor in terms(n, square=True):
            twice = 1 if i == j else 2
            x, y = times(i, factor // twice), times(j, twice)
            total = field.add(total, field.op("vpmuldq", x, y, x.bound * y.bound))
        return total

    columns = {n: column(n) for n in COLUMN_ORDER}
    field.carry_to(k.args[0], [columns[n] for n in range(LIMBS)])
    return k


FILES = {
    "fourq_lanes_x86_64.S": lambda: assembly_file(
        __name__,
        "Four products in FourQ's field at once.",
        multiply(),
        square(),
        multiply_real(),
        square_real(),
    )
}
