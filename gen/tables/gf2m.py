"""The descriptors of the binary fields."""

from gen.ctable import c_file, initializer
from gen.tables.backends import implementations
from gen.tables.binary import element, members, trace_bits, word_count
from oracle.gf2m import FIELDS, Field


def _descriptor(field: Field) -> str:
    name, bits = f"ncv_f{field.m}", trace_bits(field)
    body = members(
        degree=field.m,
        bytes=field.size,
        words=word_count(field),
        vecs=-(-word_count(field) // 2),
        tap_count=len(field.low_terms),
        taps=initializer(field.low_terms, 0, 1),
        trace_count=len(bits),
        trace_bits=initializer(bits, 0, 1),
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
    "gf2m_fields.c": lambda: c_file(
        __name__,
        "The descriptors of the binary fields.",
        '#include "gf2m/field.h"',
        *map(_descriptor, FIELDS.values()),
        _lookup(),
    ),
}
