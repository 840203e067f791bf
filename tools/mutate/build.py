"""A private build of the sound sources for one preset, and its tests."""

import filecmp
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/mutants"
TREE = WORK / "tree"

LIBRARY = "libneoncurve.a"
CT_PROGRAM = "tests/ct/ct_cases"
FAILURE = re.compile(rb"FAIL|fault ")  # How the harness and the dead-stack check begin a report.
SKIPPED = 77
WALL_SECONDS = 600  # For a test that waits forever.


class Test(NamedTuple):
    name: str
    program: str  # Relative to the build directory.
    command: tuple[str, ...]


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"mutate: {shlex.join(map(str, command))} failed\n{done.stdout}{done.stderr}")
    return done.stdout


def copy_sources() -> None:
    """Brings the copy up to date, touching only what differs so that builds stay incremental."""
    names = output_of("git", "-C", ROOT, "ls-files", "-co", "--exclude-standard").splitlines()
    wanted = {TREE / name: ROOT / name for name in names if (ROOT / name).is_file()}
    for path in list(TREE.rglob("*")):
        if path.is_file() and path not in wanted:
            path.unlink()
    for copy, source in wanted.items():
        if not copy.exists() or not filecmp.cmp(source, copy, shallow=False):
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)


def seconds_to_pass(command: Sequence[str], limit: int, builds: Path) -> float | None:
    """None at the first failure. The limit is processor time, so a busy machine kills nothing."""
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | {"NCV_BUILD_DIR": str(builds)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, resource.RLIM_INFINITY))
        resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
        watchdog = threading.Timer(WALL_SECONDS, process.kill)
        watchdog.start()
        try:
            if any(FAILURE.match(line) for line in process.stdout or ()):
                process.kill()
                return None
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            watchdog.cancel()
    passed = os.waitstatus_to_exitcode(status) in (0, SKIPPED)
    return usage.ru_utime + usage.ru_stime if passed else None


class Build:
    """Threads share one. It builds what they ask for, when they first ask."""

    def __init__(self, preset: str, modules: str, jobs: int) -> None:
        self.preset, self.directory, self.jobs = preset, WORK / preset, jobs
        self.commands = cache(self._commands)
        self._lock = threading.Lock()
        self._includes: dict[str, set[str]] = {}
        self._tests: dict[str, dict[Test, float]] = {}
        options = ["CMAKE_BUILD_TYPE=None", "CMAKE_C_FLAGS=-O1", "NCV_WERROR=OFF", "NCV_BENCH=OFF"]
        options += ["CMAKE_C_COMPILER_LAUNCHER="]  # A cache may rewrite the paths of includes.
        options += [f"NCV_SHARED_DIR={ROOT.parent}/shared", f"NCV_MODULES={modules}"]
        options += [f"NCV_MODEL_DIR={WORK}/model" + ("" if preset == "host" else f"-{preset}")]
        defined = [f"-D{option}" for option in options]
        output_of("cmake", "--preset", preset, "-S", TREE, "-B", self.directory, *defined)

    def _ninja(self, *words: str) -> str:
        with self._lock:
            return output_of("ninja", "-C", self.directory, *words)

    def _commands(self, target: str) -> list[list[str]]:
        """The last step in making `target`."""
        text = output_of("ninja", "-C", self.directory, "-t", "commands", "-s", target)
        return [shlex.split(part) for part in text.split("&&") if part.strip() != ":"]

    def users(self, target: str, path: str) -> list[str]:
        """The objects of `target` made from a file: its own module's first, then the smallest."""
        objects = {word for words in self.commands(target) for word in words if word.endswith(".o")}
        users = [unit for unit in objects if str(TREE / path) in self._includes[unit]]
        size = {unit: (self.directory / unit).stat().st_size for unit in users}
        return sorted(users, key=lambda unit: (os.path.dirname(path) not in unit, size[unit], unit))

    def _listed(self, module: str) -> list[Test]:
        if module == "cli":
            options = ("-xq", "-p", "no:cacheprovider", "-k", "not aarch64 and not armv7")
            files = (
                f"tests/cli/test_{name}.py"
                for name in ("manifest", "failures", "saved_forms", "signing", "convert")
            )
            return [Test("cli", "neoncurve", (sys.executable, "-m", "pytest", *options, *files))]
        tests = []
        text = (self.directory / "tests/CTestTestfile.cmake").read_text()
        for name, words in re.findall(rf"^add_test\(\W*({module}_\w+)\S* (.*)\)$", text, re.M):
            command = tuple(shlex.split(words))
            path = next(word for word in command if word.startswith(str(self.directory)))
            tests.append(Test(name, os.path.relpath(path, self.directory), command))
        emulator = command[: command.index(path)]
        command = (*emulator, str(self.directory / CT_PROGRAM), module)
        return [*tests, Test(f"ct_{module}", CT_PROGRAM, command)]

    def _make(self, tests: list[Test]) -> None:
        self._ninja("-j", str(self.jobs), *(test.program for test in tests))
        for block in self._ninja("-t", "deps").strip().split("\n\n"):
            head, *paths = block.splitlines()
            self._includes[head.split(":")[0]] = {os.path.normpath(p.strip()) for p in paths}

    def tests(self, module: str) -> dict[Test, float]:
        """A module's tests that pass on the sound sources, with their seconds, cheapest first."""
        if module not in self._tests:
            tests, seconds = self._listed(module), {}
            self._make(tests)
            for test in tests:
                if (taken := seconds_to_pass(test.command, WALL_SECONDS, WORK)) is None:
                    print(f"left out, as it fails with no fault planted: {test.name}", flush=True)
                else:
                    seconds[test] = taken
            self._tests[module] = dict(sorted(seconds.items(), key=lambda item: item[1]))
        return self._tests[module]
