"""What is signed, and with which nonce."""

import hashlib

import pytest

from oracle import fourq
from tests.cli.support import HASHES, key_pair, ncv, refused, save


def test_ecdsa_is_hedged_unless_told_otherwise():
    key_pair("K-283")
    for words in ([], ["--prehashed"]):
        sign = ["sign", "--key", "key", *words, save("message", bytes(32))]
        fixed = ncv(*sign, "--deterministic")
        assert fixed == ncv(*sign, "--deterministic")
        sigs = {fixed, ncv(*sign), ncv(*sign)}
        assert len(sigs) == 3
        for sig in sigs:
            ncv("verify", "--pub", "key.pub", "--sig", save("sig", sig), *words, "message")


@pytest.mark.parametrize(
    ("curve", "words"), [("K-283", ["--scheme", "schnorr"]), ("SchnorrQ", []), ("SchnorrQ-K12", [])]
)
def test_schnorr_is_deterministic_unless_told_otherwise(curve, words):
    key_pair(curve)
    sign = ["sign", "--key", "key", *words]
    assert ncv(*sign) == ncv(*sign) == ncv(*sign, "--deterministic")
    sigs = {ncv(*sign), ncv(*sign, "--hedged"), ncv(*sign, "--hedged")}
    assert len(sigs) == 3
    for sig in sigs:
        ncv("verify", "--pub", "key.pub", "--sig", save("sig", sig), *words)


@pytest.mark.parametrize("curve", ["K-163", "SchnorrQ-K12"])
def test_a_message_is_not_taken_for_a_digest(curve):
    key_pair(curve)
    order = save("order", "Pay to the order of account 12345678 the sum of 10\n")
    sign = ["sign", "--key", "key", "--prehashed"]
    verify = ["verify", "--pub", "key.pub", "--sig", "sig", "--prehashed"]
    save("sig", ncv(*sign, "--hash", "none", order))
    ncv(*verify, "--hash", "none", order)
    for words in (sign, verify):
        for digest in (order, save("hex", "ab" * 32), save("short", bytes(31))):
            line = refused(*words, digest)
            assert f"{digest}: wrong length" in line and "32 raw bytes" in line
            assert "decode it if it is hex" in line


@pytest.mark.parametrize("name", HASHES)
def test_a_digest_has_the_length_of_the_named_hash(name):
    key_pair("K-233")
    digest = hashlib.new(name, b"message").digest()
    sign = ["sign", "--key", "key", "--deterministic", "--hash", name]
    assert ncv(*sign, "--prehashed", stdin=digest) == ncv(*sign, stdin=b"message")
    assert f"has {len(digest)} raw bytes" in refused(*sign, "--prehashed", stdin=digest + b"\n")


def test_the_hash_none_signs_as_sha256_does_and_all_of_a_qubic_message():
    key_pair("K-233")
    sign = ["sign", "--key", "key", "--deterministic", "--prehashed", save("digest", bytes(32))]
    assert ncv(*sign, "--hash", "none") == ncv(*sign)
    key = ["--key", save("secret", "07" * 32), "--curve", "SchnorrQ-K12"]
    sig = ncv("sign", *key, "--prehashed", "--hash", "none", stdin=b"hello")
    assert sig == fourq.schnorrq_sign(b"\7" * 32, b"hello", fourq.k12)


def test_a_failed_check_names_the_hash_that_it_assumed():
    key_pair("K-163")
    verify = ["verify", "--pub", "key.pub", "--sig"]
    save("sig", ncv("sign", "--key", "key", "--hash", "sha1"))
    assert "SHA-256" in refused(*verify, "sig", status=1)
    assert "SHA-384" in refused(*verify, "sig", "--hash", "sha384", status=1)


@pytest.mark.parametrize("curve", ["FourQ", "SchnorrQ", "SchnorrQ-K12"])
def test_fourq_keys_say_their_curve_and_kind(curve):
    public = key_pair(curve)
    assert "private key is needed" in refused("pubkey", "--key", "key.pub", "--curve", curve)
    assert "public key is needed" in refused("pubkey", "--pub", "key", "--curve", curve)
    assert f"is on the curve {curve}," in refused("pubkey", "--key", "key", "--curve", "X25519")
    assert ncv("pubkey", "--pub", "key.pub", "--format", "hex").decode() == public + "\n"
