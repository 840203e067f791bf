"""Writes the ARMv7 kernels that camara_method.c calls to the given file."""

import sys
from pathlib import Path

from bench.papers import camara_field as field
from bench.papers.camara_moller import moller
from gen.asm import Tuning, assembly_file, build

DEGREES = (251, 283, 571)
KINDS = (field.knv, field.comb, field.vmull_square, field.vmull_square_n, field.table_square)

if __name__ == "__main__":
    kernels = [kind(m) for kind in KINDS for m in DEGREES]
    kernels += [field.times_b251(), *(moller(-(-m // 32)) for m in DEGREES)]
    functions = (build(k, [Tuning(slack=2 if "knv" in k.name else 0)]) for k in kernels)
    text = assembly_file("bench.papers.camara_kernels", "The Câmara paper's methods.", *functions)
    Path(sys.argv[1]).write_text(text, encoding="utf-8")
