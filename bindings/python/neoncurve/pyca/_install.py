"""Gives the binary curves to `cryptography` itself."""

from __future__ import annotations

from typing import Any

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.backends import default_backend
from cryptography.hazmat.primitives import serialization as their_serialization
from cryptography.hazmat.primitives.asymmetric import ec as their_ec

from .._keys import load_public_key
from . import ec, serialization
from ._curves import BY_NAME, SHARED, is_binary
from ._keys import ECPublicKey, adopted

_Certificate: Any = x509.Certificate
_Request: Any = x509.CertificateSigningRequest
_Backend: Any = type(default_backend())

_certificate_key = _Certificate.public_key
_request_key = _Request.public_key
_verify_issuer = _Certificate.verify_directly_issued_by
_request_is_valid = _Request.is_signature_valid
_curve_supported = _Backend.elliptic_curve_supported


def _public_key(signed: Any) -> Any:
    theirs = _certificate_key if isinstance(signed, _Certificate) else _request_key
    return adopted(
        lambda: theirs(signed),
        lambda: load_public_key(signed.public_bytes(their_serialization.Encoding.DER)),
    )


def _verify(key: ECPublicKey, signed: Any, body: bytes) -> None:
    algorithm = signed.signature_algorithm_parameters
    if not isinstance(algorithm, their_ec.ECDSA):
        raise ValueError("the signature's algorithm is not one for the issuer's key")
    key.verify(signed.signature, body, algorithm)


def _verify_directly_issued_by(self: Any, issuer: Any) -> None:
    try:
        _verify_issuer(self, issuer)
    except UnsupportedAlgorithm:
        # It comes to the key once the names and the two algorithm fields have matched.
        key = _public_key(issuer)
        if not isinstance(key, ECPublicKey) or self.issuer != issuer.subject:
            raise
        _verify(key, self, self.tbs_certificate_bytes)


def _is_signature_valid(self: Any) -> bool:
    key = _public_key(self)
    if not isinstance(key, ECPublicKey):
        return bool(_request_is_valid.__get__(self))
    try:
        _verify(key, self, self.tbs_certrequest_bytes)
    except (InvalidSignature, UnsupportedAlgorithm, ValueError):
        return False
    return True


def _elliptic_curve_supported(self: Any, curve: Any) -> bool:
    return is_binary(curve) or bool(_curve_supported(self, curve))


def install() -> None:
    """Patches `cryptography`, for the whole process, so that it has the binary curves again.

    That covers its `ec` and `serialization` modules, certificates, requests and
    `default_backend()`. Call it before anything imports a name out of those two modules. A second
    call changes nothing.
    """
    for curve in BY_NAME.values():
        setattr(their_ec, curve.__name__, curve)
        setattr(their_ec.EllipticCurveOID, curve.__name__, curve._oid)
    their_ec._CURVE_TYPES.update(SHARED)
    for name in (
        "EllipticCurvePrivateNumbers",
        "EllipticCurvePublicNumbers",
        "derive_private_key",
        "generate_private_key",
        "get_curve_for_oid",
    ):
        setattr(their_ec, name, getattr(ec, name))
    their_ec.EllipticCurvePublicKey.from_encoded_point = classmethod(ec._decode_point)  # type: ignore[method-assign, assignment]
    for form in ("pem", "der"):
        for name in (f"load_{form}_private_key", f"load_{form}_public_key"):
            setattr(their_serialization, name, getattr(serialization, name))
    _Certificate.public_key = _Request.public_key = _public_key
    _Certificate.verify_directly_issued_by = _verify_directly_issued_by
    _Request.is_signature_valid = property(_is_signature_valid)
    _Backend.elliptic_curve_supported = _elliptic_curve_supported
