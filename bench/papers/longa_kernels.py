"""Writes the ARMv7 functions of Longa's section 4.2 to the given file.

Each exists with its loads and stores interleaved with the arithmetic, and with them kept apart.
"""

import sys
from pathlib import Path

from gen.asm import ARMV7, OUT, Kernel, Reg, assembly_file
from gen.kernels.fourq.armv7 import Armv7Neon
from gen.kernels.fourq.neon import store

CORES = ("cortex-a8", "cortex-a9")

# A product in NEON, and the sums of c and d that the ARM core makes meanwhile.
FUNCTIONS = (
    ("mul",),
    ("sqr",),
    ("mul", "sub"),
    ("mul", "dblsub"),
    ("mul", "add", "sub"),
    ("sqr", "add"),
    ("sqr", "add", "sub"),
)


def arm_sums(k: Kernel, names: list[str], pointers: list[Reg]) -> None:
    *results, c, d = pointers
    for offset in range(0, Armv7Neon.size, 8):
        places = offset, offset + 4
        words = [(k.load(k.at(c, at, 4)), k.load(k.at(d, at, 4))) for at in places]
        for at, (x, y) in zip(places, words, strict=True):
            for name, result in zip(names, results, strict=True):
                text = (
                    f"rsb {OUT}, {y}, {x}, lsl #1"
                    if name == "dblsub"
                    else f"{name} {OUT}, {x}, {y}"
                )
                k.store(k.at(result, at, 4), k.gpr(text))


def function(product: str, sums: list[str], *, interleaved: bool) -> Kernel:
    of_neon = ["fp2 *r", "const fp2 *a", *["const fp2 *b"] * (product == "mul")]
    of_arm = [f"fp2 *{name}" for name in sums] + ["const fp2 *c", "const fp2 *d"] * bool(sums)
    name = "_".join(["longa", product, *sums, "interleaved" if interleaved else "apart"])
    k = Kernel(ARMV7, f"void {name}({', '.join(of_neon + of_arm)})", CORES)
    neon_pointers, arm_pointers = k.args[: len(of_neon)], k.args[len(of_neon) :]
    for group in filter(None, (neon_pointers, arm_pointers)):  # each may alias only within itself
        k.disjoint(group[0])
        for pointer in group:
            pointer.region = group[0].region

    neon = Armv7Neon(k)
    factors = [neon.members(p, 4 if product == "mul" else 2)[0] for p in neon_pointers[1:]]
    for factor in factors:
        neon.registers(factor)
    if not interleaved:
        k.barrier()
    result = neon.mul(factors[0], factors[1]) if product == "mul" else neon.sqr(factors[0])
    if sums:
        arm_sums(k, sums, arm_pointers)
    if not interleaved:
        k.barrier()
    store(k, result, k.at(k.args[0], 0, neon.size))
    return k


def neon_sum(name: str) -> Kernel:
    k = Kernel(ARMV7, f"void longa_{name}(fp2 *r, const fp2 *a, const fp2 *b)", CORES)
    neon = Armv7Neon(k)
    (r,), (a,), (b,) = (neon.members(pointer, 4) for pointer in k.args)
    (neon.add if name == "add" else neon.sub)(a, b, r.home)
    return k


if __name__ == "__main__":
    kernels = [neon_sum("add"), neon_sum("sub")]
    for product, *sums in FUNCTIONS:
        kernels += [function(product, sums, interleaved=choice) for choice in (False, True)]
    text = assembly_file("bench.papers.longa_kernels", "GF(p^2) as in FourQNEON.", *kernels)
    Path(sys.argv[1]).write_text(text)
