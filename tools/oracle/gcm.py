"""GHASH, AES and AES-GCM (NIST SP 800-38D, FIPS 197) for whole-byte inputs."""

from .gf2m import FIELDS, Field

_F128, _F8 = FIELDS[128], Field([8, 4, 3, 1, 0])


def _mirror(value: int) -> int:
    return int(format(value, "0128b")[::-1], 2)


def _element(block: bytes) -> int:
    """The most significant bit of byte 0 is the coefficient of z^0."""
    return _mirror(int.from_bytes(block, "big"))


def _pad(data: bytes) -> bytes:
    return data + bytes(-len(data) % 16)


def _xor(a: bytes, b: bytes) -> bytes:
    return bytes(x ^ y for x, y in zip(a, b, strict=False))


def ghash(key: bytes, data: bytes) -> bytes:
    """data is a whole number of 16-byte blocks."""
    h, y = _element(key), 0
    for i in range(0, len(data), 16):
        y = _F128.mul(y ^ _element(data[i : i + 16]), h)
    return _mirror(y).to_bytes(16, "big")


def _sbox_entry(x: int) -> int:
    v = _F8.inv(x)
    v ^= v << 1 ^ v << 2 ^ v << 3 ^ v << 4
    return (v ^ v >> 8 ^ 0x63) & 0xFF


_SBOX = bytes(_sbox_entry(x) for x in range(256))
_TIMES_Z = bytes(_F8.mul(x, 2) for x in range(256))


def aes_round_keys(key: bytes) -> list[bytes]:
    nk, constant = len(key) // 4, 1
    words = [key[4 * i : 4 * i + 4] for i in range(nk)]
    for i in range(nk, 4 * (nk + 7)):
        t = words[-1]
        if i % nk == 0:
            t = _xor((t[1:] + t[:1]).translate(_SBOX), bytes([constant, 0, 0, 0]))
            constant = _TIMES_Z[constant]
        elif nk == 8 and i % nk == 4:
            t = t.translate(_SBOX)
        words.append(_xor(words[i - nk], t))
    return [b"".join(words[i : i + 4]) for i in range(0, len(words), 4)]


def aes_encrypt(round_keys: list[bytes], block: bytes) -> bytes:
    s = _xor(block, round_keys[0])
    for number, round_key in enumerate(round_keys[1:], 2):
        s = bytes(_SBOX[s[5 * i % 16]] for i in range(16))  # SubBytes and ShiftRows
        if number < len(round_keys):
            s = bytes(
                _TIMES_Z[c[r] ^ c[r - 3]] ^ c[r - 3] ^ c[r - 2] ^ c[r - 1]
                for c in (s[0:4], s[4:8], s[8:12], s[12:16])
                for r in range(4)
            )
        s = _xor(s, round_key)
    return s


def _hash_with_lengths(h: bytes, a: bytes, c: bytes) -> bytes:
    lengths = (8 * len(a)).to_bytes(8, "big") + (8 * len(c)).to_bytes(8, "big")
    return ghash(h, _pad(a) + _pad(c) + lengths)


def _setup(key: bytes, iv: bytes, length: int) -> tuple[bytes, bytes, bytes]:
    """The hash key, the tag mask and the key stream."""
    if len(key) not in (16, 24, 32) or not iv:
        raise ValueError("bad key or IV length")
    keys = aes_round_keys(key)
    h = aes_encrypt(keys, bytes(16))
    j0 = iv + b"\0\0\0\1" if len(iv) == 12 else _hash_with_lengths(h, b"", iv)
    counter = int.from_bytes(j0[12:], "big")
    stream = b"".join(
        aes_encrypt(keys, j0[:12] + ((counter + i) % 2**32).to_bytes(4, "big"))
        for i in range(1 + (length + 15) // 16)
    )
    return h, stream[:16], stream[16:]


def seal(
    key: bytes, iv: bytes, aad: bytes, plaintext: bytes, tag_size: int = 16
) -> tuple[bytes, bytes]:
    h, mask, stream = _setup(key, iv, len(plaintext))
    ciphertext = _xor(plaintext, stream)
    return ciphertext, _xor(_hash_with_lengths(h, aad, ciphertext), mask)[:tag_size]


def unseal(key: bytes, iv: bytes, aad: bytes, ciphertext: bytes, tag: bytes) -> bytes:
    h, mask, stream = _setup(key, iv, len(ciphertext))
    expected = _xor(_hash_with_lengths(h, aad, ciphertext), mask)
    if len(tag) not in (4, 8, 12, 13, 14, 15, 16) or expected[: len(tag)] != tag:
        raise ValueError("authentication failed")
    return _xor(ciphertext, stream)
