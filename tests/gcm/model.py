"""Seeded AES-GCM and GHASH vectors from the Python model."""

from oracle import gcm

KEY_SIZES = (16, 24, 32)


def sealed(key, iv, aad, pt, tag_size=16):
    ct, tag = gcm.seal(key, iv, aad, pt, tag_size)
    return f"AES-{8 * len(key)}", {"key": key, "iv": iv, "aad": aad, "pt": pt, "ct": ct, "tag": tag}


def iv_for(key, j0):
    """The 16-byte IV that hashes to `j0`: j0 = (iv H + lengths) H."""
    h = gcm.aes_encrypt(gcm.aes_round_keys(key), bytes(16))
    inverse, square = b"\x80" + bytes(15), h
    for _ in range(127):  # H^(2^128 - 2)
        square = gcm.ghash(square, square)
        inverse = gcm.ghash(inverse, square)
    before = int.from_bytes(gcm.ghash(inverse, j0), "big") ^ 128
    return gcm.ghash(inverse, before.to_bytes(16, "big"))


def messages(rng):
    lengths = (0, 1, 15, 16, 17, 32, 48, 64, 65, 96, 112, 113, 127, 128, 129, 256, 511, 640, 1400)
    for i, length in enumerate(lengths):
        iv = rng.randbytes((12, 1, 16, 60, 12, 130)[i % 6 - i // 6])
        aad = rng.randbytes(lengths[7 * i % len(lengths)])
        tag_size = (16, 15, 14, 13, 12, 8, 4)[i % 7]
        yield sealed(rng.randbytes(KEY_SIZES[i % 3]), iv, aad, rng.randbytes(length), tag_size)


def counter_wraps(rng):
    """The 32-bit counter wraps in each lane of a batch and in the tail, and must not carry."""
    for i, before_wrap in enumerate((*range(1, 11), 17, 19)):
        key = rng.randbytes(KEY_SIZES[i % 3])
        j0 = rng.randbytes(11) + b"\xff" + (2**32 - before_wrap).to_bytes(4, "big")
        iv = iv_for(key, j0)
        section, record = sealed(key, iv, b"", rng.randbytes(20 * 16 + 5))
        assert gcm.seal(key, iv, b"", b"")[1] == gcm.aes_encrypt(gcm.aes_round_keys(key), j0)
        yield section, record


def hashes(rng):
    keys = (bytes(16), b"\xff" * 16, b"\x80" + bytes(15), bytes(15) + b"\1")
    cases = [(h, b"\xff" * 16 * 70) for h in keys]
    cases += [(rng.randbytes(16), rng.randbytes(16 * n)) for n in (*range(12), 31, 32, 39, 64, 127)]
    for h, data in cases:
        yield "GHASH", {"h": h, "data": data, "out": gcm.ghash(h, data)}


def blocks(rng):
    for size in KEY_SIZES:
        key, pt = rng.randbytes(size), rng.randbytes(16 * 6)
        keys = gcm.aes_round_keys(key)
        ct = b"".join(gcm.aes_encrypt(keys, pt[i : i + 16]) for i in range(0, len(pt), 16))
        yield "AES", {"key": key, "pt": pt, "ct": ct}


FILES = {
    "gcm_messages.txt": messages,
    "gcm_counter_wraps.txt": counter_wraps,
    "gcm_hashes.txt": hashes,
    "gcm_aes_blocks.txt": blocks,
}
