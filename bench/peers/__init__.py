"""Other libraries, installed from their registries under build/peers for comparison only."""

from functools import cache

from .. import Unavailable
from ..programs import Program
from . import debian

TITLES = {
    "openssl": "OpenSSL",
}


@cache
def program(name: str, preset: str, jobs: int) -> Program:
    if name in debian.LIBRARIES:
        return debian.program(name, preset)
    raise Unavailable(f"there is no peer '{name}'; choose from {', '.join(TITLES)}")
