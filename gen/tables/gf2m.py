"""The constants of the binary fields."""

from gen.ctable import c_file, initializer, words
from gen.tables.backends import implementations
from oracle.gf2m import FIELDS, Field

DIVSTEP_BATCH = 60
SHORT_B = {251: 0x2387}  # B-251's b: the only curve constant, other than 1, that fits a word


def word_count(field: Field) -> int:
    return -(-field.m // 64)


def element(field: Field, value: int) -> list[list[int]]:
    """The initialiser of an element: pairs of words."""
    vectors = -(-word_count(field) // 2)
    return [words(vector, 2) for vector in words(value, vectors, 128)]


def members(**values: object) -> str:
    return "{\n" + "".join(f"    .{name} = {text},\n" for name, text in values.items()) + "}"


def _macro(name: str, value: object) -> str:
    return f"#define {name} {value}".replace("\n", " \\\n")


def _parameters(field: Field) -> str:
    steps = -(-(2 * field.m - 1) // DIVSTEP_BATCH) * DIVSTEP_BATCH
    modulus = field.f % 2 ** (64 * word_count(field))  # Cut short for m = 128, which never uses it.
    start = field.inv(field.reduce(1 << steps))
    return "\n".join(
        [
            f"#if FE_BITS == {field.m}",
            _macro("FE_NAME", f"ncv_f{field.m}"),
            _macro("FE_GROUP", f"ncv_g{field.m}"),
            _macro("FE_TAP_LIST", ", ".join(map(str, field.low_terms))),
            _macro("FE_SHORT_B", hex(SHORT_B.get(field.m, 0))),
            _macro("FE_MODULUS", initializer(element(field, modulus))),
            _macro("FE_DIVSTEPS", steps),
            _macro("FE_DIVSTEPS_START", initializer(element(field, start))),
            "#endif",
        ]
    )


def _trace_bits(field: Field) -> list[int]:
    """The i with Tr(z^i) = 1, by Newton's identities on the coefficients of f."""
    traces = [field.m % 2]
    for i in range(1, field.m):
        total = i * (field.f >> (field.m - i) & 1)
        total += sum(traces[i - field.m + e] for e in field.low_terms if field.m - e < i)
        traces.append(total % 2)
    return [i for i, trace in enumerate(traces) if trace]


def _descriptor(field: Field) -> str:
    name, trace_bits = f"ncv_f{field.m}", _trace_bits(field)
    body = members(
        degree=field.m,
        bytes=field.size,
        words=word_count(field),
        vecs=-(-word_count(field) // 2),
        tap_count=len(field.low_terms),
        taps=initializer(field.low_terms, 0, 1),
        trace_count=len(trace_bits),
        trace_bits=initializer(trace_bits, 0, 1),
        sqrt_z=initializer(element(field, field.sqrt(2)), 64, 1),
        ops=f"{name}_ops",
    )
    table = implementations("ncv_field_ops", name, "gf2m", "generated/{field}.c")
    return f"#if NCV_WITH_F{field.m}\n{table}\nconst ncv_gf2m {name} = {body};\n#endif"


def _lookup() -> str:
    cases = "".join(
        f"#if NCV_WITH_F{m}\n    case {m}:\n        return &ncv_f{m};\n#endif\n" for m in FIELDS
    )
    return (
        "const ncv_gf2m *ncv_gf2m_by_degree(unsigned m)\n"
        f"{{\n    switch (m) {{\n{cases}    default:\n        return NULL;\n    }}\n}}"
    )


FILES = {
    "gf2m_parameters.h": lambda: c_file(
        __name__,
        "The compile-time constants of the field that FE_BITS names.",
        *map(_parameters, FIELDS.values()),
    ),
    "gf2m_fields.c": lambda: c_file(
        __name__,
        "The descriptors of the binary fields.",
        '#include "gf2m/field.h"',
        *map(_descriptor, FIELDS.values()),
        _lookup(),
    ),
}
