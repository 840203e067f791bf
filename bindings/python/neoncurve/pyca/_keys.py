"""Our keys and their numbers as `cryptography` describes them, with its exceptions."""

from __future__ import annotations

import abc
import base64
import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from typing import Any

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm, _Reasons
from cryptography.hazmat.primitives import ciphers, hashes, padding
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import Prehashed
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    KeySerializationEncryption,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from .. import _errors, _keys
from .._groups import Group
from .._options import HASHES, Buffer, Immutable, require
from ._curves import SHARED, is_binary

_CURVES = {Group(name).name: curve for name, curve in SHARED.items()}
_LONGEST_PASSWORD = 1023  # OpenSSL reads none that is longer.
# They cannot be subclassed, and install() replaces them.
_THEIR_PUBLIC_NUMBERS = ec.EllipticCurvePublicNumbers
_THEIR_PRIVATE_NUMBERS = ec.EllipticCurvePrivateNumbers


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Raises exactly what `cryptography` does, with the library's account of the cause."""
    try:
        yield
    except _errors.InvalidSignature as error:
        raise InvalidSignature(*error.args) from None
    except ValueError as error:
        if not isinstance(error, _errors.Error):
            raise
        raise ValueError(*error.args) from None


def _digest(data: Buffer, signature_algorithm: object) -> tuple[Buffer, str]:
    """The digest to sign, and its hash as `PrivateKey.sign` names it."""
    if not isinstance(signature_algorithm, ec.ECDSA):
        raise UnsupportedAlgorithm(
            "the signature algorithm must be ECDSA", _Reasons.UNSUPPORTED_PUBLIC_KEY_ALGORITHM
        )
    algorithm, view = signature_algorithm.algorithm, memoryview(data)
    if isinstance(algorithm, Prehashed):
        algorithm = algorithm._algorithm
        if view.nbytes != algorithm.digest_size:
            raise ValueError(f"the digest has {view.nbytes} bytes, not {algorithm.digest_size}")
    else:
        context = hashes.Hash(algorithm)
        context.update(view)
        data = context.finalize()
    return data, algorithm.name if algorithm.name in HASHES else "none"


def _file_format(encoding: Encoding) -> str:
    if encoding is not Encoding.PEM and encoding is not Encoding.DER:
        raise ValueError("this format has only the encodings PEM and DER")
    return "pem" if encoding is Encoding.PEM else "der"


def _encrypted_pem(der: bytes, password: bytes) -> bytes:
    """OpenSSL's traditional form. One round of MD5 makes its key, so the library only reads it."""
    iv = os.urandom(16)
    first = hashlib.md5(password + iv[:8]).digest()
    key = first + hashlib.md5(first + password + iv[:8]).digest()
    padder = padding.PKCS7(128).padder()
    cipher = ciphers.Cipher(ciphers.algorithms.AES(key), ciphers.modes.CBC(iv)).encryptor()
    text = base64.b64encode(cipher.update(padder.update(der) + padder.finalize()))
    lines = [
        b"-----BEGIN EC PRIVATE KEY-----",
        b"Proc-Type: 4,ENCRYPTED",
        b"DEK-Info: AES-256-CBC," + iv.hex().upper().encode(),
        b"",
        *(text[i : i + 64] for i in range(0, len(text), 64)),
        b"-----END EC PRIVATE KEY-----",
    ]
    return b"\n".join(lines) + b"\n"


class _Key(Immutable):
    _key: _keys.PrivateKey | _keys.PublicKey

    def __init__(
        self, key: _keys.PrivateKey | _keys.PublicKey, curve: ec.EllipticCurve | None = None
    ) -> None:
        self._key, self._curve = key, curve or _CURVES[key.curve]

    @property
    def curve(self) -> ec.EllipticCurve:
        return self._curve

    @property
    def key_size(self) -> int:
        return self.curve.key_size


@ec.EllipticCurvePublicKey.register
class ECPublicKey(_Key):
    _key: _keys.PublicKey

    def public_numbers(self) -> Any:
        return EllipticCurvePublicNumbers(*self._key.to_numbers(), self.curve)

    def public_bytes(self, encoding: Encoding, format: PublicFormat) -> bytes:
        require(encoding, Encoding, "encoding")
        require(format, PublicFormat, "format")
        if format is PublicFormat.SubjectPublicKeyInfo:
            return self._key.export(_file_format(encoding))
        compressed = format is PublicFormat.CompressedPoint
        if encoding is Encoding.X962 and (compressed or format is PublicFormat.UncompressedPoint):
            return self._key.to_bytes(compressed=compressed)
        raise ValueError("the key is written as SubjectPublicKeyInfo, or as a point in X962")

    @plain_errors()
    def verify(
        self,
        signature: Buffer,
        data: Buffer,
        signature_algorithm: ec.EllipticCurveSignatureAlgorithm,
    ) -> None:
        self._key.verify(signature, *_digest(data, signature_algorithm), prehashed=True)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ec.EllipticCurvePublicKey) or not is_binary(other.curve):
            return NotImplemented
        return self._key == _own_public_key(other)

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[type[ECPublicKey], tuple[_keys.PublicKey]]:
        return ECPublicKey, (self._key,)


@ec.EllipticCurvePrivateKey.register
class ECPrivateKey(_Key):
    _key: _keys.PrivateKey

    def public_key(self) -> ECPublicKey:
        return ECPublicKey(self._key.public_key(), self.curve)

    def private_numbers(self) -> Any:
        return EllipticCurvePrivateNumbers(self._key.to_int(), self.public_key().public_numbers())

    @plain_errors()
    def private_bytes(
        self,
        encoding: Encoding,
        format: PrivateFormat,
        encryption_algorithm: KeySerializationEncryption,
    ) -> bytes:
        require(encoding, Encoding, "encoding")
        require(format, PrivateFormat, "format")
        require(encryption_algorithm, KeySerializationEncryption, "encryption_algorithm")
        sec1, form = format is PrivateFormat.TraditionalOpenSSL, _file_format(encoding)
        if not sec1 and format is not PrivateFormat.PKCS8:
            raise ValueError("the key is written as PKCS8 or TraditionalOpenSSL")
        if isinstance(encryption_algorithm, NoEncryption):
            return self._key.export(form, sec1=sec1)
        if not isinstance(encryption_algorithm, BestAvailableEncryption):
            raise ValueError("the encryption must be NoEncryption or BestAvailableEncryption")
        password = encryption_algorithm.password
        if len(password) > _LONGEST_PASSWORD:
            raise ValueError(f"a password has at most {_LONGEST_PASSWORD} bytes")
        if not sec1:
            return self._key.export(form, passphrase=password)
        if form == "der":
            raise ValueError("TraditionalOpenSSL has no encryption in DER")
        return _encrypted_pem(self._key.export("der", sec1=True), password)

    def sign(self, data: Buffer, signature_algorithm: Any) -> bytes:
        digest, hash = _digest(data, signature_algorithm)
        hedged = not signature_algorithm.deterministic_signing
        return self._key.sign(digest, hash, prehashed=True, hedged=hedged)

    @plain_errors()
    def exchange(self, algorithm: ec.ECDH, peer_public_key: Any) -> bytes:
        require(peer_public_key, ec.EllipticCurvePublicKey, "peer_public_key")
        if not isinstance(algorithm, ec.ECDH):
            raise UnsupportedAlgorithm(
                "the exchange algorithm must be ECDH", _Reasons.UNSUPPORTED_EXCHANGE_ALGORITHM
            )
        if peer_public_key.curve.name != self.curve.name:
            raise ValueError("the keys are on different curves")
        return self._key.exchange(_own_public_key(peer_public_key))


class EllipticCurvePublicNumbers(metaclass=abc.ABCMeta):
    """A point's coordinates. On any other curve the result is `cryptography`'s own object."""

    _values: tuple[int, int, ec.EllipticCurve]

    def __new__(cls, x: int, y: int, curve: ec.EllipticCurve) -> Any:
        if not is_binary(curve):
            return _THEIR_PUBLIC_NUMBERS(x, y, curve)
        require(x, int, "x")
        require(y, int, "y")
        self = super().__new__(cls)
        self._values = x, y, curve
        return self

    @property
    def x(self) -> int:
        return self._values[0]

    @property
    def y(self) -> int:
        return self._values[1]

    @property
    def curve(self) -> ec.EllipticCurve:
        return self._values[2]

    @plain_errors()
    def public_key(self, backend: object = None) -> Any:
        key = _keys.PublicKey.from_numbers(self.x, self.y, self.curve.name)
        return ECPublicKey(key, self.curve)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EllipticCurvePublicNumbers):
            return NotImplemented
        return (self.x, self.y, self.curve.name) == (other.x, other.y, other.curve.name)

    def __hash__(self) -> int:
        return hash((self.x, self.y, self.curve.name))

    def __repr__(self) -> str:
        return f"<EllipticCurvePublicNumbers(curve={self.curve.name}, x={self.x}, y={self.y})>"


class EllipticCurvePrivateNumbers(metaclass=abc.ABCMeta):
    """A private key's number with its point, in the same way."""

    _values: tuple[int, EllipticCurvePublicNumbers]

    def __new__(cls, private_value: int, public_numbers: Any) -> Any:
        require(public_numbers, EllipticCurvePublicNumbers, "public_numbers")
        if not is_binary(public_numbers.curve):
            return _THEIR_PRIVATE_NUMBERS(private_value, public_numbers)
        require(private_value, int, "private_value")
        self = super().__new__(cls)
        self._values = private_value, public_numbers
        return self

    @property
    def private_value(self) -> int:
        return self._values[0]

    @property
    def public_numbers(self) -> EllipticCurvePublicNumbers:
        return self._values[1]

    @plain_errors()
    def private_key(self, backend: object = None) -> Any:
        if self.private_value < 0:
            raise OverflowError("private_value is negative")
        curve = self.public_numbers.curve
        key = ECPrivateKey(_keys.PrivateKey.from_int(self.private_value, curve.name), curve)
        if key.public_key() != self.public_numbers.public_key():
            raise ValueError("the public numbers are not those of the private value")
        return key

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EllipticCurvePrivateNumbers):
            return NotImplemented
        return self._values == (other.private_value, other.public_numbers)

    def __hash__(self) -> int:
        return hash(self.public_numbers)  # An integer's hash is 61 of its bits.


EllipticCurvePublicNumbers.register(_THEIR_PUBLIC_NUMBERS)
EllipticCurvePrivateNumbers.register(_THEIR_PRIVATE_NUMBERS)


def _own_public_key(key: ec.EllipticCurvePublicKey) -> _keys.PublicKey:
    """Version 46 has keys of its own on these curves, as may a hardware token's library."""
    if isinstance(key, ECPublicKey):
        return key._key
    numbers = key.public_numbers()
    return _keys.PublicKey.from_numbers(numbers.x, numbers.y, key.curve.name)


@plain_errors()
def adopted(load_theirs: Callable[[], Any], load_ours: Callable[[], Any]) -> Any:
    """Loads a key of any algorithm, as ours if it is on a binary curve.

    `cryptography` goes first, so that it alone decides which files and arguments are acceptable.
    """
    try:
        key = load_theirs()
    except UnsupportedAlgorithm as refusal:
        try:
            key = load_ours()
        except _errors.Unsupported:
            raise refusal from None
        if key.curve not in _CURVES:
            raise
        return ECPrivateKey(key) if isinstance(key, _keys.PrivateKey) else ECPublicKey(key)
    if isinstance(key, ec.EllipticCurvePublicKey) and is_binary(key.curve):
        return ECPublicKey(_own_public_key(key))
    if isinstance(key, ec.EllipticCurvePrivateKey) and is_binary(key.curve):
        value = key.private_numbers().private_value
        return ECPrivateKey(_keys.PrivateKey.from_int(value, key.curve.name))
    return key
