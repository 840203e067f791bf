"""Which of the library's implementations each platform runs, from the library's own lists."""

import os

from .platforms import PLATFORMS
from .programs import build, run

Choices = dict[str, list[str]]  # by module/list: the entry chosen, then the others
_EMULATORS = {"aarch64": "qemu-aarch64", "armv7": "qemu-arm"}


def on(name: str, jobs: int) -> Choices:
    platform = PLATFORMS[name]
    program = build(platform.preset, "bench_choices", jobs) / "bench" / "bench_choices"
    emulator = [_EMULATORS[platform.preset], "-cpu", platform.emulated] if platform.core else []
    output = run(
        *emulator, program, "trace", "choices", "-", env=os.environ | platform.environment()
    )
    return {words[0]: words[1:] for words in map(str.split, output.splitlines()) if "/" in words[0]}
