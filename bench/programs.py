"""Finds and builds the program that runs one of our operations."""

import fcntl
import hashlib
import re
import subprocess
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from . import BENCH, BUILD, ROOT, Absent, Error, Unavailable


@dataclass
class Program:
    path: Path
    environment: dict[str, str] = field(default_factory=dict)
    loads: list[Path] = field(default_factory=list)  # the shared objects that do its work
    version: str = ""  # of a peer
    sysroot: Path | None = None  # for the emulator, if not the cross compiler's

    @cached_property
    def digest(self) -> str:
        return digest_of([self.path, *self.loads])

    def has(self, operation: str) -> bool:
        """BENCH_OP leaves this name in the symbol table."""
        return f"register_{operation}\0".encode() in self.path.read_bytes()


def digest_of(files: list[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


def run(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> str:
    """Runs a tool and returns what it printed. A missing tool is Unavailable, a failure Error."""
    try:
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    except FileNotFoundError:
        raise Unavailable(f"{command[0]} is not installed") from None
    if done.returncode:
        output = (done.stdout + done.stderr).strip()[-4000:]
        raise Error(f"{' '.join(map(str, command))} failed:\n{output}")
    return done.stdout


def operations_in(source: Path) -> list[str]:
    return re.findall(r"^BENCH_OP\((\w+),", source.read_text(), re.MULTILINE)


@cache
def sources() -> dict[str, Path]:
    """The file that registers each of our operations."""
    found: dict[str, Path] = {}
    for source in sorted([*BENCH.glob("ops/*.c"), *BENCH.glob("papers/*.c")]):
        for operation in operations_in(source):
            if found.setdefault(operation, source) != source:
                raise Error(f"both {found[operation]} and {source} register '{operation}'")
    return found


COMPILERS = {"host": "cc", "aarch64": "aarch64-linux-gnu-gcc", "armv7": "arm-linux-gnueabihf-gcc"}


def compiler_version(preset: str) -> str:
    return run(COMPILERS[preset], "--version").splitlines()[0]


@cache
def build(preset: str, target: str, jobs: int, *options: str) -> Path:
    """Brings a CMake target up to date, and returns the build directory.

    That is not the preset's own, where a developer may have left modules out or changed flags,
    and a target that needs options has one to itself.
    """
    compiler_version(preset)
    directory = BUILD / (f"bench-{preset}" + f"-{target}" * bool(options))
    directory.mkdir(parents=True, exist_ok=True)
    with (directory / "bench.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Tests run in parallel; ninja must not.
        if options or not (directory / "build.ninja").exists():
            run("cmake", "--preset", preset, "-B", directory, "-DBUILD_TESTING=OFF", *options)
        run("cmake", "--build", directory, "--target", target, "--parallel", str(jobs))
    return directory


def source_of(operation: str) -> Path:
    if operation not in sources():
        raise Error(f"no file in bench/ops or bench/papers registers '{operation}'")
    return sources()[operation]


def ours(preset: str, operation: str, jobs: int) -> Program:
    target = f"bench_{source_of(operation).stem}"
    program = Program(build(preset, target, jobs) / "bench" / target)
    if not program.has(operation):
        raise Absent(f"the library has no call for '{operation}'")
    return program
