"""The cost of ten times the work, and the rate of two threads."""

from .. import units
from ..keys import EXAMPLE, THREADS, Key, Results
from . import markdown as md

_TENFOLD = [
    Key(platform, operation, str(size))
    for operation, size, platforms in (
        ("poly_mul", 4096, "host-full armv7 a53"),
        ("poly_mul", 40960, "host-full"),
        ("poly_mul", 409600, "host-full"),
        ("fourq_mul_batch", 16, "host-full a53"),
        ("fourq_mul_batch", 160, "host-full"),
        ("gcm_seal", 16384, "host-full armv7 a53 a53-plain"),
        ("gcm_seal", 163840, "host-full"),
        ("sha256", 16384, "host-full armv7 a53"),
    )
    for platform in platforms.split()
]
_BATCHES = [Key("host-full", "fourq_mul_batch", "160"), Key("a53", "fourq_mul_batch", "160")]
_THREADED = [
    Key("host-full", operation, subject, THREADS)
    for operation, subject in (
        ("ecdh", "K-283"),
        ("sign", "K-283"),
        ("x25519", "-"),
        ("fourq_dh", "-"),
        ("gcm_seal", "16384"),
    )
]
_INTERSECTIONS = [Key("host-full", "psi", size, EXAMPLE) for size in ("100000", "1000000")]


def _larger(key: Key) -> Key:
    return key._replace(subject=f"{key.subject}0")


def _single(batch: Key) -> Key:
    return Key(batch.platform, "fourq_mul_bytes")


def needed() -> list[Key]:
    pairs = [*_TENFOLD, *map(_larger, _TENFOLD), *_BATCHES, *map(_single, _BATCHES)]
    return [*pairs, *_THREADED, *_INTERSECTIONS]


def _unit(key: Key) -> str:
    return "kcycles" if key.is_modelled else "µs"


def _row(one: Key, other: Key, share: int, results: Results) -> tuple[list[str], float | None]:
    """The cells for `one` and for `other` divided by `share`, and the second over the first."""
    first, second = (units.value(results, key, _unit(key)) for key in (one, other))
    cells = [f"`{one.platform}`", md.code(one), f"{md.basis(one)} {_unit(one)}"]
    cells += [units.show(first), units.show(second and second / share)]
    if not first or not second or not units.halves_agree([results[one], results[other]]):
        return cells, None
    return cells, second / share / first


def tenfold(results: Results) -> str:
    rows = (_row(key, _larger(key), 1, results) for key in _TENFOLD)
    header = ["Platform", "Work", "Unit", "Cost:", "Ten times the size:", "Growth:"]
    return md.table(header, ([*cells, units.show(growth)] for cells, growth in rows))


def batches(results: Results) -> str:
    rows = (_row(_single(key), key, int(key.subject), results) for key in _BATCHES)
    header = ["Platform", "Work", "Unit", "Single calls:", "In a batch of 160:", "Batch's speed:"]
    return md.table(header, ([*cells, units.show(cost and 1 / cost)] for cells, cost in rows))


def threads(results: Results) -> str:
    rows = []
    for key in _THREADED:
        one, two = (results.get(key, {}).get(name) for name in ("one_thread", "two_threads"))
        gain = two / one if one and two else None
        rows.append([md.code(key), *map(units.show, (one, two, gain))])
    return md.table(["Measured calls a second", "One thread:", "Two threads:", "Gain:"], rows)


def intersections(results: Results) -> str:
    columns = {
        "seconds": "Seconds:",
        "busy_seconds": "Processor seconds:",
        "mebibytes": "Peak MiB:",
    }
    rows = (
        [f"{int(key.subject):,}", *(units.show(results.get(key, {}).get(name)) for name in columns)]
        for key in _INTERSECTIONS
    )
    return md.table(["Identifiers a side:", *columns.values()], rows)
