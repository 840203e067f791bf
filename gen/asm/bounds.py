"""Interval arithmetic, by which generating an integer kernel proves that nothing overflows.

A kernel computes an Interval beside each value (or one for each lane) and calls `fit` with the
width of the register that holds it. Python's integers are exact, so the proof is too.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .. import GenerationError

ROUNDS = 100


class BoundError(GenerationError):
    """A value may leave the range that it must stay in."""


@dataclass(frozen=True)
class Interval:
    """The integers from `lo` to `hi`, both included. Operators take intervals or integers."""

    lo: int
    hi: int

    def __post_init__(self) -> None:
        if self.lo > self.hi:
            raise BoundError(f"empty interval {self}")

    @staticmethod
    def of(value: "Interval | int") -> "Interval":
        return value if isinstance(value, Interval) else Interval(value, value)

    @staticmethod
    def bits(count: int, *, signed: bool = False) -> "Interval":
        """Everything that `count` bits can hold."""
        lowest = -(1 << count - 1) if signed else 0
        return Interval(lowest, lowest + (1 << count) - 1)

    def __add__(self, other: "Interval | int") -> "Interval":
        other = Interval.of(other)
        return Interval(self.lo + other.lo, self.hi + other.hi)

    __radd__ = __add__

    def __neg__(self) -> "Interval":
        return Interval(-self.hi, -self.lo)

    def __sub__(self, other: "Interval | int") -> "Interval":
        return self + -other

    def __rsub__(self, other: int) -> "Interval":
        return -self + other

    def __mul__(self, other: "Interval | int") -> "Interval":
        other = Interval.of(other)
        corners = [a * b for a in (self.lo, self.hi) for b in (other.lo, other.hi)]
        return Interval(min(corners), max(corners))

    __rmul__ = __mul__

    def __lshift__(self, count: int) -> "Interval":
        return Interval(self.lo << count, self.hi << count)

    def __rshift__(self, count: int) -> "Interval":
        """Rounds down, as an arithmetic shift does."""
        return Interval(self.lo >> count, self.hi >> count)

    def low(self, count: int) -> "Interval":
        """The value modulo 2^count: what a mask or a narrowing move leaves."""
        if self.lo >> count != self.hi >> count:
            return Interval.bits(count)
        return self - (self.lo >> count << count)

    def __or__(self, other: "Interval | int") -> "Interval":
        """Either value, as after a conditional move. This is not a bitwise or."""
        other = Interval.of(other)
        return Interval(min(self.lo, other.lo), max(self.hi, other.hi))

    def __contains__(self, other: "Interval | int") -> bool:
        return self | other == self

    def within(self, allowed: "Interval", what: str = "a value") -> "Interval":
        if self not in allowed:
            raise BoundError(f"{what} ranges over {self}, outside {allowed}")
        return self

    def fit(self, count: int, what: str = "a value", *, signed: bool = False) -> "Interval":
        """Itself, if `count` bits hold it."""
        return self.within(Interval.bits(count, signed=signed), what)

    def __str__(self) -> str:
        return f"[{self.lo:#x}, {self.hi:#x}]"


def require_within(
    actual: Sequence[Interval], allowed: Sequence[Interval], what: str = "a value"
) -> None:
    """Checks limb by limb; with a loop's outputs and inputs, this is the induction step."""
    for i, (limb, limit) in enumerate(zip(actual, allowed, strict=True)):
        limb.within(limit, f"limb {i} of {what}")


def fixed_point(
    step: Callable[[list[Interval]], Sequence[Interval]], start: Sequence[Interval]
) -> list[Interval]:
    """The least bounds that hold `start` and that `step` maps into themselves."""
    bounds = list(start)
    for _ in range(ROUNDS):
        wider = [old | new for old, new in zip(bounds, step(bounds), strict=True)]
        if wider == bounds:
            return bounds
        bounds = wider
    raise BoundError(f"the bounds still grow after {ROUNDS} rounds")
