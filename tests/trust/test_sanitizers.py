"""No undefined behaviour, no reads of what was never written, and no races."""

import os
import re
import subprocess

import pytest

from harness import FULL, ROOT, built, full_only, require, run
from trust import answers, builds

CHECKING = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all"
EMULATED = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}  # The leak checker needs ptrace.
PLANTED = """
#include <pthread.h>
#include <stdlib.h>
static int shared;
static void *race(void *unused) { shared++; return unused; }
int main(int argc, char **argv) {
    pthread_t thread;
    volatile int *memory = malloc(8);
    switch (*argv[1]) {
    case 'a': return memory[argc];
    case 'u': return *(int *)((char *)memory + argc);
    case 'm': return *memory ? rand() : 0;
    default: pthread_create(&thread, 0, race, 0); shared++; return pthread_join(thread, 0);
    }
}
"""


def instrumented(name, compiler, flags, targets, architecture="host", **cache):
    directory = builds.build(name, architecture, compiler, flags, targets, **cache)
    hook = f"__{name[0]}san_"
    assert hook in run("nm", directory / "libneoncurve.a"), "the library was not instrumented"
    return directory


def check_answers(directory, architecture="host", **options):
    answers.check(directory / answers.PROGRAM, architecture, **options)
    if FULL or architecture == "host":
        answers.check(
            directory / answers.PROGRAM, architecture, "all", 17, "*" if FULL else "*/0", **options
        )


def test_the_checking_preset():
    """In full, every module's tests run under the sanitizers and the library's assertions."""
    directory = ROOT / "build/checking"
    run("cmake", "--preset", "checking", cwd=ROOT)
    run("ninja", "-C", directory, f"-j{os.cpu_count()}", "all" if FULL else "trust_answers")
    check_answers(directory)
    if FULL:
        quick = os.environ | {"NCV_TEST_FULL": "0"}
        run("ctest", "--test-dir", directory, "--output-on-failure", "--no-tests=error", env=quick)


@full_only
@pytest.mark.parametrize("architecture", ["aarch64", "armv7"])
def test_the_same_sanitizers_on_arm(architecture):
    directory = instrumented(
        "address", "gcc", CHECKING, ["trust_answers"], architecture, NCV_CHECKING="ON"
    )
    check_answers(directory, architecture, env=EMULATED)


@full_only
def test_fuzzing_with_clang_sanitizers(tmp_path):
    flags = f"{CHECKING} -fsanitize=fuzzer-no-link"
    directory = instrumented("address", "clang", flags, ["libneoncurve.a"], NCV_CHECKING="ON")
    fuzz = [ROOT / "fuzz/differential/run.sh", directory / "libneoncurve.a", tmp_path]
    output = run("sh", "-c", '"$@" -seed=2 -runs=1500 2>&1', "sh", *fuzz)
    assert re.findall(r"number_of_executed_units: *(\d+)", output) == ["1500"]


@full_only
def test_no_uninitialised_value_is_used():
    flags = "-O1 -fsanitize=memory"
    check_answers(instrumented("memory", "clang", flags, ["trust_answers"], NCV_CHECKING="ON"))


@full_only
def test_first_calls_do_not_race():
    flags = "-O1 -fsanitize=thread"
    directory = instrumented("thread", "clang", flags, ["trust_threads"], NCV_CHECKING="ON")
    for _ in range(3):
        run(directory / "tests/trust/trust_threads")


@pytest.mark.parametrize(
    ("sanitizer", "report"),
    [
        ("address", "heap-buffer-overflow"),
        ("undefined", "misaligned address"),
        ("memory", "use-of-uninitialized-value"),
        ("thread", "data race"),
    ],
)
@full_only
def test_each_sanitizer_stops_a_planted_fault(sanitizer, report, tmp_path):
    require("clang-19")
    source, program = tmp_path / "planted.c", tmp_path / "planted"
    source.write_text(PLANTED)
    run("clang-19", f"-fsanitize={sanitizer}", "-fno-sanitize-recover=all", source, "-o", program)
    done = subprocess.run([program, sanitizer], capture_output=True, text=True, check=False)
    assert done.returncode != 0 and report in done.stderr


@pytest.mark.parametrize("preset", builds.TRIPLES)
def test_the_only_mutable_global_is_the_atomic_of_features(preset):
    table = run("readelf", "-SW", built(preset, "libneoncurve.a"))
    sections = re.findall(r"\] (\S+) +\w+ +\w+ \w+ (\w+) \w+ +WAT? ", table)
    writable = {name for name, size in sections if int(size, 16) and ".rel.ro" not in name}
    assert writable == {".bss.ncv_cpu_state"}
