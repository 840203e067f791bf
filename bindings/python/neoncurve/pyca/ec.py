"""`cryptography.hazmat.primitives.asymmetric.ec`, with the binary curves."""

from __future__ import annotations

import abc
from typing import TYPE_CHECKING, Any, cast

from cryptography.hazmat.primitives.asymmetric import ec as _theirs
from cryptography.x509.oid import ObjectIdentifier

from .. import _keys
from .._groups import Group
from .._options import require
from ._curves import (
    BY_NAME,
    SECT163K1,
    SECT163R2,
    SECT233K1,
    SECT233R1,
    SECT283K1,
    SECT283R1,
    SECT409K1,
    SECT409R1,
    SECT571K1,
    SECT571R1,
    is_binary,
)
from ._keys import (
    ECPrivateKey,
    ECPublicKey,
    EllipticCurvePrivateNumbers,
    EllipticCurvePublicNumbers,
    plain_errors,
)

# What install() replaces is taken now.
_generate = _theirs.generate_private_key
_derive = _theirs.derive_private_key
_curve_for_oid = _theirs.get_curve_for_oid
_from_encoded_point = _theirs.EllipticCurvePublicKey.from_encoded_point

_BY_OID = {curve._oid: curve for curve in BY_NAME.values()}
EllipticCurveOID: Any = type(
    "EllipticCurveOID",
    (_theirs.EllipticCurveOID,),
    {curve.__name__: oid for oid, curve in _BY_OID.items()},
)


def get_curve_for_oid(oid: ObjectIdentifier) -> type[_theirs.EllipticCurve]:
    """The class of a curve, or `LookupError`."""
    return _BY_OID.get(oid) or _curve_for_oid(oid)


def generate_private_key(
    curve: _theirs.EllipticCurve, backend: object = None
) -> _theirs.EllipticCurvePrivateKey:
    """Draws a key."""
    if not is_binary(curve):
        return _generate(curve)
    return cast(EllipticCurvePrivateKey, ECPrivateKey(_keys.generate_private_key(curve.name)))


@plain_errors()
def derive_private_key(
    private_value: int, curve: _theirs.EllipticCurve, backend: object = None
) -> _theirs.EllipticCurvePrivateKey:
    """The key of a positive number. On a binary curve it is first reduced modulo the order."""
    if not is_binary(curve):
        return _derive(private_value, curve)
    require(private_value, int, "private_value")
    if private_value <= 0:
        raise ValueError("private_value must be positive")
    scalar = Group(curve.name).scalar(private_value).to_bytes()
    key = _keys.PrivateKey.from_bytes(scalar, curve.name)
    return cast(EllipticCurvePrivateKey, ECPrivateKey(key, curve))


@plain_errors()
def _decode_point(cls: type, /, curve: _theirs.EllipticCurve, data: bytes) -> Any:
    if not is_binary(curve):
        return _from_encoded_point(curve, data)
    require(data, bytes, "data")
    # The library would also take x and y with no prefix.
    size = (curve.key_size + 7) // 8
    if (data[:1], len(data) - 1) not in ((b"\2", size), (b"\3", size), (b"\4", 2 * size)):
        raise ValueError(f"this is not the SEC 1 encoding of a point on {curve.name}")
    return ECPublicKey(_keys.PublicKey.from_bytes(data, curve.name), curve)


class _Facade(abc.ABCMeta):
    """For a class that is `cryptography`'s EllipticCurvePublicKey in all but one method.

    A subclass of that could not share its instances: the two would ask each other without end.
    """

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(mcs, name, bases, namespace)
        real = (_theirs.EllipticCurvePublicKey if type(base) is mcs else base for base in bases)
        return abc.ABCMeta(name, tuple(real), namespace)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, _theirs.EllipticCurvePublicKey)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return subclass is cls or issubclass(subclass, _theirs.EllipticCurvePublicKey)

    def register(cls, subclass: Any) -> Any:
        return _theirs.EllipticCurvePublicKey.register(subclass)


if TYPE_CHECKING:
    EllipticCurvePublicKey = _theirs.EllipticCurvePublicKey
else:

    class EllipticCurvePublicKey(metaclass=_Facade):
        """The abstract class of public keys on every curve."""

        from_encoded_point = classmethod(_decode_point)


EllipticCurvePublicKeyWithSerialization = EllipticCurvePublicKey
EllipticCurvePrivateKey = _theirs.EllipticCurvePrivateKey
EllipticCurvePrivateKeyWithSerialization = EllipticCurvePrivateKey
EllipticCurve = _theirs.EllipticCurve
ECDH = _theirs.ECDH
ECDSA = _theirs.ECDSA

__all__ = [
    "ECDH",
    "ECDSA",
    "SECT163K1",
    "SECT163R2",
    "SECT233K1",
    "SECT233R1",
    "SECT283K1",
    "SECT283R1",
    "SECT409K1",
    "SECT409R1",
    "SECT571K1",
    "SECT571R1",
    "EllipticCurve",
    "EllipticCurveOID",
    "EllipticCurvePrivateKey",
    "EllipticCurvePrivateKeyWithSerialization",
    "EllipticCurvePrivateNumbers",
    "EllipticCurvePublicKey",
    "EllipticCurvePublicKeyWithSerialization",
    "EllipticCurvePublicNumbers",
    "derive_private_key",
    "generate_private_key",
    "get_curve_for_oid",
]
__all__ += [name for name in dir(_theirs) if name[0].isupper() and name not in __all__]


def __getattr__(name: str) -> Any:
    """The prime curves, and whatever else `cryptography` has."""
    return getattr(_theirs, name)
