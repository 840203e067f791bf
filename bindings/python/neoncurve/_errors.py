"""The exceptions. Each message is the C library's account of the cause."""

from __future__ import annotations


class Error(Exception):
    """The base of every exception of this package."""


class InvalidSignature(Error):
    """A signature is wrong or malformed."""


class InvalidTag(Error):
    """AES-GCM data is not authentic."""


class InvalidArgument(Error, ValueError):
    """A length or an option is not one that the call takes."""


class InvalidPublicKey(Error, ValueError):
    """A point or public key is unacceptable."""

    index: int | None = None
    """After a batch call, the position of the first bad point."""


class InvalidPrivateKey(Error, ValueError):
    """A private key is out of range or has the wrong length."""


class KeyMismatch(InvalidPrivateKey):
    """A private key disagrees with the public key stored with it."""


class CurveMismatch(Error, ValueError):
    """The arguments belong to different curves or fields."""


class InvalidFormat(Error, ValueError):
    """A file or encoding is damaged, or holds something else."""


class AmbiguousInput(Error, ValueError):
    """The input can be read in several ways: name its curve or format."""


class InvalidPassphrase(Error, ValueError):
    """The passphrase is missing or wrong."""


class LimitExceeded(Error, ValueError):
    """A file's size, depth or iteration count is over the limit."""


class Unsupported(Error, ValueError):
    """The curve, algorithm or container is not implemented, or lacks this operation."""


class RandomFailure(Error, OSError):
    """The system's random generator failed."""


_BY_STATUS: dict[int, type[Error]] = {
    1: InvalidSignature,
    2: InvalidPublicKey,
    3: InvalidPrivateKey,
    8: CurveMismatch,
    9: RandomFailure,
    10: InvalidFormat,
    11: Unsupported,
    12: InvalidPassphrase,
    13: AmbiguousInput,
    14: KeyMismatch,
    15: LimitExceeded,
}


def for_status(status: int) -> type[Error]:
    """The exception that the extension raises for an ncv_status."""
    return _BY_STATUS.get(status, InvalidArgument)
