"""Other libraries, installed from their registries under build/peers for comparison only."""

from contextlib import suppress

from .. import Error, Unavailable
from ..programs import Program
from . import debian, registries, release

TITLES = {
    "openssl": "OpenSSL",
    "provider": "OpenSSL with our provider",
    "sodium": "libsodium",
    "bearssl": "BearSSL",
    "gf2x": "gf2x",
    "s2n": "s2n-bignum",
    "crrl": "crrl GLS254",
    "circl": "CIRCL",
}
_FROM_REGISTRIES = {"s2n": registries.s2n, "crrl": registries.crrl, "circl": registries.circl}


def program(name: str, preset: str, operation: str, jobs: int) -> Program:
    if name == "release":
        return release.program(preset, operation, jobs)
    if name == "openssl-system":
        return debian.program("openssl", preset)
    if name in debian.LIBRARIES:
        return debian.program(name, preset)
    if name in _FROM_REGISTRIES:
        return _FROM_REGISTRIES[name](preset)
    if name == "provider":
        return debian.with_provider(preset, jobs)
    raise Unavailable(f"there is no peer '{name}'; choose from {', '.join(TITLES)}")


def versions() -> list[str]:
    found = [registries.version(name) for name in _FROM_REGISTRIES]
    for name in debian.LIBRARIES:
        with suppress(Error):
            found.append(f"{TITLES[name]} {debian.version(name)}")
    return found
