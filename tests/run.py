"""Builds every preset whose tools are present, runs all tests, and adds up the results."""

import argparse
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
JOBS = str(os.cpu_count() or 1)

# For each preset: the programs that it needs, and their Debian packages.
PRESETS = {
    "host": {"cc": "gcc"},
    "aarch64": {
        "aarch64-linux-gnu-gcc": "gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
        "qemu-aarch64": "qemu-user",
    },
    "armv7": {
        "arm-linux-gnueabihf-gcc": "gcc-arm-linux-gnueabihf libc6-dev-armhf-cross",
        "qemu-arm": "qemu-user",
    },
}
CASE_TOTALS = re.compile(r"^cases passed: (\d+), failed: (\d+), skipped: (\d+)$", re.MULTILINE)

totals = Counter(passed=0, failed=0, skipped=0)
notes = []


def succeeds(*command):
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def record(outcome, note):
    totals[outcome] += 1
    notes.append(f"{outcome}: {note}")


def missing(what, remedy):
    record("failed" if os.environ.get("CI") else "skipped", f"{what}; install with: {remedy}")


def configure(preset):
    needs = {"cmake": "cmake"} | PRESETS[preset]
    if absent := [package for program, package in needs.items() if not shutil.which(program)]:
        missing(f"the {preset} build", f"sudo apt-get install {' '.join(absent)}")
        return False
    generator = [] if shutil.which("ninja") else ["-G", "Unix Makefiles"]
    whole = [f"-UNCV_{choice}" for choice in ("MODULES", "CURVES", "BACKENDS", "SMALL_TABLES")]
    if not succeeds("cmake", "--preset", preset, "--log-level=WARNING", *generator, *whole):
        record("failed", f"configuring the {preset} build")
        return False
    return True


def run_suite(name, report, *command):
    """Runs a command that writes a JUnit report. A program on the harness counts as its cases."""
    report.unlink(missing_ok=True)
    succeeded, failures = succeeds(*command), totals["failed"]
    for test in ElementTree.parse(report).iter("testcase") if report.exists() else []:
        output = test.findtext("system-out", "")
        cases = CASE_TOTALS.search(output)
        if test.find("failure") is not None or test.find("error") is not None:
            record("failed", f"{name}: {test.get('name')}")
        elif cases:
            totals.update(dict(zip(totals, map(int, cases.groups()), strict=True)))
            reasons = set(re.findall(r"^SKIP .*?: (.*)$", output, re.MULTILINE))
            notes.extend(f"skipped: {reason}" for reason in reasons)
        else:
            totals["passed" if test.find("skipped") is None else "skipped"] += 1
    if not succeeded and totals["failed"] == failures:
        record("failed", name)


def test_preset(preset):
    directory = BUILD / preset
    if not succeeds("cmake", "--build", directory, "--parallel", JOBS):
        record("failed", f"the {preset} build")
        return
    report = directory / "ctest.xml"
    options = ["--output-on-failure", "--no-tests=error", "--test-output-size-passed", "100000"]
    options += ["--test-dir", directory, "--parallel", JOBS, "--output-junit", report]
    run_suite(preset, report, "ctest", *options)


def test_python():
    if not all(importlib.util.find_spec(name) for name in ("pytest", "xdist")):
        missing("the tests that run under pytest", "pip install -r tools/requirements.txt")
        return
    report = BUILD / "pytest.xml"
    # Tests of one file share builds, so they stay in one process.
    options = ["-q", "-n", JOBS, "--dist=loadfile", "--durations=15", f"--junitxml={report}"]
    run_suite("pytest", report, sys.executable, "-m", "pytest", *options)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--configure-only", action="store_true", help="as the linters need")
    configure_only = parser.parse_args().configure_only
    presets = [preset for preset in PRESETS if configure(preset)]
    if configure_only:
        return totals["failed"] > 0

    for preset in presets:
        test_preset(preset)
    test_python()
    summary = ", ".join(f"{count} {outcome}" for outcome, count in totals.items())
    BUILD.mkdir(exist_ok=True)
    (BUILD / "test-summary.txt").write_text(summary + "\n")
    print(*dict.fromkeys(notes), summary, sep="\n")
    return totals["failed"] > 0


if __name__ == "__main__":
    sys.exit(main())
