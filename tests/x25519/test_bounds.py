"""The proofs of the limb bounds reject what would overflow."""

import pytest

from gen.asm import AARCH64, ARMV7, X86_64, BoundError, Kernel
from gen.kernels.x25519 import mulx, scalar, vector32, vector64
from gen.kernels.x25519.constants import Constants
from gen.kernels.x25519.radix import LIMIT_CARRIED, LIMIT_LOOSE, RADIX25

PROTOTYPE = "void f(void *a)"
FIELDS = {
    "general registers": (AARCH64, scalar.Scalar, scalar.SCALAR_CONSTANTS, 40),
    "AArch64 NEON": (AARCH64, vector64.Vector64, vector64.VECTOR_CONSTANTS, 80),
    "ARMv7 NEON": (ARMV7, vector32.Vector32, vector32.VECTOR_CONSTANTS, 80),
}


def product(name, limit, square):
    arch, make, constants, size = FIELDS[name]
    k = Kernel(arch, PROTOTYPE)
    field = make(k, Constants(k, constants))
    f, g = (field.load(k.at(k.args[0], 0, size), RADIX25.limits(limit)) for _ in range(2))
    return field.mul(f, f if square else g)


@pytest.mark.parametrize("square", [False, True])
@pytest.mark.parametrize("name", FIELDS)
def test_a_kernel_refuses_factors_with_a_further_addition(name, square):
    product(name, LIMIT_LOOSE, square)
    with pytest.raises(BoundError):
        product(name, LIMIT_LOOSE + LIMIT_CARRIED, square)


@pytest.mark.parametrize("operation", ["add", "sub"])
def test_full_words_refuse_sums_whose_second_carry_would_be_lost(operation):
    k = Kernel(X86_64, PROTOTYPE)
    field, memory = mulx.Mulx(k), k.at(k.args[0], 0, 32)
    getattr(field, operation)(field.carried(memory), field.carried(memory))
    with pytest.raises(BoundError, match="wrapped"):
        getattr(field, operation)(field.loose(memory), field.loose(memory))
