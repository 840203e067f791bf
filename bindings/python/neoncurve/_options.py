"""What the classes share: argument types, and option names with their values in the C headers."""

from typing import TYPE_CHECKING, NoReturn, Self

from ._errors import InvalidArgument

if TYPE_CHECKING:
    from typing_extensions import Buffer as Buffer
else:
    try:
        from collections.abc import Buffer as Buffer
    except ImportError:  # Python 3.11 has no name for the protocol.
        Buffer = bytes | bytearray | memoryview


class Choices(dict[str | None, int]):
    """An option's values by name, in any case and with or without hyphens."""

    def __init__(self, what: str, values: dict[str | None, int]) -> None:
        super().__init__(values)
        self.what = what

    def __missing__(self, name: str | None) -> int:
        plain = name.lower().replace("-", "") if isinstance(name, str) else ""
        if plain in self:
            return self[plain]
        names = ", ".join(repr(known) for known in self if known)
        raise InvalidArgument(f"unknown {self.what} {name!r}; choose from {names}")


HASHES = Choices("hash", {"sha1": 1, "sha224": 2, "sha256": 3, "sha384": 4, "sha512": 5})
SIGNING_HASHES = Choices("hash", {None: 0, **HASHES})
SCHEMES = Choices("scheme", {None: 0, "ecdsa": 1, "schnorr": 2})
FORMATS = Choices(
    "format", {None: 0, "pem": 1, "der": 2, "hex": 3, "base64": 4, "raw": 5, "jwk": 6, "qubic": 7}
)


class Immutable:
    """Copying gives the object itself. Only what is public overrides the refusal to pickle."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} is secret and does not pickle; send its bytes")
