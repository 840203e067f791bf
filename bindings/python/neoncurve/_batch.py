"""FourQ on many points at once, with no Python object for each."""

from . import _core
from ._errors import CurveMismatch
from ._groups import Scalar
from ._keys import PrivateKey
from ._options import Buffer, Choices

_INPUTS = Choices("input", {"decode": 1, "cleared": 2, "map": 3})


def _require_fourq(curve: str) -> None:
    if curve != "FourQ":
        raise CurveMismatch(f"the batch calls are for FourQ, not {curve}")


def fourq_mul_batch(
    scalar: Scalar | Buffer,
    points: Buffer,
    *,
    size: int = 32,
    input: str = "decode",
    strict: bool = True,
) -> bytes:
    """Multiplies every point in a buffer by one scalar, and returns the products end to end.

    `scalar` is a `Scalar` or its 32 bytes. Each point and product has `size` bytes, 32 or 64.
    `input` says how to read the items: "decode" as `Group.decode_point`, "cleared" as that with
    `clear_cofactor`, or "map" as `Group.map_to_point`. A bad point raises `InvalidPublicKey` with
    its index; with `strict=False` it gives zero bytes instead, which no good point does.
    """
    if isinstance(scalar, Scalar):
        _require_fourq(scalar.group.name)
        scalar = scalar.to_bytes()
    return _core.fourq_batch(scalar, points, size, _INPUTS[input], strict)


def fourq_exchange_batch(
    key: PrivateKey | Buffer, peers: Buffer, *, size: int = 32, strict: bool = True
) -> bytes:
    """Agrees a 32-byte secret with every public key in a buffer, and returns them end to end.

    `key` is a FourQ `PrivateKey` or its 32 bytes. The rest is as for `fourq_mul_batch`.
    """
    if isinstance(key, PrivateKey):
        _require_fourq(key.curve)
        key = key.to_bytes()
    return _core.fourq_batch(key, peers, size, 0, strict)
