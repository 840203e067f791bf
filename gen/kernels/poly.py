"""Unreduced carry-less products of 1 to 8 words: poly_armv7.S and poly_aarch64.S."""

from functools import partial

from gen.asm import AARCH64, ARMV7, Arch, Function, Kernel, assembly_file, build

from .gf2m.product import CORES, TUNINGS, neon_for, product

MAX_WORDS = 8


def multiply(arch: Arch, count: int) -> Function:
    operands = f"uint64_t r[{2 * count}], const uint64_t a[{count}], const uint64_t b[{count}]"
    k = Kernel(arch, f"void ncv_poly_mul{count}_neon({operands})", CORES[arch])
    neon = neon_for(k)
    even, odd = product(neon, k.args[1:], count)
    with k.step("align"):
        words = neon.xor(even, odd)
    with k.step("store"):
        neon.store(k.args[0], words)
    return build(k, TUNINGS[arch])


def poly_file(arch: Arch) -> str:
    description = "Carry-less products r = ab on 8-bit multipliers. r may start at either input."
    kernels = [multiply(arch, count) for count in range(1, MAX_WORDS + 1)]
    return assembly_file(__name__, description, *kernels)


FILES = {f"poly_{arch.name}.S": partial(poly_file, arch) for arch in (ARMV7, AARCH64)}
