"""Each processor gets code that it can run. CTest's own processors lack some of the tiers."""

import pytest

from harness import command, run


def passed(preset, program, cpu, *case):
    """The tiers on which the cases ran, in order."""
    output = run(*command(preset, f"tests/gcm_{program}", cpu), *case)
    return [line.split()[-1] for line in output.splitlines() if line.startswith("ok")]


@pytest.mark.parametrize(
    ("preset", "cpu", "best"),
    [
        ("aarch64", "cortex-a53,neon=off,vfp=off", "neon"),  # NEON still runs: a Raspberry Pi 3
        ("armv7", "cortex-a9,neon=off", "portable"),
        ("host", "Haswell,-aes", "avx2"),  # whose GCM is then the portable one
        ("host", "Westmere", "sse"),
    ],
)
def test_messages_are_right_on_lesser_processors(preset, cpu, best):
    assert passed(preset, "vectors", cpu, "messages_match_the_model")[-1] == best


@pytest.mark.parametrize("program", ["vectors", "buffers", "changing"])
def test_a_32_bit_program_on_armv8_uses_its_instructions(program, monkeypatch):
    monkeypatch.setenv("NCV_BACKEND", "pmull")
    assert "pmull" in passed("armv7", program, "max")
