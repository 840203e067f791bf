"""Our operations beside the same work in other libraries, and OpenSSL with our provider."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from .. import units
from ..keys import OURS, Key, Results
from ..peers import TITLES
from . import markdown as md

CURVES = [f"{kind}-{m}" for m in (163, 233, 283, 409, 571) for kind in "KB"]
ARM = ["armv7", "a53", "a53-plain", "a72-plain", "a76"]
_C_PEERS = "openssl sodium bearssl"
BY_LENGTH = ("gcm_seal", "gcm_open", "ghash")


class Comparison(NamedTuple):
    title: str
    rows: dict[Key, list[str]]  # our key, and the peers that do its work

    def peers(self) -> list[str]:
        return [name for name in TITLES if any(name in peers for peers in self.rows.values())]

    def ratios(self, key: Key, results: Results) -> dict[str, float]:
        """Each peer's cost divided by ours."""
        known = (name for name in self.rows[key] if key in results and key.by(name) in results)
        return {
            name: units.cost(results, key.by(name)) / units.cost(results, key) for name in known
        }


def _rows(
    platforms: Iterable[str], operations: str, subjects: Iterable[str], peers: str
) -> dict[Key, list[str]]:
    return {Key(*k): peers.split() for k in product(platforms, operations.split(), subjects)}


COMPARISONS = {
    "binary": Comparison(
        "Binary curves",
        _rows(["host"], "ecdh", CURVES, "openssl")
        | _rows(["host"], "ecdh", ["K-233", "K-283"], "openssl crrl")
        | _rows(["host"], "ecdh", ["B-251"], "crrl")
        | _rows(["host"], "sign verify", CURVES, "openssl")
        | _rows(["armv7", "a53"], "ecdh", [c for c in CURVES if c[2:] < "400"], "openssl")
        | _rows(["armv7", "a53"], "ecdh", ["K-409", "B-409", "K-571", "B-571"], "")
        | _rows(["a53-plain", "a72-plain", "a76"], "ecdh", ["K-283"], "openssl"),
    ),
    "poly": Comparison(
        "Carry-less products",
        _rows(["host", "armv7", "a53"], "poly_mul", ["256", "512", "4096", "40960"], "gf2x")
        | _rows(["host"], "poly_mul", ["409600"], "gf2x"),
    ),
    "x25519": Comparison(
        "X25519",
        _rows(["host", "a53", "a72-plain", "a76"], "x25519 x25519_public", "-", f"s2n {_C_PEERS}")
        | _rows(["armv7"], "x25519 x25519_public", "-", _C_PEERS),
    ),
    "fourq": Comparison(
        "FourQ", _rows(["host"], "fourq_mul fourq_mul_base fourq_dh", "-", "circl")
    ),
    "gcm": Comparison(
        "AES-128-GCM",
        _rows(["host", *ARM], "gcm_seal", ["64", "1400", "16384"], "openssl bearssl")
        | _rows(["host", *ARM], "gcm_open", ["64", "1400", "16384"], "openssl")
        | _rows(["host", *ARM], "ghash", ["16384"], "openssl bearssl"),
    ),
}

PROVIDED = [
    Key(platform, *work)
    for platform in ("a53-plain", "host")
    for work in (("x25519", "-"), *product(("gcm_seal", "gcm_open"), ("1400", "16384")))
]


def needed() -> list[Key]:
    rows = [row for comparison in COMPARISONS.values() for row in comparison.rows.items()]
    rows += [(key, ["openssl", "provider"]) for key in PROVIDED]
    return [key.by(name) for key, peers in rows for name in (OURS, *peers)]


def in_order(comparison: Comparison) -> list[Key]:
    return sorted(comparison.rows, key=lambda key: ["host", *ARM].index(key.platform))


def _figures(key: Key, names: Iterable[str], results: Results) -> list[str]:
    """Where and what, the unit, and the figure of each implementation named."""
    if key.operation in BY_LENGTH:
        unit = "cycles/byte" if key.is_modelled else "ns/byte"
    else:
        unit = "kcycles" if key.is_modelled else "µs"
    values = (units.show(units.value(results, key.by(name), unit)) for name in names)
    return [f"`{key.platform}`", md.work(key), f"{md.basis(key)} {unit}", *values]


def table(name: str, results: Results) -> str:
    comparison = COMPARISONS[name]
    peers = comparison.peers()
    header = ["Platform", "Work", "Unit", "Ours:", *(f"{TITLES[peer]}:" for peer in peers)]
    rows = []
    for key in in_order(comparison):
        best = min(comparison.ratios(key, results).values(), default=None)
        rows.append([*_figures(key, [OURS, *peers], results), md.speed(key, 1, best)])
    return md.table([*header, "Our speed against the best"], rows)


def losses(results: Results) -> str:
    lines = [
        f"{md.place(key)}: {ratio:.2f} times the speed of {TITLES[peer]} ({md.basis(key)})"
        for comparison in COMPARISONS.values()
        for key in in_order(comparison)
        for peer, ratio in comparison.ratios(key, results).items()
        if round(ratio, 2) < 1
    ]
    if not lines:
        return "No [peer](#beside-other-libraries) that was run came out faster."
    return md.paragraphs("Where a [peer](#beside-other-libraries) is faster:", md.bullets(lines))


def provider(results: Results) -> str:
    names = ["openssl", "provider", OURS]
    header = ["Platform", "Work", "Unit", "Without:", "With:", "Direct call:"]
    rows = []
    for key in PROVIDED:
        stock, provided, direct = (
            units.cost(results, key.by(name)) if key.by(name) in results else None for name in names
        )
        overhead = f"{provided / direct - 1:+.1%}" if provided and direct else "-"
        rows.append([*_figures(key, names, results), md.speed(key, provided, stock), overhead])
    return md.table([*header, "Speed with it", "Cost of EVP:"], rows)
