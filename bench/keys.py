"""What can be measured: an implementation's operation on a subject, on a platform."""

from fnmatch import fnmatchcase
from typing import NamedTuple

OURS = "neoncurve"
THREADS = "threads"  # Stands for an implementation: ours, on one thread and on two.

# In per cent, from the table in tools/armcost/README.md. The A55 shares the A53's description.
_MODEL_ERRORS = {"a7": 22, "a8": 21, "a9": 20, "a15": 33, "a53": 9, "a55": 9, "a72": 17, "a76": 19}


class Platform(NamedTuple):
    preset: str  # the CMake preset that builds for it
    title: str
    core: str = ""  # armcost's model; none for the host
    emulated: str = ""  # QEMU's -cpu
    crypto: bool = False  # has AArch64's crypto extension

    @property
    def error(self) -> float:
        """The model's worst error against hardware, on curve arithmetic."""
        return _MODEL_ERRORS[self.core.removeprefix("cortex-")] / 100


# With these options QEMU hides the crypto extension but keeps NEON, as on a Raspberry Pi 3 or 4.
_PLAIN = ",neon=off,vfp=off"

PLATFORMS = {
    "host": Platform("host", "x86-64"),
    "armv7": Platform("armv7", "Cortex-A9", "cortex-a9", "cortex-a9"),
    "a7": Platform("armv7", "Cortex-A7", "cortex-a7", "cortex-a7"),
    "a8": Platform("armv7", "Cortex-A8", "cortex-a8", "cortex-a8"),
    "a15": Platform("armv7", "Cortex-A15", "cortex-a15", "cortex-a15"),
    "a53": Platform("aarch64", "Cortex-A53", "cortex-a53", "cortex-a53", crypto=True),
    "a53-plain": Platform("aarch64", "Cortex-A53, no crypto", "cortex-a53", "cortex-a53" + _PLAIN),
    "a55": Platform("aarch64", "Cortex-A55", "cortex-a55", "cortex-a53", crypto=True),
    "a72-plain": Platform("aarch64", "Cortex-A72, no crypto", "cortex-a72", "cortex-a72" + _PLAIN),
    "a76": Platform("aarch64", "Cortex-A76", "cortex-a76", "cortex-a76", crypto=True),
}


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
        return self.platform != "host"

    def matches(self, patterns: list[str], *families: str) -> bool:
        """Whether each shell pattern matches a family, the platform, operation or subject."""
        fields = [field.lower() for field in (*families, *self[:3])]
        return all(any(fnmatchcase(field, p.lower()) for field in fields) for p in patterns)

    def by(self, implementation: str) -> "Key":
        return self._replace(implementation=implementation)


YARDSTICK = Key("host", "x25519", "-", "openssl")

# Modelled: cycles, instructions, unmodelled instructions; code, loop_code, tables, stack in bytes.
# Measured: ns, and yardstick_ns from the same interleaved run; for THREADS, calls a second.
Figures = dict[str, float]
Results = dict[Key, Figures]
