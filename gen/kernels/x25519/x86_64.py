"""The x86-64 kernels: the ladder, the Edwards addition and single field operations."""

from collections.abc import Iterator
from functools import partial

from ... import GenerationError
from ...asm import OUT, Kernel, Reg, assembly_file
from .edwards import point_add
from .mulx import Adx, Mulx
from .saturated import BYTES, add_and_scan_kernel, addition, ladder, operations
from .scan import ENTRIES, ENTRY_BYTES


def scan(k: Kernel, out: Reg, comb: Reg, index: Reg) -> Iterator[bool]:
    """Keeps each entry in turn while ~index, counting up, is still negative."""
    offsets = range(0, ENTRY_BYTES, 32)
    wanted = k.vec(f"vpbroadcastd {OUT}, {k.vec(f'vmovd {OUT:x}, {index:d}'):x}")
    minus_one = k.vec(f"vpcmpeqd {OUT}, {wanted}, {wanted}")
    remaining = k.vec(f"vpxor {OUT}, {wanted}, {minus_one}")
    found = [k.vec(f"vmovdqa {OUT}, {k.at(comb, offset, 32)}") for offset in offsets]
    for entry in range(1, ENTRIES):
        k.emit(f"vpsubd {remaining.out}, {remaining}, {minus_one}")
        for reg, offset in zip(found, offsets, strict=True):
            part = k.at(comb, ENTRY_BYTES * entry + offset, 32)
            k.emit(f"vblendvpd {reg.out}, {reg}, {part}, {remaining}")
            yield True
    for reg, offset in zip(found, offsets, strict=True):
        k.store(k.at(out, offset, 32), reg)


def add_and_scan(kind: type[Mulx]) -> Kernel:
    k = add_and_scan_kernel(kind)
    pieces = scan(k, *k.args[3:])
    point_add(k, kind(k, pieces), BYTES)
    if any(pieces):
        raise GenerationError("the scan outlasts the addition")
    k.emit("vzeroupper")
    return k


def tier(kind: type[Mulx], description: str) -> str:
    kernels = ladder(kind), addition(kind), add_and_scan(kind), *operations(kind)
    return assembly_file(__name__, description, *kernels)


FILES = {
    "x25519_adx_x86_64.S": partial(tier, Adx, "X25519 with BMI2 and ADX."),
    "x25519_mulx_x86_64.S": partial(tier, Mulx, "X25519 with BMI2, and one chain of carries."),
}
