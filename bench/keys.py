"""What can be measured: an implementation's operation on a subject, on a platform."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from .platforms import PLATFORMS

OURS = "neoncurve"
# These stand for implementations. Each is ours, run by itself and not in a race.
THREADS = "threads"  # on one thread and on two
EXAMPLE = "example"  # examples/psi.py


class Key(NamedTuple):
    platform: str
    operation: str
    subject: str = "-"
    implementation: str = OURS

    def __str__(self) -> str:
        return "/".join(self)

    @property
    def preset(self) -> str:
        return PLATFORMS[self.platform].preset

    @property
    def is_modelled(self) -> bool:
        return bool(PLATFORMS[self.platform].core)

    @property
    def race(self) -> "Key":
        """Measured keys with the same race are timed together."""
        return Key("host", self.operation, self.subject)

    def matches(self, patterns: list[str], *words: str) -> bool:
        """Whether each shell pattern matches a word, the platform, operation or subject."""
        fields = [field.lower() for field in (*words, *self[:3])]
        return all(any(fnmatchcase(field, p.lower()) for field in fields) for p in patterns)

    def by(self, implementation: str) -> "Key":
        return self._replace(implementation=implementation)

    def on(self, platform: str) -> "Key":
        return self._replace(platform=platform)


# Modelled: cycles, instructions, unmodelled instructions; code, loop_code, tables, stack in bytes.
# Measured: first_ns and second_ns, from the two halves of a run.
Figures = dict[str, float]
Results = dict[Key, Figures]
