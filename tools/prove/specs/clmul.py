"""The C products on PMULL and PCLMULQDQ, as GCC compiles them."""

from ..catalog import compiled, proves
from ..image import AARCH64, X86_64
from . import gf2m

# On x86-64 a square comes from a table of nibbles, which is left to the tests.
for backend, arch, squares in (("pmull", AARCH64, ["sqr"]), ("avx2", X86_64, [])):
    for m in (128, 163, 233, 251, 283, 409, 571):
        name = f"ncv_f{m}_{{}}_{backend}"
        functions = {key: name.format(key) for key in ("mul", "mul_sum", *squares)}
        compiled(f"src/generated/f{m}.c", [arch], name, backend, **functions)

functions = {f"mul{n}": f"ncv_poly_mul{n}_avx2" for n in range(1, 10)}
compiled("src/poly/unit.c", [X86_64], "ncv_poly_{}_avx2", "avx2", **functions)

proves("ncv_f???_mul_pmull", "ncv_f???_mul_avx2")(gf2m.multiply)
proves("ncv_f???_sqr_pmull")(gf2m.square)
