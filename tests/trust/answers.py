"""Runs trust_answers (answers.c), and knows what it must print."""

from functools import cache

from harness import EMULATORS, built, missing, require, run

PROGRAM = "tests/trust/trust_answers"


def emulator(architecture, cpu=None):
    words = EMULATORS[architecture] or (["qemu-x86_64"] if cpu else [])
    require(*words[:1])
    if architecture == "aarch64" and not cpu:
        cpu = "cortex-a76"  # The default authenticates pointers, very slowly.
    return [*words, *(["-cpu", cpu] if cpu else [])]


def parse(output):
    """The code that each module runs, and the digests by operation and subject."""
    rows = dict(line.split() for line in output.splitlines())
    return rows.pop("code").split(","), rows


@cache
def reference(rounds=1, pattern="*"):
    """The digests of this machine's build, on which every back end and OpenSSL have agreed."""
    program = built("host", "tests/trust/trust_openssl")
    if not program.exists():
        missing("OpenSSL's headers")
    _, digests = parse(run(program, "all", rounds, pattern))
    assert digests
    return digests


def check(program, architecture, mode="all", rounds=1, pattern="*", cpu=None, **options):
    """Returns the names of the code that each module runs."""
    output = run(*emulator(architecture, cpu), program, mode, rounds, pattern, **options)
    code, digests = parse(output)
    wanted = reference(rounds, pattern)
    assert digests == wanted, [label for label in wanted if digests.get(label) != wanted[label]]
    return code
