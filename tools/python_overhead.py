"""Measures what the installed package adds to a call of the C library.

Each row is a whole call from Python on inputs for which the C function does next to nothing, so it
is an upper bound.
"""

import timeit

import neoncurve

TARGET_NS = 1000
CALLS = {
    "AESGCM.encrypt, 16 bytes": "cipher.encrypt(nonce, block, None)",
    "AESGCM.decrypt, 16 bytes": "cipher.decrypt(nonce, sealed, None)",
    "PublicKey.to_bytes": "public.to_bytes()",
    "fourq_mul_batch, no points, GIL released": "neoncurve.fourq_mul_batch(secret, b'')",
    "FieldElement * FieldElement": "element * element",
    "Scalar + Scalar": "scalar + scalar",
    "Point + Point": "point + point",
}


def main() -> None:
    fourq, cipher = neoncurve.Group("FourQ"), neoncurve.AESGCM(bytes(16))
    names = {
        "neoncurve": neoncurve,
        "cipher": cipher,
        "nonce": bytes(12),
        "block": bytes(16),
        "sealed": cipher.encrypt(bytes(12), bytes(16)),
        "public": neoncurve.generate_private_key("X25519").public_key(),
        "secret": fourq.random_scalar().to_bytes(),
        "element": neoncurve.BinaryField(283).element(5),
        "scalar": fourq.random_scalar(),
        "point": fourq.generator,
    }
    for name, statement in CALLS.items():
        # The least of many short batches is what other load disturbs least.
        ns = min(timeit.repeat(statement, globals=names, repeat=300, number=200)) / 200 * 1e9
        print(f"{name:45}{ns:6.0f} ns{'' if ns < TARGET_NS else '  over the target'}")


if __name__ == "__main__":
    main()
