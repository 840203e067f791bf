"""AES-GCM, key derivation, and the hashes that `hashlib` lacks."""

from __future__ import annotations

import operator
import os
from typing import final

from . import _core
from ._errors import InvalidArgument, InvalidSignature, InvalidTag
from ._options import HASHES, X963_HASHES, Buffer, Immutable


@final
class AESGCM(Immutable):
    """AES-GCM with the tag after the ciphertext, in the shape of `cryptography`'s class.

    Never use a nonce twice with one key. Any length from 1 byte works; 12 is usual.
    """

    __slots__ = ("_key", "_tag_length")

    def __init__(self, key: Buffer, tag_length: int = 16) -> None:
        """Prepares a key of 16, 24 or 32 bytes, for any number of messages and threads.

        Tags have `tag_length` bytes, from 12 to 16.
        """
        self._tag_length = operator.index(tag_length)
        if not 12 <= self._tag_length <= 16:
            raise InvalidArgument("a tag has 12 to 16 bytes")
        self._key = _core.gcm_key(key)

    @staticmethod
    def generate_key(bit_length: int) -> bytes:
        """Draws a key of 128, 192 or 256 bits."""
        if operator.index(bit_length) not in (128, 192, 256):
            raise InvalidArgument("an AES key has 128, 192 or 256 bits")
        return os.urandom(bit_length // 8)

    def encrypt(self, nonce: Buffer, data: Buffer, associated_data: Buffer | None = None) -> bytes:
        """Returns the ciphertext and the tag."""
        return _core.gcm(self._key, self._tag_length, True, nonce, data, associated_data)

    def decrypt(self, nonce: Buffer, data: Buffer, associated_data: Buffer | None = None) -> bytes:
        """Returns the plaintext, or raises `InvalidTag`."""
        try:
            return _core.gcm(self._key, self._tag_length, False, nonce, data, associated_data)
        except InvalidSignature as error:  # The C library has one status for both.
            raise InvalidTag(*error.args) from None

    def encrypt_into(
        self, nonce: Buffer, data: Buffer, associated_data: Buffer | None, buf: Buffer
    ) -> int:
        """Encrypts into `buf`, which is longer than `data` by the tag, and returns its length."""
        return _core.gcm_into(self._key, self._tag_length, True, nonce, data, associated_data, buf)

    def decrypt_into(
        self, nonce: Buffer, data: Buffer, associated_data: Buffer | None, buf: Buffer
    ) -> int:
        """Decrypts into `buf`, which is shorter than `data` by the tag, and returns its length.

        After a wrong tag `buf` holds no plaintext, and the inputs are as they were, in place too.
        """
        try:
            return _core.gcm_into(
                self._key, self._tag_length, False, nonce, data, associated_data, buf
            )
        except InvalidSignature as error:
            raise InvalidTag(*error.args) from None

    def __repr__(self) -> str:
        return "<neoncurve.AESGCM>"


def hkdf(
    secret: Buffer,
    length: int,
    *,
    salt: Buffer | None = None,
    info: Buffer | None = None,
    hash: str = "sha256",
) -> bytes:
    """Derives `length` bytes, at most 255 digests, by HKDF (RFC 5869)."""
    return _core.hkdf(HASHES[hash], length, secret, info, salt)


def hkdf_extract(secret: Buffer, *, salt: Buffer | None = None, hash: str = "sha256") -> bytes:
    """HKDF's first step, which gives a pseudorandom key."""
    return _core.hkdf_extract(HASHES[hash], secret, salt)


def hkdf_expand(
    key: Buffer, length: int, *, info: Buffer | None = None, hash: str = "sha256"
) -> bytes:
    """HKDF's second step. `key` is at least as long as a digest."""
    return _core.hkdf_expand(HASHES[hash], length, key, info)


def x963_kdf(
    secret: Buffer, length: int, *, info: Buffer | None = None, hash: str = "sha256"
) -> bytes:
    """Derives `length` bytes by the KDF of ANSI X9.63 (SEC 1, 3.6.1), also with "aes-mmo"."""
    return _core.x963_kdf(X963_HASHES[hash], length, secret, info)


def kt128(data: Buffer, length: int = 32) -> bytes:
    """KangarooTwelve (RFC 9861), which Qubic uses and `hashlib` lacks."""
    return _core.kt128(data, length)


def aes_mmo(data: Buffer) -> bytes:
    """Zigbee's 16-byte hash. Collisions take about 2^64 steps: use it only where Zigbee does."""
    return _core.aes_mmo(data)


def hmac_aes_mmo(key: Buffer, data: Buffer) -> bytes:
    """HMAC with that hash. Check a tag with `hmac.compare_digest`."""
    return _core.hmac_aes_mmo(key, data)
