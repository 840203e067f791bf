"""Prints the line and branch coverage of src/ and cli/ under the tests of this machine's build.

What was never reached goes to build/coverage/missed.txt.
"""

import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build/coverage"
BUILD = WORK / "host"
PROFILES = WORK / "profiles"
JOBS = str(os.cpu_count())

# Whether each line, or each outcome of each condition, was reached: by file, line and description.
Reached = dict[tuple[str, int, str], bool]


def run(*command: str | Path) -> str:
    settings = {"LLVM_PROFILE_FILE": f"{PROFILES}/%m.profraw", "NCV_BUILD_DIR": str(WORK)}
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | settings, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"coverage: {command[0]} failed\n{done.stdout}{done.stderr}")
    return done.stdout


def run_tests() -> list[str]:
    """Returns the programs that ran."""
    flags = "CMAKE_C_FLAGS=-O1 -fprofile-instr-generate -fcoverage-mapping"
    options = [flags, "CMAKE_BUILD_TYPE=None", "CMAKE_C_COMPILER=clang-19", "NCV_BENCH=OFF"]
    run("cmake", "--preset", "host", "-B", BUILD, *(f"-D{option}" for option in options))
    run("cmake", "--build", BUILD, "--parallel", JOBS)
    shutil.rmtree(PROFILES, ignore_errors=True)
    run("ctest", "--test-dir", BUILD, "--parallel", JOBS, "--output-on-failure")
    chosen = "not aarch64 and not armv7 and not full_disk"  # A full disk takes no profile either.
    run(sys.executable, "-m", "pytest", "-q", "-n", JOBS, "-k", chosen, "tests/cli")
    tests = json.loads(run("ctest", "--test-dir", BUILD, "--show-only=json-v1"))["tests"]
    return [str(BUILD / "neoncurve"), *sorted({test["command"][0] for test in tests})]


def lines_reached(lcov: str) -> Reached:
    reached, path = {}, ""
    for row in lcov.splitlines():
        tag, _, value = row.partition(":")
        if tag == "SF":
            path = value
        elif tag == "DA":
            line, count = map(int, value.split(","))
            reached[path, line, "never run"] = count > 0
    return reached


def branches_reached(export: str) -> Reached:
    """Code that is compiled for several fields or back ends counts once."""
    reached: Reached = defaultdict(bool)
    for file in json.loads(export)["data"][0]["files"]:
        for line, column, _, _, true, false, *_ in file["branches"]:
            reached[file["filename"], line, f"column {column} never true"] |= true > 0
            reached[file["filename"], line, f"column {column} never false"] |= false > 0
    return reached


def figure(reached: Reached, directory: Path) -> str:
    hits = [hit for (path, _, _), hit in reached.items() if Path(path).is_relative_to(directory)]
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})" if hits else "none"


def main() -> None:
    programs, profile = run_tests(), WORK / "all.profdata"
    run("llvm-profdata-19", "merge", "-o", profile, *PROFILES.iterdir())
    export = ["llvm-cov-19", "export", f"-instr-profile={profile}", "-skip-functions"]
    export += [*(f"-object={program}" for program in programs), "-sources", "src", "cli"]
    lines = lines_reached(run(*export, "-format=lcov"))
    branches = branches_reached(run(*export, "-skip-expansions"))

    print("| Directory | Lines | Branches |\n|---|--:|--:|")
    modules = sorted(path for path in ROOT.glob("src/*") if path.is_dir())
    for path in (*modules, ROOT / "src", ROOT / "cli"):
        print(f"| {path.relative_to(ROOT)} | {figure(lines, path)} | {figure(branches, path)} |")
    missed = sorted(key for key, hit in (lines | branches).items() if not hit)
    rows = [f"{os.path.relpath(path, ROOT)}:{line}: {what}\n" for path, line, what in missed]
    (WORK / "missed.txt").write_text("".join(rows))


if __name__ == "__main__":
    main()
