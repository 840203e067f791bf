"""ECMQV (SEC 1), ECQV (SEC 4), and Zigbee's AES-MMO hash with its HMAC and KDF."""

from .bincurve import Affine, Curve, finite
from .gcm import aes_encrypt, aes_round_keys


def aes_mmo(message: bytes) -> bytes:
    """Matyas-Meyer-Oseas on AES-128. The padding changes at 2^16 bits, and ends at 2^32."""
    bits = 8 * len(message)
    length = bits.to_bytes(2, "big") if bits < 1 << 16 else bits.to_bytes(4, "big") + bytes(2)
    padded = message + b"\x80" + bytes(-(len(message) + 1 + len(length)) % 16) + length
    state = bytes(16)
    for i in range(0, len(padded), 16):
        block = padded[i : i + 16]
        encrypted = aes_encrypt(aes_round_keys(state), block)
        state = bytes(a ^ b for a, b in zip(encrypted, block, strict=True))
    return state


def hmac_mmo(key: bytes, message: bytes) -> bytes:
    """RFC 2104 with a block of 16 bytes."""
    key = (aes_mmo(key) if len(key) > 16 else key).ljust(16, b"\0")
    inner = aes_mmo(bytes(b ^ 0x36 for b in key) + message)
    return aes_mmo(bytes(b ^ 0x5C for b in key) + inner)


def kdf_mmo(secret: bytes, info: bytes, size: int) -> bytes:
    """The X9.63 KDF."""
    counters = range(1, size // 16 + 2)
    return b"".join(aes_mmo(secret + i.to_bytes(4, "big") + info) for i in counters)[:size]


def associate(E: Curve, P: Affine) -> int:
    top = 1 << (E.n.bit_length() + 1) // 2
    return P[0] % top + top


def ecmqv(E: Curve, d: int, e: int, peer: Affine, peer_e: Affine) -> bytes:
    """The shared x of the static key d and the ephemeral key e with the peer's two points."""
    s = (e + associate(E, E.public_key(e)) * d) % E.n
    base = E.add(peer_e, E.mul(associate(E, peer_e), peer))
    return E.F.to_bytes(finite(E.mul(E.h * s, base))[0])


def ecqv_scalar(E: Curve, digest: bytes) -> int:
    """The leftmost floor(log2 n) bits of the certificate's digest."""
    return int.from_bytes(digest, "big") >> max(0, 8 * len(digest) - (E.n.bit_length() - 1))


def ecqv_public(E: Curve, reconstruction: Affine, authority: Affine, digest: bytes) -> Affine:
    return finite(E.add(E.mul(ecqv_scalar(E, digest), reconstruction), authority))
