"""The C field arithmetic, as GCC compiles it. It is held to the specifications of the kernels."""

from ..catalog import compiled, proves
from ..image import AARCH64, ARMV7, X86_64
from ..integers import Limbs
from ..proof import Proof, Unset
from . import x25519

for radix, arches in ((25, [X86_64, AARCH64, ARMV7]), (51, [X86_64])):
    compiled(
        f"src/x25519/radix{radix}.c",
        arches,
        f"ncv_x25519_{{}}_radix{radix}",
        mul="fe_mul",
        sqr="fe_sqr",
        add="fe_add",
        sub="fe_sub",
        to_words="fe_to_words",
        point_add="point_add",
        steps="ladder_steps",
    )

for radix, arches in ((26, [AARCH64, ARMV7]), (64, [X86_64])):
    compiled(
        f"src/fourq/portable{radix}.c",
        arches,
        f"ncv_fourq_{{}}_radix{radix}",
        fp2_mul="fp2_mul",
        fp2_sqr="fp2_sqr",
        double="point_double",
        add_affine="point_add_affine",
        add="point_add",
    )


@proves("ncv_x25519_sqr_*")
def square(p: Proof) -> None:
    p.operation(lambda f: [f * f], *x25519.forms(p))


@proves("ncv_x25519_to_words_*")
def to_words(p: Proof) -> None:
    """The representative below p."""
    r, f = p.one(Unset(Limbs(32, x25519.P, (0,), ((0, x25519.P - 1),)))), p.one(x25519.forms(p)[0])
    p.call(r, f, writes=[r]).ensure([r], lambda f: [f], f)
