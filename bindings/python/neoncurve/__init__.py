"""Constant-time binary curves, X25519, FourQ and AES-GCM.

>>> import neoncurve
>>> key = neoncurve.generate_private_key("sect283k1")
>>> key.public_key().verify(key.sign(b"message"), b"message")

Wherever a call takes bytes it takes any buffer of plain data, and wherever it takes an integer,
NumPy's too. Objects never change, so threads may share them.
"""

from . import _core, qubic
from ._batch import fourq_exchange_batch, fourq_mul_batch, poly_mul, x25519_exchange_batch
from ._errors import (
    AmbiguousInput,
    CurveMismatch,
    Error,
    InvalidArgument,
    InvalidFormat,
    InvalidPassphrase,
    InvalidPrivateKey,
    InvalidPublicKey,
    InvalidSignature,
    InvalidTag,
    KeyMismatch,
    LimitExceeded,
    RandomFailure,
    Unsupported,
)
from ._fields import BinaryField, FieldElement
from ._groups import Group, Point, Scalar
from ._keys import (
    CURVES,
    PrivateKey,
    PublicKey,
    ecqv_public_key,
    generate_private_key,
    load_private_key,
    load_public_key,
    signature_from_numbers,
    signature_to_numbers,
)
from ._symmetric import (
    AESGCM,
    aes_mmo,
    hkdf,
    hkdf_expand,
    hkdf_extract,
    hmac_aes_mmo,
    kt128,
    x963_kdf,
)

__all__ = [
    "AESGCM",
    "CURVES",
    "AmbiguousInput",
    "BinaryField",
    "CurveMismatch",
    "Error",
    "FieldElement",
    "Group",
    "InvalidArgument",
    "InvalidFormat",
    "InvalidPassphrase",
    "InvalidPrivateKey",
    "InvalidPublicKey",
    "InvalidSignature",
    "InvalidTag",
    "KeyMismatch",
    "LimitExceeded",
    "Point",
    "PrivateKey",
    "PublicKey",
    "RandomFailure",
    "Scalar",
    "Unsupported",
    "aes_mmo",
    "backends",
    "ecqv_public_key",
    "fourq_exchange_batch",
    "fourq_mul_batch",
    "generate_private_key",
    "hkdf",
    "hkdf_expand",
    "hkdf_extract",
    "hmac_aes_mmo",
    "kt128",
    "load_private_key",
    "load_public_key",
    "poly_mul",
    "qubic",
    "signature_from_numbers",
    "signature_to_numbers",
    "x963_kdf",
    "x25519_exchange_batch",
]

__version__: str = _core.version()


def backends() -> dict[str, str]:
    """Names the code that each part of the library runs on this processor, for display."""
    return _core.backends()


def _hide_private_modules() -> None:
    """Makes tracebacks and pickles use the public names, which are the ones that never change."""
    for name in __all__:
        if callable(item := globals()[name]):
            item.__module__ = __name__


_hide_private_modules()
