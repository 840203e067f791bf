"""The speed targets in targets.csv, and the limits that keep the ARM model honest."""

import csv
from collections.abc import Container
from typing import NamedTuple

from . import BENCH, units
from .keys import Figures, Key, Results

# The model puts everything in the first-level cache, so an operation has to fit there.
LIMITS = {"loop_code": 24 * 1024, "tables": 48 * 1024, "stack": 16 * 1024}
VERDICTS = ("met", "MISSED", "unsteady", "skipped")


class Target(NamedTuple):
    group: str
    family: str
    key: Key
    release: float
    goal: float
    unit: str
    best_peer: str

    def matches(self, patterns: list[str]) -> bool:
        return self.key.matches(patterns, self.group, self.family)

    def needs(self) -> list[Key]:
        return units.needs(self.key, self.unit)

    def result(self, results: Results) -> float | None:
        return units.value(results, self.key, self.unit)

    def speed(self, results: Results) -> float | None:
        """Our speed as a share of the target's: 1 or more if it is met."""
        result = self.result(results)
        if result is None:
            return None
        return result / self.goal if self.unit in units.BASELINES else self.goal / result

    def verdict(self, results: Results, skipped: Container[Key]) -> str:
        """A row without a figure is missed, unless this machine is why."""
        speed = self.speed(results)
        if speed is None:
            return "skipped" if any(key in skipped for key in self.needs()) else "MISSED"
        if not units.halves_agree(results[key] for key in self.needs()):
            return "unsteady"
        return "met" if speed >= 1 else "MISSED"


def load() -> list[Target]:
    with (BENCH / "targets.csv").open(newline="") as file:
        _, *rows = csv.reader(file)
    return [
        Target(group, family, Key(platform, operation, subject), float(old), float(goal), *rest)
        for group, family, platform, operation, subject, old, goal, *rest in rows
    ]


def broken_limits(figures: Figures) -> list[str]:
    return [name for name, limit in LIMITS.items() if figures.get(name, 0) > limit]
