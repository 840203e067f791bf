"""Other libraries, installed from their registries under build/peers for comparison only."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from .. import Error
from ..keys import Key
from ..programs import Program
from . import debian, openssl, registries, release


class Peer(NamedTuple):
    title: str
    program: Callable[[str], Program]  # for a preset
    presets: tuple[str, ...] = ("host", "aarch64", "armv7")


_HOST, _64_BIT = ("host",), ("host", "aarch64")
PEERS = {
    "openssl": Peer("OpenSSL", openssl.newest),
    "openssl-system": Peer("The system's OpenSSL", openssl.system, _HOST),
    "awslc": Peer("AWS-LC", registries.awslc),
    "s2n": Peer("s2n-bignum", registries.s2n, _64_BIT),
    "s2n-alt": Peer("s2n-bignum alt", partial(registries.s2n, variant="_alt"), _64_BIT),
    "ipsec": Peer("intel-ipsec-mb", debian.ipsec, _HOST),
    "ring": Peer("ring", registries.ring, _HOST),
    "sodium": Peer("libsodium", debian.sodium),
    "bearssl": Peer("BearSSL", debian.bearssl),
    "gf2x": Peer("gf2x", debian.gf2x),
    "crrl": Peer("crrl GLS254", registries.crrl, _64_BIT),
    "circl": Peer("CIRCL", registries.circl, _HOST),
}


@cache
def _program(name: str, preset: str, jobs: int) -> Program:
    if name == "provider":
        return openssl.with_provider(preset, jobs)
    if name not in PEERS:
        raise Error(f"no peer '{name}'; choose from release, provider, {', '.join(PEERS)}")
    if preset not in PEERS[name].presets:
        raise Error(f"{name} has no build for {preset}")
    return PEERS[name].program(preset)


def program(key: Key, jobs: int) -> Program:
    if key.implementation == "release":
        return release.program(key.preset, key.operation, jobs)
    if key.implementation == "provider" and not key.is_modelled and key.platform != "host-full":
        raise Error("the provider's features cannot be masked; measure it on host-full")
    return _program(key.implementation, key.preset, jobs)
