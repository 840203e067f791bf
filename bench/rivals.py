"""Who else does each piece of work, and how we stand against them."""

import csv
from functools import cache
from itertools import product
from typing import NamedTuple

from . import BENCH, units
from .keys import OURS, Key, Results
from .peers import PEERS
from .platforms import PLATFORMS

HOST = "host-full"
LEVEL = 0.03  # Two measured times this close do not tell which is faster.
OTHER_CURVE = "crrl"  # Never the best peer, as it does other work, but a loss to it is shown.

_BOARDS = "a53-plain a72-plain a76 a53 armv7"
_CURVES = " ".join(f"{kind}-{m}" for m in (163, 233, 283, 409, 571) for kind in "KB")
_X25519 = "s2n s2n-alt openssl sodium bearssl"
_GCM = "awslc openssl ipsec ring bearssl"


def _rows(platforms: str, operations: str, subjects: str, peers: str) -> dict[Key, list[str]]:
    """Each key, with those of the peers that can be built for it."""
    keys = (Key(*k) for k in product(platforms.split(), operations.split(), subjects.split()))
    return {key: [p for p in peers.split() if key.preset in PEERS[p].presets] for key in keys}


# By family: our keys, and the peers that are run beside each.
COMPARISONS = {
    "X25519": _rows(f"{_BOARDS} v1 armv7-plain {HOST}", "x25519 x25519_public", "-", _X25519)
    | _rows("big-little", "x25519", "-", "s2n"),
    "FourQ": _rows(f"{_BOARDS} v1 {HOST}", "fourq_mul fourq_mul_base fourq_dh", "-", "circl"),
    "Binary curves": _rows(f"{_BOARDS} a53-32", "ecdh", "K-283", "openssl")
    | _rows("armv7 a53", "ecdh", "K-163 B-233 B-283", "openssl")
    | _rows("armv7 a53", "sign verify", "K-283", "openssl")
    | _rows(HOST, "ecdh sign verify", _CURVES, "openssl")
    | _rows(f"a53 a76 {HOST}", "ecdh", "K-283", "openssl crrl")
    | _rows(HOST, "ecdh", "B-251", "crrl"),
    "AES-GCM": _rows(f"{_BOARDS} v1 a53-32 {HOST}", "gcm_seal", "64 1400 16384", _GCM)
    | _rows("armv7-plain host-sse", "gcm_seal", "1400 16384", "openssl")
    | _rows(f"{_BOARDS} {HOST}", "gcm_open gcm256_seal", "1400 16384", "awslc openssl")
    | _rows(f"{_BOARDS} {HOST}", "ghash", "16384", "openssl bearssl"),
    "SHA-256": _rows(f"{_BOARDS} a53-32 {HOST}", "sha256", "16384", "openssl"),
    "Carry-less products": _rows(f"a53 armv7 {HOST}", "poly_mul", "512 17669 57637", "gf2x")
    | _rows(HOST, "poly_mul", "1048576 4194304", "gf2x"),
}
_RUN = {key: peers for rows in COMPARISONS.values() for key, peers in rows.items()}


class Quote(NamedTuple):
    """A figure of code that no registry has, so that it is not rerun."""

    peer: str
    figure: float
    unit: str
    source: str


class Rival(NamedTuple):
    title: str
    cost: float  # cycles or ns
    ratio: float  # our speed as a multiple of its speed
    error: float  # a margin up to this is no result
    quote: Quote | None = None
    steady: bool = True  # both halves of the run gave this ratio
    same_work: bool = True

    @property
    def is_level(self) -> bool:
        return max(self.ratio, 1 / self.ratio) <= 1 + self.error

    @property
    def is_ahead(self) -> bool:
        """In the model any margin counts against us; in a measurement, any above the noise."""
        return self.steady and round(self.ratio, 2) < (1 if self.error > LEVEL else 1 - LEVEL)


@cache
def quotes() -> dict[Key, list[Quote]]:
    with (BENCH / "quoted.csv").open(newline="", encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    found: dict[Key, list[Quote]] = {}
    for platforms, operation, subject, peer, figure, *rest in rows:
        for platform in platforms.split():
            key = Key(platform, operation, subject)
            found.setdefault(key, []).append(Quote(peer, float(figure), *rest))
    return found


def needed() -> list[Key]:
    keys = [key.by(name) for key, peers in _RUN.items() for name in (OURS, *peers)]
    return keys + [k for key, qs in quotes().items() for q in qs for k in units.needs(key, q.unit)]


def error(key: Key) -> float:
    return PLATFORMS[key.platform].error if key.is_modelled else LEVEL


def between(key: Key, other: Key, results: Results) -> Rival | None:
    """`other`, which is a peer's, as a rival of `key`."""
    if key not in results or other not in results:
        return None
    name, cost = other.implementation, units.cost(results[other])
    ratio, steady = (
        cost / units.cost(results[key]),
        units.halves_agree([results[key], results[other]]),
    )
    return Rival(PEERS[name].title, cost, ratio, error(key), None, steady, name != OTHER_CURVE)


def _quoted(key: Key, quote: Quote, results: Results) -> Rival | None:
    if not (value := units.value(results, key, quote.unit)):
        return None
    ratio = value / quote.figure if quote.unit in units.BASELINES else quote.figure / value
    steady = units.halves_agree(results[needed] for needed in units.needs(key, quote.unit))
    return Rival(quote.peer, units.cost(results[key]) * ratio, ratio, error(key), quote, steady)


def of(key: Key, results: Results) -> list[Rival]:
    """Fastest first."""
    found = [between(key, key.by(name), results) for name in _RUN.get(key, [])]
    found += [_quoted(key, quote, results) for quote in quotes().get(key, [])]
    return sorted(filter(None, found), key=lambda rival: rival.ratio)


def best(key: Key, results: Results) -> Rival | None:
    return next((rival for rival in of(key, results) if rival.same_work), None)
