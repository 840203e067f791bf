"""Tables, and the wording that every comparison shares."""

import textwrap
from collections.abc import Iterable, Sequence

from .. import units
from ..keys import Key
from ..platforms import PLATFORMS
from ..rivals import Rival

_CIPHERS = {
    "gcm_seal": "AES-128-GCM",
    "gcm_open": "AES-128-GCM opening",
    "gcm256_seal": "AES-256-GCM",
    "chacha_seal": "ChaCha20-Poly1305",
    "ghash": "GHASH",
    "sha256": "SHA-256",
}
_WORK = {
    "x25519": "X25519",
    "x25519_public": "X25519 public key",
    "fourq_mul": "FourQ multiplication",
    "fourq_mul_base": "FourQ public key",
    "fourq_dh": "FourQ key agreement",
    "ecdh": "ECDH",
    "sign": "ECDSA signing",
    "verify": "ECDSA verification",
    "poly_mul": "Carry-less product",
    **_CIPHERS,
}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A heading that ends in a colon sets its column to the right."""
    rule = ["--:" if name.endswith(":") else "---" for name in header]
    lines = [[name.removesuffix(":") for name in header], rule, *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip() for part in parts if part.strip())


def prose(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False, break_long_words=False)


def series(words: Iterable[str]) -> str:
    *first, last = dict.fromkeys(words)
    return f"{', '.join(first)} and {last}" if first else last


def code(key: Key) -> str:
    """The work as the benchmark's command names it."""
    return f"`{key.operation}`" + ("" if key.subject == "-" else f" {key.subject}")


def place(key: Key) -> str:
    return f"{code(key)} on `{key.platform}`"


def subject(key: Key) -> str:
    if key.operation in _CIPHERS:
        size = int(key.subject)
        return f"{size:,} bytes" if size % 1024 else f"{size // 1024} KiB"
    return f"{int(key.subject):,} bits" if key.operation == "poly_mul" else key.subject


def work(key: Key) -> str:
    """The work in a user's words."""
    return _WORK[key.operation] + ("" if key.subject == "-" else f", {subject(key)}")


def processor(key: Key) -> str:
    return PLATFORMS[key.platform].title


def basis(key: Key) -> str:
    return "modelled" if key.is_modelled else "measured"


def unit(key: Key) -> str:
    if key.operation in _CIPHERS:
        return "cycles/byte" if key.is_modelled else "ns/byte"
    return "kcycles" if key.is_modelled else "µs"


def figure(key: Key, cost: float | None) -> str:
    """A cost in the key's usual unit."""
    return units.show(cost and units.scaled(cost, key, unit(key)))


def name(rival: Rival) -> str:
    return rival.title + "†" * bool(rival.quote)


def times(ratio: float) -> str:
    return f"{ratio:.{sum(ratio < bound for bound in (9.95, 2.995))}f}\N{MULTIPLICATION SIGN}"


def speed(rival: Rival | None) -> str:
    """Our speed as a multiple of a rival's: a loss is bold, and no result is marked."""
    if not rival:
        return "-"
    if not rival.steady:
        return "unsteady"
    text = "≈" * rival.is_level + times(rival.ratio)
    return f"**{text}**" if rival.is_ahead else text
