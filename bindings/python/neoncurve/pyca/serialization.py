"""`cryptography.hazmat.primitives.serialization`, whose loaders here read binary-curve keys too."""

from __future__ import annotations

import re
from importlib import import_module
from typing import Any

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as _theirs
from cryptography.hazmat.primitives.serialization import base as _loaders  # install() spares these.

from .._errors import InvalidPassphrase, Unsupported
from .._keys import PrivateKey, load_private_key, load_public_key
from .._options import Buffer
from ._keys import adopted

__all__ = list(_theirs.__all__)


def _first_block(data: Buffer, kind: bytes) -> Buffer:
    """`cryptography` takes the first of several keys, where the library asks which is meant."""
    pattern = rb"-----BEGIN [A-Z ]*%b KEY-----.*?-----END [A-Z ]*-----" % kind
    block = re.search(pattern, bytes(data), re.DOTALL)
    return block[0] if block else data


def _load_private(data: Buffer, password: bytes | None) -> PrivateKey:
    try:
        key = load_private_key(data)
    except InvalidPassphrase:
        return load_private_key(data, passphrase=password)
    except Unsupported as error:
        if password is None:
            raise
        # `cryptography` decrypted the key and blamed its curve, but our obstacle is the cipher.
        raise UnsupportedAlgorithm(*error.args) from None
    if password is not None:
        raise TypeError("a password was given, but the key is not encrypted")
    return key


def load_pem_private_key(
    data: Any, password: bytes | None, backend: object = None, **options: Any
) -> Any:
    """Reads PKCS#8 or the traditional form, encrypted or not."""
    return adopted(
        lambda: _loaders.load_pem_private_key(data, password, **options),
        lambda: _load_private(_first_block(data, b"PRIVATE"), password),
    )


def load_der_private_key(
    data: Any, password: bytes | None, backend: object = None, **options: Any
) -> Any:
    """The same from DER."""
    return adopted(
        lambda: _loaders.load_der_private_key(data, password, **options),
        lambda: _load_private(data, password),
    )


def load_pem_public_key(data: Any, backend: object = None) -> Any:
    """Reads a SubjectPublicKeyInfo."""
    return adopted(
        lambda: _loaders.load_pem_public_key(data),
        lambda: load_public_key(_first_block(data, b"PUBLIC")),
    )


def load_der_public_key(data: Any, backend: object = None) -> Any:
    """The same from DER."""
    return adopted(lambda: _loaders.load_der_public_key(data), lambda: load_public_key(data))


def __getattr__(name: str) -> Any:
    """The encodings, formats and whatever else `cryptography` has."""
    if name.startswith("__"):  # With its __path__, this module would pass for the package.
        raise AttributeError(name)
    if name in ("pkcs7", "pkcs12"):
        return import_module(f"{_theirs.__name__}.{name}")
    return getattr(_theirs, name)
