"""Writes finished kernels as one .S file. src/base/asm.h supplies each object format's dialect."""

from ..ctable import banner, comment
from .build import Function, build
from .kernel import Kernel


def _function(function: Function) -> list[str]:
    kernel = function.kernel
    facts = f"{function.instructions} instructions, {function.stack} bytes of stack"
    if kernel.cores:
        facts += f", scheduled for {' and '.join(kernel.cores)}"
    parts = (f"{kernel.prototype};", kernel.doc.strip(), f"{facts}.")
    lines = [comment("\n\n".join(filter(None, parts))) + f"ncv_begin {kernel.name}"]
    lines += [*function.lines, f"ncv_end {kernel.name}"]
    for data, label in kernel.constants.items():
        lines += ["", f"ncv_constants {kernel.name}", f"{label}:"]
        for at in range(0, len(data), 16):
            lines.append("    .byte " + ", ".join(f"0x{byte:02x}" for byte in data[at : at + 16]))
    return [*lines, ""]


def assembly_file(
    source: str, description: str, *kernels: Kernel | Function, crypto: bool = False
) -> str:
    """`source` is the generator's `__name__`. On other architectures the file is empty, apart from
    the notes that keep the stack from being executable and branch protection on. With `crypto`,
    ARMv7 code may use the AES and 64-bit carry-less instructions of ARMv8."""
    functions = [build(kernel) if isinstance(kernel, Kernel) else kernel for kernel in kernels]
    (arch,) = {function.kernel.arch.name for function in functions}
    lines = [banner(source, description) + '#include "base/asm.h"', ""]
    lines += [f"#if NCV_ASM_{arch.upper()}", ""]
    if crypto and arch == "armv7":
        lines += ["    .arch armv8-a", "    .fpu crypto-neon-fp-armv8", ""]
    lines += [line for function in functions for line in _function(function)]
    return "\n".join([*lines, "#endif", ""])
