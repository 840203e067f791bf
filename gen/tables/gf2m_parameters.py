"""The compile-time constants of each binary field, and of the curves over it."""

from gen.ctable import c_file, initializer
from gen.tables.binary import check_field, curves_over, element, family, short_b, word_count
from gen.tables.parts import symbol
from oracle.gf2m import FIELDS, Field

DIVSTEP_BATCH = 60


def _macro(name: str, value: object) -> str:
    return f"#define {name} {value}".replace("\n", " \\\n")


def _parameters(field: Field) -> str:
    check_field(field)
    curves = {family(curve).upper(): curve for curve in curves_over(field)}
    steps = -(-(2 * field.m - 1) // DIVSTEP_BATCH) * DIVSTEP_BATCH
    modulus = field.f % 2 ** (64 * word_count(field))  # Cut short for m = 128, which never uses it.
    start = field.inv(field.reduce(1 << steps))
    return "\n".join(
        [
            f"#if FE_BITS == {field.m}",
            _macro("FE_NAME", f"ncv_f{field.m}"),
            _macro("FE_TAP_LIST", ", ".join(map(str, field.low_terms))),
            _macro("FE_SHORT_B", hex(short_b(field))),
            _macro("FE_MODULUS", initializer(element(field, modulus))),
            _macro("FE_DIVSTEPS", steps),
            _macro("FE_DIVSTEPS_START", initializer(element(field, start))),
            *(_macro(f"FE_{x}_CURVE", f"ncv_{symbol(c.name)}") for x, c in curves.items()),
            _macro("FE_K_A", curves["K"].a if "K" in curves else 0),
            "#endif",
        ]
    )


FILES = {
    "gf2m_parameters.h": lambda: c_file(
        __name__,
        "The compile-time constants of the field that FE_BITS names, and of its curves.",
        *map(_parameters, FIELDS.values()),
    ),
}
