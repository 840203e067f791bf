"""What key files say of the binary curves: identifiers, explicit parameters and lengths."""

from collections.abc import Callable

from gen import ctable
from oracle import keyfiles
from oracle.bincurve import CURVES
from oracle.params import PARAMS

# WAP-261-WTLS names three of the curves under 2.23.43.1.4.
WTLS_ARC = bytes([2 * 40 + 23, 43, 1, 4])
WTLS = {"K-163": 3, "K-233": 10, "B-233": 11}


def key_curves() -> str:
    arrays: list[str] = []

    def span(name: str, data: bytes) -> str:
        arrays.append(ctable.definition(f"static const uint8_t {name}[]", list(data), 8))
        return f"{{{name}, sizeof {name}}}"

    rows = []
    for name, curve in CURVES.items():
        prefix = name.replace("-", "")
        field = len(curve.F.to_bytes(0))
        private = dict.fromkeys([curve.scalar_size, field])
        row = [
            f'.name = "{name}"',
            ".family = &ncv_key_binary",
            f".private_sizes = {{{', '.join(map(str, private))}}}",
            f".public_sizes = {{{2 * field + 1}, {field + 1}, {2 * field}}}",
            ".parameters = " + span(f"{prefix}_PARAMETERS", keyfiles.explicit_parameters(curve)),
        ]
        if oid := PARAMS["curves"][name]["oid_der"]:
            row.append(".oid = " + span(f"{prefix}_OID", bytes.fromhex(oid)[2:]))
        if name in WTLS:
            row.append(".wtls_oid = " + span(f"{prefix}_WTLS_OID", WTLS_ARC + bytes([WTLS[name]])))
        rows.append(row)
    table = ctable.definition("const ncv_key_curve ncv_key_binary_curves[BINARY_CURVES]", rows)
    return ctable.c_file(__name__, __doc__, '#include "keyfile/key.h"', *arrays, table)


FILES: dict[str, Callable[[], str]] = {"key_curves.c": key_curves}
