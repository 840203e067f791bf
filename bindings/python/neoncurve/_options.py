"""What the classes share: argument types, and option names with their values in the C headers."""

from __future__ import annotations

import collections.abc
import hashlib
import operator
import typing
from typing import TYPE_CHECKING, NoReturn, Optional, SupportsIndex, Union

from ._errors import InvalidArgument

if TYPE_CHECKING:
    from typing_extensions import Buffer as Buffer
    from typing_extensions import Self as Self
else:  # The names date from Python 3.12 and 3.11.
    Buffer = getattr(collections.abc, "Buffer", Union[bytes, bytearray, memoryview])
    Self = getattr(typing, "Self", typing.Any)


class Choices(dict[Optional[str], int]):
    """An option's values by name, in any case and with or without hyphens."""

    def __init__(self, what: str, values: dict[str | None, int]) -> None:
        super().__init__(values)
        self.what = what

    def __missing__(self, name: object) -> int:
        if not isinstance(name, str):
            raise TypeError(f"the {self.what} is named by a str, not {type(name).__name__}")
        plain = name.lower().replace("-", "")
        for known, value in self.items():
            if known and known.replace("-", "") == plain:
                return value
        # Other text may be a passphrase in the wrong place.
        shown = f" {name!r}" if plain in hashlib.algorithms_guaranteed else ""
        names = ", ".join(repr(known) for known in self if known)
        raise InvalidArgument(f"unknown {self.what}{shown}; choose from {names}")


HASHES = Choices("hash", {"sha1": 1, "sha224": 2, "sha256": 3, "sha384": 4, "sha512": 5})
SIGNING_HASHES = Choices("hash", {None: 0, **HASHES, "none": 0})
X963_HASHES = Choices("hash", {**HASHES, "aes-mmo": 7})
SCHEMES = Choices("scheme", {None: 0, "ecdsa": 1, "schnorr": 2})
FORMATS = Choices(
    "format", {None: 0, "pem": 1, "der": 2, "hex": 3, "base64": 4, "raw": 5, "jwk": 6, "qubic": 7}
)


def as_integer(value: object) -> int | None:
    """The value of an integer of any type. NumPy's are buffers too, so ask this first."""
    if not hasattr(value, "__index__"):
        return None
    try:
        return operator.index(value)
    except TypeError:  # Every NumPy array has the method.
        return None


def big_endian(value: SupportsIndex, size: int) -> bytes:
    return operator.index(value).to_bytes(size, "big")


def require(value: object, kind: type, role: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{role} must be a {kind.__name__}, not {type(value).__name__}")


class Immutable:
    """Copying gives the object itself. Only what is public overrides the refusal to pickle."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} is secret and does not pickle; send its bytes")
