"""Seeded vectors for src/scalar, from Python's integers. All values are big-endian."""

import runpy
from pathlib import Path

MODULI = runpy.run_path(str(Path(__file__).with_name("moduli.py")))["MODULI"]


def extreme(rng, bits):
    """An integer whose digits, in one of the radices in use, are mostly at their limits."""
    width = rng.choice((30, 32, 60, 64))
    limits = (0, 1, 2**width - 1, 2**width - 1, 2 ** (width - 1), rng.getrandbits(width))
    return sum(rng.choice(limits) << shift for shift in range(0, bits, width)) % 2**bits


def operands(rng, n):
    bits = n.bit_length()
    edges = [0, 1, 2, n - 1, n - 2, n // 2, n // 2 + 1, 2 ** (bits - 1), 2 ** (bits - 1) - 1]
    yield from ((a, b) for a in edges for b in (0, 1, n - 1, n - a - 1, -a % n))
    for _ in range(25):
        yield extreme(rng, bits) % n, extreme(rng, bits) % n
        yield rng.randrange(n), rng.randrange(n)


def modular(rng):
    for name, n in MODULI.items():
        size, whole = -(-n.bit_length() // 8), -(-n.bit_length() // 64) * 8
        for a, b in operands(rng, n):
            length = rng.choice((0, 1, size, whole, whole + 1, 2 * whole, rng.randrange(250)))
            wide = rng.choice((256**length - 1, extreme(rng, 8 * length)))
            values = {"a": a, "b": b, "add": a + b, "sub": a - b, "mul": a * b, "reduced": wide}
            values["inv"] = a and pow(a, -1, n)
            record = {key: (value % n).to_bytes(size, "big") for key, value in values.items()}
            yield name, {**record, "wide": wide.to_bytes(length, "big")}


def products(rng):
    for a_words in range(1, 10):
        for b_words in range(1, 10):
            a, b = extreme(rng, 64 * a_words), extreme(rng, 64 * b_words)
            for x, y in ((a, b), (2 ** (64 * a_words) - 1, 2 ** (64 * b_words) - 1)):
                record = {"a": x.to_bytes(8 * a_words, "big"), "b": y.to_bytes(8 * b_words, "big")}
                yield "words", {**record, "mul": (x * y).to_bytes(8 * (a_words + b_words), "big")}


def naf(k, w):
    while k:
        digit = (k + 2 ** (w - 1)) % 2**w - 2 ** (w - 1) if k % 2 else 0
        yield digit % 256
        k = (k - digit) // 2


def nafs(rng):
    for w in range(2, 9):
        for bits in (64, 128, 256, 576):
            special = [0, 1, 2**bits - 1, 2 ** (bits - 1), rng.getrandbits(bits)]
            for k in special + [extreme(rng, bits) for _ in range(5)]:
                record = {"k": k.to_bytes(bits // 8, "big"), "w": bytes([w])}
                yield "words", {**record, "digits": bytes(naf(k, w))}


FILES = {"scalar.txt": modular, "words_mul.txt": products, "naf.txt": nafs}
