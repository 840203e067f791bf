"""The curves that a key can be on: their families, identifiers, parameters and lengths."""

from collections.abc import Callable
from uuid import UUID

from gen import ctable
from oracle import keyfiles
from oracle.bincurve import CURVES
from oracle.params import PARAMS

# FourQ has no registered identifier. Ours lie under a random UUID (ITU-T X.667), and never change.
OUR_ARC = (2, 25, UUID("46437fae-9641-4712-9c92-6bdc38d307c2").int)

# The curves whose keys are strings of 32 bytes: family, identifier and lengths of a public key.
STRING_CURVES = {
    "X25519": ("x25519", (1, 3, 101, 110), [32]),
    "FourQ": ("fourq", (*OUR_ARC, 1), [32, 64]),
    "SchnorrQ": ("schnorrq", (*OUR_ARC, 2), [32]),
    "SchnorrQ-K12": ("qubic", (*OUR_ARC, 3), [32]),
}
SEC_NAMES: dict[str, str | None] = {name: PARAMS["curves"][name]["sec"] for name in CURVES}

# WAP-261-WTLS names three of the curves.
WTLS_ARC = (2, 23, 43, 1, 4)
WTLS = {"K-163": 3, "K-233": 10, "B-233": 11}


def oid(*arcs: int) -> bytes:
    """The contents of an object identifier."""
    return bytes(
        (arc >> shift & 0x7F) | (0x80 if shift else 0)
        for arc in (40 * arcs[0] + arcs[1], *arcs[2:])
        for shift in reversed(range(0, arc.bit_length() or 1, 7))
    )


def key_curves() -> str:
    arrays: list[str] = []
    rows: list[list[str]] = []

    def add(name: str, family: str, private: list[int], public: list[int], **spans: bytes) -> None:
        row = [f'.name = "{name}"', f".family = &ncv_key_{family}"]
        for kind, sizes in (("private", private), ("public", public)):
            row.append(f".{kind}_sizes = {{{', '.join(map(str, dict.fromkeys(sizes)))}}}")
        for member, data in spans.items():
            array = f"{name.replace('-', '')}_{member}".upper()
            if data:
                arrays.append(ctable.definition(f"static const uint8_t {array}[]", list(data), 8))
                row.append(f".{member} = {{{array}, sizeof {array}}}")
        rows.append(row)

    for name, (family, arcs, public) in STRING_CURVES.items():
        add(name, family, [32], public, oid=oid(*arcs))
    for name, curve in CURVES.items():
        field = len(curve.F.to_bytes(0))
        add(
            name,
            "binary",
            [curve.scalar_size, field],
            [2 * field + 1, field + 1, 2 * field],
            parameters=keyfiles.explicit_parameters(curve),
            oid=bytes.fromhex(PARAMS["curves"][name]["oid_der"] or "")[2:],
            wtls_oid=oid(*WTLS_ARC, WTLS[name]) if name in WTLS else b"",
        )
    table = ctable.definition("const ncv_key_curve ncv_key_curves[]", [*rows, "{0}"])
    return ctable.c_file(__name__, __doc__, '#include "keyfile/key.h"', *arrays, table)


FILES: dict[str, Callable[[], str]] = {"key_curves.c": key_curves}
