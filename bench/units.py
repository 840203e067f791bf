"""Turns raw figures into the units that targets and tables use."""

from collections.abc import Callable

from .keys import Figures, Key, Results

_CONVERSIONS: dict[str, Callable[[Figures, str], float]] = {
    "cycles": lambda figures, _: figures["cycles"],
    "kcycles": lambda figures, _: figures["cycles"] / 1000,
    "cycles/byte": lambda figures, length: figures["cycles"] / int(length),
    "instructions": lambda figures, _: figures["instructions"],
    "ns": lambda figures, _: figures["ns"],
    "ns/byte": lambda figures, length: figures["ns"] / int(length),
    "µs": lambda figures, _: figures["ns"] / 1000,
    "yardsticks": lambda figures, _: figures["ns"] / figures["yardstick_ns"],
}
TIMES_OPENSSL = "x OpenSSL"  # The one unit in which more is better.
UNITS = {*_CONVERSIONS, TIMES_OPENSSL}


def needs(key: Key, unit: str) -> list[Key]:
    return [key, key.by("openssl")] if unit == TIMES_OPENSSL else [key]


def cost(results: Results, key: Key) -> float:
    """Cycles if modelled, nanoseconds if measured."""
    return results[key]["cycles" if key.is_modelled else "ns"]


def value(results: Results, key: Key, unit: str) -> float | None:
    if any(needed not in results for needed in needs(key, unit)):
        return None
    if unit == TIMES_OPENSSL:
        return cost(results, key.by("openssl")) / cost(results, key)
    return _CONVERSIONS[unit](results[key], key.subject)


def show(number: float | None) -> str:
    """At least three significant digits."""
    if number is None:
        return "-"
    decimals = sum(abs(number) < bound for bound in (99.95, 9.995, 0.9995))
    return f"{number:,.{decimals}f}"
