"""The shape and schedule of each product."""

from collections.abc import Callable

from gen.asm import AARCH64, ARMV7, Arch, Function, Kernel, Tuning, build

from .sliced import Shape

CORES = {ARMV7: ["cortex-a9"], AARCH64: ["cortex-a53", "cortex-a72"]}


def tuned(arch: Arch, count: int, terms: int, describe: Callable[[Shape], Kernel]) -> Function:
    return build(describe(Shape()), [Tuning()])
