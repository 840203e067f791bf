"""Three unrelated products in GF(p^2): two in NEON and one in general registers.

Each of two turns makes one product and half of the last, which keeps the code small.
"""

from collections.abc import Callable

from ...asm import OUT, Kernel, require_within
from .aarch64_scalar import Scalar
from .neon import Neon

PARAMETERS = ", ".join(f"fp2 *r{i}, const fp2 *a{i}, const fp2 *b{i}" for i in range(3))
DOC = "Factors weigh at most 4. r0 and r1 may be factors only of their own products, r2 of none."


def multiply_three(start: Callable[[str], tuple[Kernel, Neon, Scalar]], suffix: str) -> Kernel:
    """(x + y i)(u + v i) has the parts x u - y v and x v + y u."""
    k, main, side = start(f"void ncv_fourq_fp2_mul_three{suffix}({PARAMETERS})")
    k.doc = DOC
    first, second, (part, xy, uv) = k.args[:3], k.args[3:6], k.args[6:]
    other = k.gpr(f"add {OUT}, {uv}, #4")  # four bytes on, the imaginary part reads as the real one
    sign = k.gpr(f"mov {OUT:w}, #-1")
    with k.loop(k.gpr(f"mov {OUT:w}, #2")):
        (r,), (a,), (b,) = (main.members(pointer, 4) for pointer in first)
        with k.step("load"):
            main.registers(a)
            main.registers(b)
        with k.step("half of the last product"):
            (to,), (x,), (u,), (v,) = (side.members(p, 4) for p in (part, xy, uv, other))
            half = side.dot(to, x, u, v, sign)
        with k.step("a whole product"):
            whole = main.mul(a, b, r.home).bounds
        for bounds in (half, whole):
            require_within(bounds, main.limits(1), "a result")
        with k.step("next"):
            for pointer, following in zip(first, second, strict=True):
                k.assign(pointer, following)
            for pointer, name in ((part, "add"), (uv, "add"), (other, "sub")):
                k.emit(f"{name} {pointer.out}, {pointer}, #4")
            k.emit(f"neg {sign.out:w}, {sign:w}")
    return k
