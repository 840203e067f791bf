"""Seeded key files from the Python model."""

from oracle import keyfiles
from oracle.bincurve import CURVES


def key_files(rng):
    for name, curve in CURVES.items():
        d = rng.randrange(1, 1 << 48)  # Short, for the model's speed and for leading zeros.
        yield (
            name,
            {
                "d": d.to_bytes(curve.scalar_size, "big"),
                "spki": keyfiles.public_key_info(curve, curve.public_key(d)),
                "sec1": keyfiles.ec_private_key(curve, d),
                "pkcs8": keyfiles.pkcs8(curve, d),
                "explicit": keyfiles.explicit_parameters(curve),
            },
        )


FILES = {"key_files.txt": key_files}
