"""The generator's proofs of FourQ's bounds hold, and can fail."""

import pytest

from gen.asm import AARCH64, BoundError, Interval, Kernel
from gen.kernels.fourq import radix64
from gen.kernels.fourq.aarch64 import Aarch64Neon
from gen.kernels.fourq.aarch64_scalar import Scalar
from gen.kernels.fourq.radix26 import limb
from gen.kernels.fourq.radix64 import TIGHT, P


def operand(unit_type, weight):
    k = Kernel(AARCH64, "void f(fp2 *a)")
    unit = unit_type(k)
    return unit, unit.members(k.args[0], weight)[0]


@pytest.mark.parametrize("unit_type", [Aarch64Neon, Scalar])
def test_a_product_takes_weight_four_and_no_more(unit_type):
    unit, a = operand(unit_type, 4)
    assert all(got in most for got, most in zip(unit.mul(a, a).bounds, unit.limits(1), strict=True))
    unit, a = operand(unit_type, 5)
    with pytest.raises(BoundError):
        unit.mul(a, a)


@pytest.mark.parametrize("unit_type", [Aarch64Neon, Scalar])
def test_a_square_takes_weight_two_and_no_more(unit_type):
    unit, a = operand(unit_type, 2)
    assert all(got in most for got, most in zip(unit.sqr(a).bounds, unit.limits(1), strict=True))
    unit, a = operand(unit_type, 3)
    with pytest.raises(BoundError):
        unit.sqr(a)


def test_the_squaring_of_the_paper_is_refused():
    """Its carries can leave a limb at 2^26 + 3, and it multiplies the sum of two by 16."""
    carried = Interval(0, 2**26 + 3)
    with pytest.raises(BoundError):
        limb((carried + carried) * 16)


def test_a_loose_64_bit_operand_is_refused():
    with pytest.raises(BoundError):
        radix64.add(TIGHT, Interval(0, P + 1))
    with pytest.raises(BoundError):
        radix64.product(TIGHT + TIGHT, TIGHT + TIGHT)
