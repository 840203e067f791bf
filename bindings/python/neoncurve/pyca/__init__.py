"""The binary curves that `cryptography` dropped in version 47, behind its own interface.

>>> from neoncurve.pyca import ec, serialization
>>> key = ec.generate_private_key(ec.SECT283K1())

The two modules stand in for `cryptography`'s, and pass all else on to it. Importing them changes
nothing there: only `install` does.
"""

from importlib.util import find_spec

if not find_spec("cryptography"):
    raise ModuleNotFoundError(
        "neoncurve.pyca needs the package cryptography: pip install 'neoncurve[pyca]'",
        name="cryptography",
    )

from . import ec, serialization
from ._install import install

__all__ = ["ec", "install", "serialization"]
