"""The assembly generator: data flow in, scheduled .S files out (docs/generator.md)."""

from .aarch64 import AARCH64
from .arch import Arch
from .armv6 import ARMV6
from .armv7 import ARMV7
from .bounds import BoundError, Interval, fixed_point, require_within
from .build import Function, build
from .ir import GPR, OUT, VEC, Label, Mem, Operand, Reg, Value
from .kernel import Kernel
from .output import assembly_file
from .schedule import Tuning
from .x86_64 import X86_64

__all__ = [
    "AARCH64",
    "ARMV6",
    "ARMV7",
    "GPR",
    "OUT",
    "VEC",
    "X86_64",
    "Arch",
    "BoundError",
    "Function",
    "Interval",
    "Kernel",
    "Label",
    "Mem",
    "Operand",
    "Reg",
    "Tuning",
    "Value",
    "assembly_file",
    "build",
    "fixed_point",
    "require_within",
]
