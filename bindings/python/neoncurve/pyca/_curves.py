"""The curve classes of `cryptography` 46, and its key sizes for them."""

from __future__ import annotations

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ObjectIdentifier

from .._groups import Group

BY_NAME: dict[str, type[BinaryCurve]] = {}


class BinaryCurve(ec.EllipticCurve):
    name = ""
    key_size = 0
    group_order = 0
    _oid: ObjectIdentifier

    def __init_subclass__(cls, *, key_size: int = 0, arc: int = 0) -> None:
        """`arc` ends the curve's identifier in SEC 2. A user's subclass gives neither."""
        if arc:
            cls.name, cls.key_size = cls.__name__.lower(), key_size
            cls.group_order = Group(cls.name).order
            cls._oid = ObjectIdentifier(f"1.3.132.0.{arc}")
            BY_NAME[cls.name] = cls


class SECT163K1(BinaryCurve, key_size=163, arc=1): ...


class SECT163R2(BinaryCurve, key_size=163, arc=15): ...


class SECT233K1(BinaryCurve, key_size=233, arc=26): ...


class SECT233R1(BinaryCurve, key_size=233, arc=27): ...


class SECT283K1(BinaryCurve, key_size=283, arc=16): ...


class SECT283R1(BinaryCurve, key_size=283, arc=17): ...


class SECT409K1(BinaryCurve, key_size=409, arc=36): ...


class SECT409R1(BinaryCurve, key_size=409, arc=37): ...


class SECT571K1(BinaryCurve, key_size=571, arc=38): ...


class SECT571R1(BinaryCurve, key_size=570, arc=39): ...


SHARED = {name: curve() for name, curve in BY_NAME.items()}
"""Curves compare by identity. Keys that are drawn or loaded have these, and so equal curves."""


def is_binary(curve: object) -> bool:
    """Programs define curve classes of their own, so only the name counts."""
    return isinstance(curve, ec.EllipticCurve) and curve.name in BY_NAME
