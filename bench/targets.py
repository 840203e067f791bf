"""The speed targets in targets.csv, and the limits that keep the ARM model honest."""

import csv
from typing import NamedTuple

from . import BENCH, units
from .keys import Figures, Key, Results

# The model puts everything in the first-level cache, so an operation has to fit there.
LIMITS = {"loop_code": 24 * 1024, "tables": 48 * 1024, "stack": 16 * 1024}


class Target(NamedTuple):
    family: str
    key: Key
    goal: float
    unit: str
    reference: str
    reference_is: str

    def matches(self, patterns: list[str]) -> bool:
        return self.key.matches(patterns, self.family)

    def result(self, results: Results) -> float | None:
        return units.value(results, self.key, self.unit)

    def speed(self, results: Results) -> float | None:
        """Our speed as a share of the target's: 1 or more if it is met."""
        result = self.result(results)
        if result is None:
            return None
        return result / self.goal if self.unit == units.TIMES_OPENSSL else self.goal / result

    def verdict(self, results: Results) -> str:
        speed = self.speed(results)
        return "skipped" if speed is None else "met" if speed >= 1 else "MISSED"


def load() -> list[Target]:
    with (BENCH / "targets.csv").open(newline="") as file:
        _, *rows = csv.reader(file)
    return [
        Target(family, Key(platform, operation, subject), float(goal), *rest)
        for family, platform, operation, subject, goal, *rest in rows
    ]


def broken_limits(figures: Figures) -> list[str]:
    return [name for name, limit in LIMITS.items() if figures.get(name, 0) > limit]
