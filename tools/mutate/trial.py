"""The trial of a fault.

It replays the sound build's commands on a scratch copy of src/, with scratch outputs, and makes no
more objects and programs than its verdict needs.
"""

import filecmp
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from mutate.build import LIBRARY, TREE, Build, Test, seconds_to_pass
from mutate.faults import Fault

SURVIVED, VOID = "survived", "void"
PATIENCE = 6  # A fault in a header is set aside once this many of its users came out unchanged.


class Bench:
    """A scratch directory in which one thread tries faults against the tests of `modules`."""

    def __init__(self, build: Build, modules: Sequence[str], scratch: Path) -> None:
        self.build, self.modules, self.scratch = build, modules, scratch
        self.outputs = scratch / build.preset
        self.controlled: set[Test] = set()
        shutil.copytree(TREE / "src", scratch / "src")
        self.outputs.mkdir()
        (self.outputs / "CMakeCache.txt").touch()  # The mark of a build, for the Python tests.

    def _remake(self, target: str, replaced: Sequence[str] = ()) -> bool | None:
        """Whether `target` comes out differently with the scratch `replaced`; None on an error."""
        output, sound = self.outputs / target, self.build.directory
        output.parent.mkdir(parents=True, exist_ok=True)
        moved = {name: str(self.outputs / name) for name in (*replaced, target, f"{target}.d")}
        for words in self.build.commands(target):
            command = [moved.get(w, w.replace(f"{TREE}/src", f"{self.scratch}/src")) for w in words]
            if subprocess.run(command, cwd=sound, capture_output=True, check=False).returncode:
                return None
        return not filecmp.cmp(output, sound / target, shallow=False)

    def _passes(self, test: Test, seconds: float) -> bool:
        sound = str(self.build.directory)
        command = [word.replace(sound, str(self.outputs)) for word in test.command]
        return seconds_to_pass(command, int(3 * seconds) + 2, self.scratch) is not None

    def _control(self, test: Test, seconds: float) -> None:
        """A failure counts only if the sound program passes in the same place and time limit."""
        if test not in self.controlled:
            shutil.copy(self.build.directory / test.program, self.outputs / test.program)
            if not self._passes(test, seconds):
                sys.exit(f"mutate: {test.name} fails in a trial with no fault planted")
            self.controlled.add(test)

    def _test(self, fault: Fault, units: list[str], whole: bool) -> str:
        """With `whole` it runs every module, and recompiles the tests that include the file."""
        library, verdict = [LIBRARY] if self._remake(LIBRARY, units) else [], VOID
        for module in self.modules if whole else self.modules[:1]:
            for test, seconds in self.build.tests(module).items():
                own = self.build.users(test.program, fault.path) if whole else []
                own = [unit for unit in own if self._remake(unit)]
                if self._remake(test.program, library + own):
                    if not self._passes(test, seconds):
                        self._control(test, seconds)
                        return f"killed by {test.name}"
                    verdict = SURVIVED
        return verdict

    def _judge(self, fault: Fault) -> str:
        self.build.tests(self.modules[0])  # Builds the library.
        users, units = self.build.users(LIBRARY, fault.path), list[str]()
        users.sort(key=lambda unit: not any(f"src/{module}/" in unit for module in self.modules))
        for count, unit in enumerate(users, 1):
            changed = self._remake(unit)
            if changed is None or (count > PATIENCE and not units):
                return VOID
            if changed:
                units.append(unit)
                if len(units) == 1 and count < len(users):  # For a header, one is often enough.
                    verdict = self._test(fault, units, whole=False)
                    if verdict not in (SURVIVED, VOID):
                        return verdict
        return self._test(fault, units, whole=True) if units else VOID

    def trial(self, fault: Fault) -> str:
        """VOID if the fault does not compile or changes no program, SURVIVED, or the killer."""
        path = self.scratch / fault.path
        text = path.read_text()
        path.write_text(fault.planted_in(text))
        try:
            return self._judge(fault)
        finally:
            path.write_text(text)
