"""Writes the AArch64 kernels of Lenngren's Fermat inversion (section 6.4) to the given file."""

import sys
from pathlib import Path

from gen.asm import AARCH64, OUT, Function, Interval, Kernel, Reg, Tuning, assembly_file, build
from gen.kernels.x25519.constants import Constants
from gen.kernels.x25519.radix import CARRIED, LIMBS, RADIX25
from gen.kernels.x25519.scalar import SCALAR_CONSTANTS, Element, Scalar

CORE = "cortex-a53"
PENDING = 8  # the columns from here up are carried under the next squaring's first products
UNCARRIED = Interval.bits(60), Interval.bits(56)


class Squarer(Scalar):
    """Leaves the multiplier to the 55 products: small multiples are shifted additions."""

    def scale(self, limb: Reg, factor: int) -> Reg:
        if factor == 2:
            return super().scale(limb, factor)
        nine = self.value(f"add {OUT:w}, {limb:w}, {limb:w}, lsl #3", limb.bound * 9)
        if factor == 19:
            return self.value(f"add {OUT:w}, {limb:w}, {nine:w}, lsl #1", limb.bound * 19)
        return super().scale(self.scale(limb, 19), 2)

    def settle(self, h: Element) -> Element:
        """Finishes the carries that `square` left."""
        h = list(h)
        for i in LIMBS[PENDING:]:
            if i == LIMBS[-1]:
                h[0] = self.wrap(h[0], h[i])
            else:
                h[i + 1] = self.add_shifted(h[i + 1], h[i], RADIX25.bits(i))
            h[i] = self.low(h[i], i)
        h[0], h[1] = self.low(h[0], 0), self.add_shifted(h[1], h[0], RADIX25.bits(0))
        return h

    def square(self, f: Element) -> Element:
        """First the products that `settle` does not hold up; then it finishes the low columns."""
        terms = sorted(
            RADIX25.terms(square=True),
            key=lambda t: (0, t.i) if t.i > 1 and t.j < PENDING else (1, t.column // 3),
        )
        h = self.sum_terms(terms, f, f)
        for i in range(PENDING):
            h[i], h[i + 1] = self.low(h[i], i), self.add_shifted(h[i + 1], h[i], RADIX25.bits(i))
        return h


def square_repeatedly() -> Function:
    prototype = "void lenngren_square(uint32_t r[10], const uint32_t f[10], uint32_t count)"
    k = Kernel(AARCH64, prototype, CORE)
    field = Squarer(k, Constants(k, SCALAR_CONSTANTS))
    bounds = [*CARRIED[:PENDING], *UNCARRIED]
    h = field.load(k.at(k.args[1], 0, 40), bounds)
    with k.loop(k.args[2]):
        for old, new, bound in zip(h, field.square(field.settle(h)), bounds, strict=True):
            new.bound.within(bound)
            k.assign(old, new)
    field.store(k.at(k.args[0], 0, 40), field.settle(h))
    return build(k, [Tuning(slack=0, horizon=n, stretch=s) for n in (12, 40) for s in (1, 2)])


def multiply() -> Kernel:
    prototype = "void lenngren_mul(uint32_t r[10], const uint32_t f[10], const uint32_t g[10])"
    k = Kernel(AARCH64, prototype, CORE)
    field = Scalar(k, Constants(k, SCALAR_CONSTANTS))
    r, f, g = (k.at(pointer, 0, 40) for pointer in k.args)
    field.store(r, field.mul(field.load(f, CARRIED), field.load(g, CARRIED)))
    return k


if __name__ == "__main__":
    source = "bench.papers.lenngren_kernels"
    text = assembly_file(source, "Fermat inversion.", square_repeatedly(), multiply())
    Path(sys.argv[1]).write_text(text)
