"""Keys of every family, with key agreement and signatures."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import SupportsIndex, final

from . import _core
from ._errors import InvalidArgument, InvalidPrivateKey, InvalidPublicKey, Unsupported
from ._options import FORMATS, SCHEMES, SIGNING_HASHES, Buffer, Immutable, Self, big_endian, require
from ._text import contents, encoded

_PRIVATE, _PUBLIC = 1, 2
_COMPRESSED, _UNCOMPRESSED, _SEC1, _EXPLICIT = 1, 2, 4, 8
_PREHASHED, _HEDGED, _ANY_LENGTH = 1, 2, 4
_RAW = FORMATS["raw"]
_WIDEST = 72  # Bytes in a scalar of the largest curve.

CURVES: tuple[str, ...] = tuple(_core.key_curves())
"""The name of every curve that has keys. Binary curves also answer to their SEC names."""


def _point_flags(compressed: bool | None) -> int:
    return 0 if compressed is None else _COMPRESSED if compressed else _UNCOMPRESSED


def _signing(scheme: str | None, hash: str | None, prehashed: bool) -> tuple[int, int, int]:
    """The scheme, hash and flags of an ncv_sign_options."""
    number = SIGNING_HASHES[hash]
    flags = _ANY_LENGTH if hash is not None and not number else 0
    return SCHEMES[scheme], number, (flags | _PREHASHED if prehashed else flags)


def _coordinate_size(curve: str) -> int:
    try:
        return _core.curve_facts(curve)[2]
    except Unsupported:
        raise Unsupported(
            "only binary curves' keys are numbers, and this curve is none; use the key's bytes"
        ) from None


class _Key(Immutable):
    __slots__ = ("_state",)

    def __init__(self, state: _core.State) -> None:
        if type(state) is not _core.State:
            raise TypeError("keys come from from_bytes() and the load and generate functions")
        self._state = state

    @property
    def curve(self) -> str:
        """The curve's name, one of `CURVES`."""
        return _core.key_curve(self._state)


@final
class PublicKey(_Key):
    """A validated public key. It compares by value, hashes and pickles."""

    __slots__ = ()

    @classmethod
    def from_bytes(cls, data: Buffer, curve: str) -> Self:
        """Reads the wire bytes. A binary-curve point is SEC 1, or x and y with no prefix."""
        return cls(_core.key_import(_PUBLIC, curve, data))

    @classmethod
    def from_numbers(cls, x: SupportsIndex, y: SupportsIndex, curve: str) -> Self:
        """Makes a binary-curve key from its coordinates."""
        size = _coordinate_size(curve)
        try:
            point = b"\x04" + big_endian(x, size) + big_endian(y, size)
        except OverflowError:
            raise InvalidPublicKey(f"a coordinate is negative or too large for {curve}") from None
        return cls.from_bytes(point, curve)

    def to_bytes(self, *, compressed: bool | None = None) -> bytes:
        """The wire bytes: by default `04 || x || y` on a binary curve, and 32 bytes elsewhere."""
        return _core.key_write(self._state, _RAW, _point_flags(compressed), None, 0)

    def to_numbers(self) -> tuple[int, int]:
        """The coordinates of a binary-curve key."""
        size, point = _coordinate_size(self.curve), self.to_bytes()
        return int.from_bytes(point[1:-size], "big"), int.from_bytes(point[-size:], "big")

    def export(
        self, format: str | None = None, *, compressed: bool | None = None, explicit: bool = False
    ) -> bytes:
        """A key file: by default SubjectPublicKeyInfo in PEM.

        `format` is "pem", "der", "hex", "base64", "raw", "jwk" (X25519) or "qubic" (SchnorrQ-K12).
        `explicit` writes the curve's parameters in place of its identifier.
        """
        flags = _point_flags(compressed) | (_EXPLICIT if explicit else 0)
        return _core.key_write(self._state, FORMATS[format], flags, None, 0)

    def precompute(self) -> PublicKey:
        """An equal key that owns a table of some tens of kilobytes, and so verifies faster.

        A pickle leaves the table out.
        """
        return PublicKey(_core.key_precompute(self._state))

    def verify(
        self,
        signature: Buffer,
        message: Buffer,
        hash: str | None = None,
        *,
        scheme: str | None = None,
        prehashed: bool = False,
    ) -> None:
        """Checks what `PrivateKey.sign` returns, or raises `InvalidSignature`.

        An ECDSA signature must be strict DER: `decode_signature` reads the other forms.
        """
        _core.key_verify(self._state, *_signing(scheme, hash, prehashed), message, signature)

    def decode_signature(
        self,
        data: Buffer | str,
        format: str | None = None,
        *,
        hash: str | None = None,
        scheme: str | None = None,
    ) -> bytes:
        """Turns a signature as it was saved into what `verify` takes.

        It may be DER, or `r || s` at the order's or the field's width; each binary, hex or base64.
        `format` ("der", "raw", "hex" or "base64") settles what could be read in two ways.
        """
        file = contents(data, secret=False)
        return _core.signature_read(
            self._state, SCHEMES[scheme], SIGNING_HASHES[hash], 0, file, FORMATS[format]
        )

    def encode_signature(
        self,
        signature: Buffer,
        format: str = "raw",
        *,
        hash: str | None = None,
        scheme: str | None = None,
    ) -> bytes:
        """Turns what `PrivateKey.sign` returns into `r || s`, as "raw", "hex" or "base64"."""
        return _core.signature_write(
            self._state, SCHEMES[scheme], SIGNING_HASHES[hash], 0, signature, FORMATS[format]
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self.curve == other.curve and self.to_bytes() == other.to_bytes()

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __reduce__(self) -> tuple[Callable[[bytes, str], Self], tuple[bytes, str]]:
        return self.from_bytes, (self.to_bytes(), self.curve)

    def __repr__(self) -> str:
        return f"<neoncurve.PublicKey {self.curve} {self.to_bytes().hex()}>"


@final
class PrivateKey(_Key):
    """A private key with its public half. Its memory is wiped when it is freed."""

    __slots__ = ()

    @classmethod
    def from_bytes(cls, data: Buffer, curve: str) -> Self:
        """Reads the wire bytes: a big-endian scalar on a binary curve, and 32 bytes elsewhere.

        On SchnorrQ-K12 they are Qubic's subseed. QubiPy's "private key" gives another identity.
        """
        return cls(_core.key_import(_PRIVATE, curve, data))

    @classmethod
    def from_int(cls, value: SupportsIndex, curve: str) -> Self:
        """Makes a binary-curve key from a number between 1 and the order less 1."""
        try:
            return cls.from_bytes(big_endian(value, _coordinate_size(curve)), curve)
        except OverflowError:
            raise InvalidPrivateKey(f"the number is negative or too large for {curve}") from None

    def to_bytes(self) -> bytes:
        """The wire bytes."""
        return _core.key_write(self._state, _RAW, 0, None, 0)

    def to_int(self) -> int:
        """The number that a binary-curve key is."""
        _coordinate_size(self.curve)
        return int.from_bytes(self.to_bytes(), "big")

    def export(
        self,
        format: str | None = None,
        *,
        passphrase: Buffer | str | None = None,
        iterations: int = 600_000,
        sec1: bool = False,
        explicit: bool = False,
    ) -> bytes:
        """A key file: by default PKCS#8 in PEM.

        A `passphrase` encrypts PKCS#8 with AES-256-CBC, after `iterations` of PBKDF2. `sec1` writes
        "EC PRIVATE KEY" instead. `format` and `explicit` are as for `PublicKey.export`.
        """
        if operator.index(iterations) < 1:
            raise InvalidArgument("PBKDF2 needs at least one iteration")
        flags = (_SEC1 if sec1 else 0) | (_EXPLICIT if explicit else 0)
        secret = None if passphrase is None else encoded(passphrase)
        return _core.key_write(self._state, FORMATS[format], flags, secret, iterations)

    def public_key(self) -> PublicKey:
        """The public half."""
        return PublicKey(_core.key_public(self._state))

    def exchange(self, peer: PublicKey, *, cofactor: bool = False) -> bytes:
        """The shared secret, leading zeros kept. Pass it through `hkdf` or `x963_kdf`.

        `cofactor` selects cofactor ECDH on a binary curve.
        """
        require(peer, PublicKey, "the peer")
        return _core.key_agree(self._state, peer._state, bool(cofactor))

    def exchange_mqv(
        self, ephemeral: PrivateKey, peer: PublicKey, peer_ephemeral: PublicKey
    ) -> bytes:
        """The shared secret by ECMQV (SEC 1), with the cofactor, on a binary curve.

        Each side has a long-term key and an ephemeral one, which serves once.
        """
        require(ephemeral, PrivateKey, "the ephemeral key")
        require(peer, PublicKey, "the peer")
        require(peer_ephemeral, PublicKey, "the peer's ephemeral key")
        return _core.key_agree_mqv(
            self._state, ephemeral._state, peer._state, peer_ephemeral._state
        )

    def sign(
        self,
        message: Buffer,
        hash: str | None = None,
        *,
        scheme: str | None = None,
        prehashed: bool = False,
        hedged: bool | None = None,
    ) -> bytes:
        """Signs. ECDSA gives DER, and the other schemes `r || s`.

        On a binary curve `scheme` is "ecdsa" (the default) or "schnorr"; `hash` is "sha1",
        "sha224", "sha256" (the default), "sha384" or "sha512"; and `prehashed` says that the
        message is an ECDSA digest. SchnorrQ keys take none of these, except that SchnorrQ-K12 signs
        the message's KT128 digest unless `prehashed`. A digest must have its hash's length; with
        `hash="none"` it may have any but 0.

        `hedged` mixes random bytes into the nonce. By default ECDSA does and the Schnorr schemes do
        not. `hedged=False` is always deterministic, by RFC 6979 for ECDSA.
        """
        method, number, flags = _signing(scheme, hash, prehashed)
        flags |= _HEDGED if hedged else 0
        return _core.key_sign(self._state, method, number, flags, message, hedged is None)

    def __repr__(self) -> str:
        return f"<neoncurve.PrivateKey {self.curve}>"


def generate_private_key(curve: str) -> PrivateKey:
    """Draws a key from the system's random generator."""
    return PrivateKey(_core.key_generate(curve))


def load_private_key(
    data: Buffer | str,
    curve: str | None = None,
    passphrase: Buffer | str | None = None,
    *,
    format: str | None = None,
) -> PrivateKey:
    """Reads the contents of a key file, as the command line does.

    `curve` is needed where the file does not say, and `format` where it could be read in two ways.
    """
    secret = None if passphrase is None else encoded(passphrase)
    file = contents(data, secret=True)
    return PrivateKey(_core.key_read(_PRIVATE, curve, file, secret, FORMATS[format]))


def load_public_key(
    data: Buffer | str, curve: str | None = None, *, format: str | None = None
) -> PublicKey:
    """Reads a public key or a certificate, as `load_private_key` reads a private key."""
    file = contents(data, secret=False)
    return PublicKey(_core.key_read(_PUBLIC, curve, file, None, FORMATS[format]))


def ecqv_public_key(reconstruction: PublicKey, authority: PublicKey, digest: Buffer) -> PublicKey:
    """The key of an ECQV certificate (SEC 4), from its point and the digest of all of it.

    A forged certificate gives a key too. Trust the holder only once it has used the key.
    """
    require(reconstruction, PublicKey, "the certificate's point")
    require(authority, PublicKey, "the authority's key")
    point = _core.ecqv_public(reconstruction._state, authority._state, digest)
    return PublicKey.from_bytes(point, authority.curve)


def signature_from_numbers(r: SupportsIndex, s: SupportsIndex) -> bytes:
    """The DER of an ECDSA signature."""
    try:
        return _core.der_encode(big_endian(r, _WIDEST) + big_endian(s, _WIDEST))
    except OverflowError:
        raise InvalidArgument("r or s is negative, or too large for every curve") from None


def signature_to_numbers(signature: Buffer) -> tuple[int, int]:
    """The r and s of an ECDSA signature in strict DER."""
    wire = _core.der_decode(signature)
    return int.from_bytes(wire[:_WIDEST], "big"), int.from_bytes(wire[_WIDEST:], "big")
