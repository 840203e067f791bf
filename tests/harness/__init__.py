"""Helpers for the tests that run under pytest."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NCV_BUILD_DIR", ROOT / "build"))  # One directory for each preset.
SHARED = ROOT.parent / "shared"
FULL = os.environ.get("NCV_TEST_FULL", "0") not in ("", "0")

EMULATORS = {
    "host": [],
    "aarch64": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
    "armv7": ["qemu-arm", "-L", "/usr/arm-linux-gnueabihf"],
}

full_only = pytest.mark.skipif(not FULL, reason="part of 'make test-full'")


def missing(what):
    """Skips for want of a tool. Under CI that is a failure."""
    message = f"{what} is missing; 'sudo tools/setup.sh' installs it"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def require(*tools):
    for tool in tools:
        if not shutil.which(tool):
            missing(tool)


def has_avx2():
    """Whether this processor runs the avx2 back end, with its AES."""
    return {"avx2", "pclmulqdq", "aes"} <= set(Path("/proc/cpuinfo").read_text().split())


def shared(name):
    """A path among the public test files."""
    if not SHARED.is_dir():
        pytest.skip(f"the public test files are not in {SHARED}")
    return SHARED / name


def built(preset, path):
    """A file that a preset's build made."""
    if not (BUILD / preset / "CMakeCache.txt").exists():
        missing(f"the toolchain of the {preset} build")
    return BUILD / preset / path


def command(preset, path, cpu=None):
    """The arguments that run a built program, under qemu-user if it is for ARM."""
    emulator = EMULATORS[preset] or (["qemu-x86_64"] if cpu else [])
    require(*emulator[:1])
    return [*emulator, *(["-cpu", cpu] if cpu else []), str(built(preset, path))]


def run(*arguments, **options):
    """Runs a program that must succeed, and returns its output as text."""
    words = [str(argument) for argument in arguments]
    result = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, f"{' '.join(words)}\n{result.stdout}\n{result.stderr}"
    return result.stdout
