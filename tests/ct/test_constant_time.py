"""Every module's cases, on every back end. NCV_BUILD_DIR names other builds to check."""

import pytest

from ct import driver, margins
from harness import EMULATORS, FULL, built

STEERED = ["leaky_index", "leaky_branch", "leaky_after_verdict", "leaky_after_result"]
WATCHED = {
    "short_wipe": "spill leaves secrets on the stack",
    "kept_register": "linger leaves secrets in vector registers",
    "deep_stack": "bytes of stack",
    "clobbered_register": "clobber changes a callee-saved register",
    "false_claim": "never calls ncv_status_text",
}


@pytest.mark.parametrize("preset", EMULATORS)
@pytest.mark.parametrize("module", driver.MODULES)
def test_secrets_steer_nothing_and_do_not_linger(module, preset):
    lines = driver.complaints(built(preset, ""), preset, module, FULL)
    assert not lines, "\n".join(lines)


@pytest.mark.parametrize("preset", EMULATORS)
def test_planted_faults_are_caught(preset, monkeypatch):
    monkeypatch.delenv("NCV_CT_ONLY", raising=False)
    result = driver.check(built(preset, ""), preset, "ct", "portable")
    caught = {label.split("/")[0]: text for label, text in result.findings}
    expected = WATCHED | dict.fromkeys(STEERED, "steers" if preset == "host" else "differ")
    if preset != "host":
        expected["leaky_index"] = "address differs at look_up"
        expected["leaky_branch"] = "branch differs at branch"
    if preset == "aarch64":
        expected["secret_product"] = "square divides a secret, or multiplies it"
        assert "square" in result.details.split()
    assert caught.keys() == expected.keys()
    assert all(text in caught[case] for case, text in expected.items()), caught
    assert sum(run.label.startswith("lawful") for run in result.runs) >= 4


@pytest.mark.parametrize("module", ["ec2m", "fourq", "keyfile", "x25519"])
def test_calls_with_private_keys_set_the_dit_bit_and_restore_it(module):
    states = {
        rest for kind, _, rest in margins.report("aarch64", module, "pmull") if kind == "timing"
    }
    assert states and not [state for state in states if not state.endswith("set, restored")]


def test_margins_and_a_clear_dit_bit_are_reported():
    lines = [
        line for line in margins.report("aarch64", "ct", "portable") if "lawful_wipe" in line[1]
    ]
    ((margin, depth),) = margins.least(lines).values()
    assert 2048 <= depth < 2200 and 900 < margin < 1150
    assert [rest for kind, _, rest in lines if kind == "timing"] == ["spill clear"]
