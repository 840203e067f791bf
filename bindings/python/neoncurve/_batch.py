"""Bulk work, with no Python object for each result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import SupportsIndex, overload

from . import _core
from ._errors import CurveMismatch, InvalidArgument, InvalidPublicKey
from ._groups import Scalar
from ._keys import PrivateKey
from ._options import Buffer, Choices, as_integer

_INPUTS = Choices("input", {"decode": 1, "cleared": 2, "map": 3})
_FOURQ_EXCHANGE, _X25519_EXCHANGE = 4, 5


def _require_curve(found: str, wanted: str) -> None:
    if found != wanted:
        raise CurveMismatch(f"this batch call is for {wanted}, not {found}")


def _secret(key: PrivateKey | Buffer, curve: str) -> _core.State | Buffer:
    if not isinstance(key, PrivateKey):
        return key
    _require_curve(key.curve, curve)
    return key._state


def _refusal(message: str, index: int) -> InvalidPublicKey:
    error = InvalidPublicKey(message)
    error.index = index
    return error


def _run(
    job: int,
    secret: _core.State | Buffer,
    points: Buffer | Sequence[Buffer],
    size: int,
    strict: bool,
) -> bytes:
    items = tuple(points) if isinstance(points, list) else points
    output, count, bad, first, cause = _core.run_batch(job, secret, items, size, bool(strict))
    if bad and strict:
        raise _refusal(
            f"{bad} of {count} points refused, the first at index {first}: {cause}", first
        )
    return output


def fourq_mul_batch(
    scalar: Scalar | Buffer,
    points: Buffer | Sequence[Buffer],
    *,
    size: int = 32,
    input: str = "decode",
    strict: bool = True,
) -> bytes:
    """Multiplies many points by one scalar, and returns the products end to end.

    `scalar` is a `Scalar` or its 32 bytes. `points` is a list or tuple of byte strings, or one
    buffer with them end to end. Each point and product has `size` bytes, 32 or 64. `input` says how
    to read the items: "decode" as `Group.decode_point`, "cleared" as that with `clear_cofactor`, or
    "map" as `Group.map_to_point`. A bad point raises `InvalidPublicKey`, whose `index` says which;
    with `strict=False` it gives zero bytes instead, which no good point does.
    """
    if not isinstance(scalar, Scalar):
        return _run(_INPUTS[input], scalar, points, size, strict)
    _require_curve(scalar.group.name, "FourQ")
    return _run(_INPUTS[input], scalar._state, points, size, strict)


def fourq_exchange_batch(
    key: PrivateKey | Buffer,
    peers: Buffer | Sequence[Buffer],
    *,
    size: int = 32,
    strict: bool = True,
) -> bytes:
    """Agrees a 32-byte secret with each of many public keys, and returns them end to end.

    `key` is a FourQ `PrivateKey` or its 32 bytes. The rest is as for `fourq_mul_batch`.
    """
    return _run(_FOURQ_EXCHANGE, _secret(key, "FourQ"), peers, size, strict)


def x25519_exchange_batch(
    key: PrivateKey | Buffer, peers: Buffer | Sequence[Buffer], *, strict: bool = True
) -> bytes:
    """As `fourq_exchange_batch`, for X25519. A peer of small order is bad."""
    return _run(_X25519_EXCHANGE, _secret(key, "X25519"), peers, 32, strict)


@overload
def poly_mul(a: Buffer, b: Buffer) -> bytes: ...
@overload
def poly_mul(a: SupportsIndex, b: SupportsIndex) -> int: ...
def poly_mul(a: object, b: object) -> bytes | int:
    """The carry-less product of two polynomials over GF(2), whose bit i is the term z^i.

    Two integers give an integer. Two little-endian buffers give `len(a) + len(b)` bytes, in a time
    that depends only on the lengths.
    """
    x, y = as_integer(a), as_integer(b)
    if x is None or y is None:
        return _core.poly_mul(a, b)
    if x < 0 or y < 0:
        raise InvalidArgument("a polynomial's bits cannot be a negative number")
    operands = (n.to_bytes((n.bit_length() + 7) // 8, "little") for n in (x, y))
    return int.from_bytes(_core.poly_mul(*operands), "little")
