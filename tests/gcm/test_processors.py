"""A processor that lacks the AES instructions gets a back end that does not use them."""

import pytest

from harness import command, run


@pytest.mark.parametrize(
    ("preset", "cpu", "best"),
    [
        ("aarch64", "cortex-a53,neon=off,vfp=off", "neon"),  # NEON still runs: a Raspberry Pi 3
        ("armv7", "cortex-a9,neon=off", "portable"),
        ("host", "Haswell,-aes", "avx2"),  # whose GCM is then the portable one
    ],
)
def test_messages_are_right_without_aes_instructions(preset, cpu, best):
    output = run(*command(preset, "tests/gcm_vectors", cpu), "messages_match_the_model")
    passed = [line.split()[-1] for line in output.splitlines() if line.startswith("ok")]
    assert passed[-1] == best
