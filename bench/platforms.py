"""The processors that figures are given for: this one, with features masked, and modelled ones."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from . import ROOT

# The bits of <neoncurve/cpu.h>.
_AES, _PCLMUL, _AVX2, _VAES, _ALL = 1 << 2, 1 << 4, 1 << 5, 1 << 9, 0xFFFFFF
_WITHOUT_AVX = "~0x1000000000000000:0"  # for OPENSSL_ia32cap

# With these options QEMU hides the crypto extension but keeps NEON, as on a Raspberry Pi 3 or 4.
_PLAIN = ",neon=off,vfp=off"
_V1 = "max,sve=off,sme=off,midr=0x410fd400"


class Platform(NamedTuple):
    preset: str  # the CMake preset that builds for it
    title: str
    core: str = ""  # armcost's model; none for the host
    emulated: str = ""  # QEMU's -cpu
    crypto: bool = False  # has the crypto extension
    flags: str = ""  # what the host needs, as /proc/cpuinfo names it
    allowed: int = _ALL  # the features that the library may use
    ia32cap: str = ""  # the same for OpenSSL

    @property
    def error(self) -> float:
        """The model's worst error against hardware, on this core in either instruction set."""
        return max(map(abs, calibration()[self.core.removesuffix("-aarch32")])) / 100

    def environment(self) -> dict[str, str]:
        masks = {"BENCH_FEATURES": str(self.allowed), "OPENSSL_ia32cap": self.ia32cap}
        return {name: mask for name, mask in masks.items() if mask}

    def lacks(self) -> list[str]:
        present = Path("/proc/cpuinfo").read_text().split() if self.flags else []
        return [flag for flag in self.flags.split() if flag not in present]


@cache
def calibration() -> dict[str, list[int]]:
    """By core, the model's error in per cent on each program with a published time."""
    table = (ROOT / "tools" / "armcost" / "CALIBRATION.md").read_text()
    errors: dict[str, list[int]] = {}
    for core, error in re.findall(r"(?m)^\|[^|]+\| `([\w-]+)` \|.*\| ([-+]?\d+)% \|", table):
        errors.setdefault(core, []).append(int(error))
    return errors


def _host(title: str, flags: str, allowed: int, ia32cap: str = "") -> Platform:
    return Platform("host", title, flags=f"aes pclmulqdq {flags}", allowed=allowed, ia32cap=ia32cap)


PLATFORMS = {
    "a53-plain": Platform("aarch64", "Raspberry Pi 3", "cortex-a53", "cortex-a53" + _PLAIN),
    "a72-plain": Platform("aarch64", "Raspberry Pi 4", "cortex-a72", "cortex-a72" + _PLAIN),
    "a76": Platform("aarch64", "Raspberry Pi 5", "cortex-a76", "cortex-a76", True),
    "a53": Platform("aarch64", "Cortex-A53 with AES", "cortex-a53", "cortex-a53", True),
    "a55": Platform("aarch64", "Cortex-A55", "cortex-a55", "cortex-a53", True),
    "big-little": Platform("aarch64", "Big core, then little", "cortex-a55", "cortex-a76", True),
    "v1": Platform("aarch64", "Graviton 3", "neoverse-v1", _V1, True),
    "a53-32": Platform("armv7", "32-bit Cortex-A53 with AES", "cortex-a53-aarch32", "max", True),
    "armv7": Platform("armv7", "32-bit Cortex-A9", "cortex-a9", "cortex-a9"),
    "armv7-plain": Platform("armv7", "Cortex-A9 without NEON", "cortex-a9", "cortex-a9,neon=off"),
    "a7": Platform("armv7", "Cortex-A7", "cortex-a7", "cortex-a7"),
    "a8": Platform("armv7", "Cortex-A8", "cortex-a8", "cortex-a8"),
    "a15": Platform("armv7", "Cortex-A15", "cortex-a15", "cortex-a15"),
    "host-full": Platform("host", "x86-64"),
    "host": _host("x86-64 without VAES", "avx2 adx", _ALL & ~_VAES),
    "host-vaes": _host("x86-64 with VAES", "avx2 adx vaes vpclmulqdq", _ALL),
    "host-haswell": _host("x86-64 without ADX", "avx2", _AES | _PCLMUL | _AVX2, ":~0x20000000"),
    "host-sse": _host("x86-64 without AVX", "", _AES | _PCLMUL, _WITHOUT_AVX),
}
