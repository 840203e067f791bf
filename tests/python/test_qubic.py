"""Qubic's conventions, and docs/qubic.md. The crate's tests run that page's Rust."""

import os
import re

import pytest

from harness import ROOT, built, run, shared
from oracle import fourq

PAGE = (ROOT / "docs/qubic.md").read_text()
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL))


def test_the_pages_figures_are_the_models(nc):
    subseed = fourq.k12(bytes(55))[:32]
    assert f"`{subseed.hex()[:8]}…`" in PAGE and f"`{fourq.k12(subseed).hex()[:8]}…`" in PAGE
    assert nc.load_private_key("a" * 55, "SchnorrQ-K12").to_bytes() == subseed
    signature = fourq.schnorrq_sign(subseed, fourq.k12(b"hello")[:32], fourq.k12)
    assert BLOCKS["text"].split()[1] == signature.hex()


def test_each_language_prints_the_same_signature(python, tmp_path):
    assert python("-c", BLOCKS["python"]) == BLOCKS["text"]
    path = f"{built('host', 'neoncurve').parent}{os.pathsep}{os.environ['PATH']}"
    output = run("sh", "-ec", BLOCKS["sh"], cwd=tmp_path, env=os.environ | {"PATH": path})
    assert output == BLOCKS["text"]
    options = ["-I", ROOT / "include", "-xnone", built("host", "libneoncurve.a")]
    run("cc", "-xc", "-", *options, "-o", tmp_path / "a", input=BLOCKS["c"])
    assert run(tmp_path / "a") == BLOCKS["text"]


@pytest.mark.parametrize("data", [bytes(32), b"\1" + bytes(31), b"\xff" * 32, bytes(range(32))])
def test_any_bytes_have_an_identity_in_either_case(nc, data):
    text = fourq.qubic_identity(data).decode()
    assert nc.qubic.to_identity(bytearray(data)) == text
    assert nc.qubic.to_identity(data, lower=True) == text.lower()
    for spelt in (text, text.lower(), f" {text}\r\n"):
        assert nc.qubic.from_identity(spelt) == data
    for bad, words in (
        (text[:9] + "AB"[text[9] == "A"] + text[10:], "checksum"),
        ("Z" * 60, "checksum"),
        (text[1:], "not 59"),
        (text.capitalize(), "one case"),
        ("É" + text[1:], "A to Z"),
    ):
        with pytest.raises(nc.InvalidFormat, match=words):
            nc.qubic.from_identity(bad)
    with pytest.raises(nc.InvalidArgument, match="32 bytes"):
        nc.qubic.to_identity(data[1:])


def test_a_new_seed_signs_with_or_without_hedging(nc):
    seed = nc.qubic.generate_seed()
    assert re.fullmatch("[a-z]{55}", seed) and seed != nc.qubic.generate_seed()
    key = nc.load_private_key(seed, "SchnorrQ-K12")
    signatures = {key.sign(b"m", hedged=how) for how in (None, False, True, True)}
    assert len(signatures) == 3
    for signature in signatures:
        key.public_key().verify(signature, b"m")


def test_a_wallets_signature_verifies(nc):
    identity, signature, message = (
        shared(f"reported/qubic-{name}.txt").read_bytes()
        for name in ("identity", "wallet-sig", "message")
    )
    pub = nc.load_public_key(identity, "SchnorrQ-K12")
    pub.verify(pub.decode_signature(signature), message, "none", prehashed=True)
