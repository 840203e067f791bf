"""The NEON kernels of AES-GCM, for processors without AES and 64-bit carry-less instructions."""

from functools import partial

from ..asm import AARCH64, ARMV7, Arch, assembly_file
from . import aes_counter, aes_permute, aes_sliced, aes_words, ghash_field, ghash_sliced


def aes(arch: Arch) -> str:
    kernels = [aes_sliced.eight_blocks(arch), aes_counter.columns(arch), aes_counter.passes(arch)]
    kernels.append(aes_permute.few_blocks(arch, 1))
    if arch is AARCH64:
        kernels += [aes_permute.few_blocks(arch, 2), aes_words.five_blocks()]
    return assembly_file(__name__, "Constant-time AES encryption on NEON.", *kernels)


def ghash(arch: Arch) -> str:
    kernels = [ghash_field.each_block, ghash_field.powers, ghash_field.few_blocks]
    kernels += [ghash_sliced.table, ghash_sliced.many_blocks]
    return assembly_file(__name__, "GHASH on NEON's 8-bit multiplier.", *(f(arch) for f in kernels))


FILES = {
    f"{source.__name__}_neon_{arch.name}.S": partial(source, arch)
    for source in (aes, ghash)
    for arch in (ARMV7, AARCH64)
}
