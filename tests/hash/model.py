"""Seeded vectors for the hashes and what is built on them, from hashlib and the models."""

import hashlib
import hmac

from oracle import k12, zigbee

HASHES = {f"SHA-{n}": f"sha{n}" for n in (1, 224, 256, 384, 512)}
AROUND_BLOCKS = [0, 1, 55, 56, 63, 64, 65, 111, 112, 119, 120, 127, 128, 129, 256, 1000]


def digests(rng):
    for section, name in HASHES.items():
        for size in range(260):
            key, msg = rng.randbytes(rng.choice(AROUND_BLOCKS)), rng.randbytes(size)
            record = {
                "digest": hashlib.new(name, msg).digest(),
                "hmac": hmac.digest(key, msg, name),
            }
            yield section, {"key": key, "msg": msg, **record}


def kt128(rng):
    sizes = [0, 1, 166, 167, 168, 335, 8190, 8191, 8192, 8193, 16383, 16384]
    for size, out in zip(sizes, [32, 0, 1, 167, 168, 169, 500, 32, 64, 32, 7, 400], strict=True):
        msg = rng.randbytes(size)
        yield "KT128", {"msg": msg, "out": k12.kt128(msg, out)}
    for size in (3 * 8192 - 1, 5 * 8192 + 5):
        msg = bytes(i % 251 for i in range(size))
        yield "KT128", {"len": size.to_bytes(4, "big"), "out": k12.kt128(msg, 32)}


def hkdf_expand(name, prk, info, size):
    out = block = b""
    while len(out) < size:
        block = hmac.digest(prk, block + info + bytes([len(out) // len(prk) + 1]), name)
        out += block
    return out[:size]


def x963(name, secret, info, size):
    blocks = (secret + i.to_bytes(4, "big") + info for i in range(1, size // 20 + 2))
    return b"".join(hashlib.new(name, block).digest() for block in blocks)[:size]


def kdfs(rng):
    for section, name in HASHES.items():
        digest = hashlib.new(name).digest_size
        for size in (1, digest - 1, digest, digest + 1, 2 * digest, 200, 255 * digest):
            secret, salt, info = (rng.randbytes(rng.choice(AROUND_BLOCKS)) for _ in range(3))
            prk = hmac.digest(salt or bytes(digest), secret, name)
            iterations = rng.choice((1, 2, 3, 50)) if size <= 200 else 1
            record = {"secret": secret, "salt": salt, "info": info, "prk": prk}
            record["hkdf"] = hkdf_expand(name, prk, info, size)
            record["x963"] = x963(name, secret, info, size)
            record["iterations"] = bytes([iterations])
            record["pbkdf2"] = hashlib.pbkdf2_hmac(name, secret, salt, iterations, size)
            yield section, record


def candidates(name, seed, size):
    """RFC 6979, section 3.2, with every candidate rejected."""
    v = b"\1" * hashlib.new(name).digest_size
    k = bytes(len(v))
    for separator in (b"\0", b"\1"):
        k = hmac.digest(k, v + separator + seed, name)
        v = hmac.digest(k, v, name)
    while True:
        t = b""
        while len(t) < size:
            v = hmac.digest(k, v, name)
            t += v
        yield t[:size]
        k = hmac.digest(k, v + b"\0", name)
        v = hmac.digest(k, v, name)


def nonces(rng):
    for section, name in HASHES.items():
        for size in (20, 21, 29, 30, 32, 36, 52, 64, 72):
            seed = rng.randbytes(2 * size + rng.choice((0, 32)))
            stream = candidates(name, seed, size)
            yield section, {"seed": seed, "three": b"".join(next(stream) for _ in range(3))}


def mmo(rng):
    """The padding changes at 8192 bytes, and after that spills into a further block at 8202."""
    for size in (*range(34), 8191, 8192, 8201, 8202):
        msg = rng.randbytes(size)
        yield "AES-MMO", {"msg": msg, "out": zigbee.aes_mmo(msg)}
    for size in (0, 1, 15, 16, 17, 50):
        key, msg = rng.randbytes(size), rng.randbytes(rng.randrange(40))
        yield "HMAC", {"key": key, "msg": msg, "out": zigbee.hmac_mmo(key, msg)}
        yield "KDF", {"info": key, "msg": msg, "out": zigbee.kdf_mmo(msg, key, size + 1)}


FILES = {"mmo.txt": mmo, "sha.txt": digests, "k12.txt": kt128, "kdf.txt": kdfs, "nonce.txt": nonces}
