"""Seeded products from the Python model, with lengths on both sides of each change of method."""

from oracle.gf2m import clmul

SMALL = [(a, b) for a in range(1, 10) for b in range(1, 10)]
LONG = [
    (n, n) for n in (10, 11, 15, 16, 17, 31, 33, 64, 65, 66, 67, 100, 101, 102, 200, 201, 202, 277)
]
UNEQUAL = [(1, 100), (100, 3), (9, 17), (17, 16), (34, 55), (40, 130), (64, 32)]


def products(rng):
    for a_words, b_words in SMALL + LONG + UNEQUAL:
        for draw in (rng.getrandbits, lambda bits: (1 << bits) - 1):
            a, b = draw(64 * a_words), draw(64 * b_words)
            record = {
                "a": a.to_bytes(8 * a_words),
                "b": b.to_bytes(8 * b_words),
                "c": clmul(a, b).to_bytes(8 * (a_words + b_words)),
            }
            yield f"{a_words}x{b_words}", record


FILES = {"poly_mul.txt": products}
