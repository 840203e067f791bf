"""Runs clang-tidy on C files, with the flags of the first preset's build that compiles each."""

import json
import os
import shlex
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TARGETS = {
    "host": [],
    "aarch64": ["--target=aarch64-linux-gnu"],
    "armv7": ["--target=arm-linux-gnueabihf"],
}
KEPT = ("-I", "-D", "-isystem", "/", "-std=", "-m")
# For files that no preset builds, such as the fuzz targets.
FALLBACK = ["-std=c11", *(f"-I{ROOT / name}" for name in ("include", "src", "tests"))]
FALLBACK += ["-isystem", sysconfig.get_path("include")]  # For the Python extension.


def known_flags() -> dict[Path, list[str]]:
    """A file compiled for several back ends is checked as the portable one."""
    flags: dict[Path, list[str]] = {}
    for preset, target in TARGETS.items():
        database = ROOT / "build" / preset / "compile_commands.json"
        entries = json.loads(database.read_text()) if database.exists() else []
        for entry in sorted(entries, key=lambda e: "NCV_BACKEND=portable" not in e["command"]):
            words = shlex.split(entry["command"])[1:]
            words = words[: words.index("-o")]
            kept = [word for word in words if word.startswith(KEPT)]
            flags.setdefault(Path(entry["file"]), target + kept)
    return flags


def main(names: list[str]) -> int:
    flags = known_flags()

    def passes(name: str) -> bool:
        command = ["clang-tidy-19", "--quiet", name, "--", *flags.get(ROOT / name, FALLBACK)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            print(result.stdout or result.stderr)
        return result.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(passes, names))) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
