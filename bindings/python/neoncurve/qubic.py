"""Qubic's addresses and seeds. Its keys are those of the curve "SchnorrQ-K12".

Load a seed, or the 32 bytes of a subseed. What QubiPy calls the "private key" is neither: it cannot
be told from a subseed, and loads as another identity.
"""

from __future__ import annotations

from . import _core
from ._errors import InvalidFormat
from ._options import Buffer, require

__all__ = ["from_identity", "generate_seed", "to_identity"]

_IDENTITY_LENGTH = 60


def generate_seed() -> str:
    """Draws a seed of 55 small letters, which `load_private_key` takes."""
    return _core.qubic_seed()


def to_identity(data: Buffer, lower: bool = False) -> str:
    """The 60 letters for any 32 bytes: capitals for an address, and `lower` for a digest."""
    return _core.qubic_spell(data, bool(lower))


def from_identity(text: str) -> bytes:
    """The 32 bytes that 60 letters of either case stand for, or `InvalidFormat`."""
    require(text, str, "an identity")
    text = text.strip()
    if len(text) != _IDENTITY_LENGTH:
        raise InvalidFormat(f"an identity has {_IDENTITY_LENGTH} letters, not {len(text)}")
    if not (text.isascii() and text.isalpha() and (text.isupper() or text.islower())):
        raise InvalidFormat("an identity has only the letters A to Z, all in one case")
    return _core.qubic_read(text.upper().encode())
