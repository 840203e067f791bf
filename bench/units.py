"""Turns raw figures into the units that targets and tables use."""

from collections.abc import Callable, Iterable

from .keys import Figures, Key, Results

AGREEMENT = 0.03  # A measured ratio stands only if both halves of its run give it this closely.

# What a key's cost is divided by; less is better.
_SCALES: dict[str, Callable[[str], float]] = {
    "cycles": lambda _: 1,
    "kcycles": lambda _: 1000,
    "kcycles/point": lambda count: 1000 * int(count),
    "cycles/byte": int,
    "ns": lambda _: 1,
    "ns/byte": int,
    "µs": lambda _: 1000,
}
# Whose cost is divided by a key's; more is better.
BASELINES: dict[str, Callable[[Key], Key]] = {
    "x release": lambda key: key.by("release"),
    "x OpenSSL": lambda key: key.by("openssl-system"),
    "of full speed": lambda key: key.on("host"),
}


def needs(key: Key, unit: str) -> list[Key]:
    return [key, BASELINES[unit](key)] if unit in BASELINES else [key]


def cost(figures: Figures) -> float:
    """Cycles if modelled, nanoseconds if measured."""
    if "cycles" in figures:
        return figures["cycles"]
    return min(figures["first_ns"], figures["second_ns"])


def halves_agree(runs: Iterable[Figures]) -> bool:
    """Whether every ratio among these is the same in both halves of their run."""
    drifts = [f["first_ns"] / f["second_ns"] for f in runs if "first_ns" in f]
    return not drifts or max(drifts) / min(drifts) <= 1 + AGREEMENT


def scaled(whole: float, key: Key, unit: str) -> float:
    return whole / _SCALES[unit](key.subject)


def value(results: Results, key: Key, unit: str) -> float | None:
    if any(needed not in results for needed in needs(key, unit)):
        return None
    if unit in BASELINES:
        return cost(results[BASELINES[unit](key)]) / cost(results[key])
    if unit == "instructions":
        return results[key][unit]
    return scaled(cost(results[key]), key, unit)


def show(number: float | None) -> str:
    """At least three significant digits."""
    if number is None:
        return "-"
    decimals = sum(abs(number) < bound for bound in (99.95, 9.995, 0.9995))
    return f"{number:,.{decimals}f}"
