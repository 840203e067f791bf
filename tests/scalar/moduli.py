"""The moduli under test. As a program, writes their descriptors to the file that it is given."""

import sys
from pathlib import Path

from oracle import fourq
from oracle.bincurve import CURVES

MODULI = {
    **{name: curve.n for name, curve in CURVES.items()},
    "FourQ": fourq.N,
    "2^255-19": 2**255 - 19,
    "2^127-1": 2**127 - 1,
    # The extremes of size, and widths that fill the top word or the top 30-bit or 60-bit digit.
    "2^64+13": 2**64 + 13,
    "2^128-159": 2**128 - 159,
    "2^240-467": 2**240 - 467,
    "2^576-789": 2**576 - 789,
}

if __name__ == "__main__":
    from gen.tables.modulus import modulus_initializer

    rows = "".join(f'{{"{name}", {modulus_initializer(n)}}},\n' for name, n in MODULI.items())
    path = Path(sys.argv[1])
    if not path.exists() or path.read_text() != rows:
        path.write_text(rows)
