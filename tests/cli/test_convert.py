"""Private keys from one form to another, and Qubic's forms."""

import os
import re
from pathlib import Path

import pytest

from oracle import fourq
from tests.cli.support import inspect, key_pair, ncv, openssl, public_hex, refused, save


@pytest.mark.parametrize("curve", ["K-233", "B-251", "X25519", "FourQ", "SchnorrQ", "SchnorrQ-K12"])
def test_a_key_goes_to_each_form_and_back(curve):
    key_pair(curve)
    forms = [["--format", name] for name in ("der", "hex", "base64", "raw")]
    forms += {"K-233": [["--sec1"], ["--explicit"]], "X25519": [["--format", "jwk"]]}.get(curve, [])
    key = Path("key").read_bytes()
    for form in forms:
        other = ncv("convert", "--key", "key", *form)
        assert other != key == ncv("convert", "--key", "-", "--curve", curve, stdin=other)


def test_a_passphrase_is_added_changed_and_removed():
    key_pair("SchnorrQ")
    first, second = save("first", "one\n"), save("second", "two\n")
    ncv("convert", "--key", "key", "--new-passphrase-file", first, "-o", "a")
    ncv(
        "convert",
        "--key",
        "a",
        "--passphrase-file",
        first,
        "--new-passphrase-file",
        second,
        "-o",
        "b",
    )
    assert inspect("b")["kind"] == "encrypted private key" and os.stat("b").st_mode & 0o77 == 0
    assert "wrong passphrase" in refused("convert", "--key", "b", "--passphrase-file", first)
    assert ncv("convert", "--key", "b", "--passphrase-file", second) == Path("key").read_bytes()


def test_a_passphrase_that_was_meant_to_encrypt_gives_no_plain_key():
    key_pair("X25519")
    words = ["convert", "--key", "key", "--passphrase-file", save("word", "one\n")]
    assert "use --new-passphrase-file" in refused(*words)
    assert b"ENCRYPTED" in ncv(*words, "--new-passphrase-file", "word")


@pytest.mark.parametrize(
    ("arc", "curve"), list(enumerate(["FourQ", "SchnorrQ", "SchnorrQ-K12"], 1))
)
def test_fourq_files_have_the_documented_identifiers(arc, curve):
    key_pair(curve)
    for name in ("key", "key.pub"):
        dump = openssl("asn1parse", "-in", name).decode()
        assert f":2.25.93396433292687553081337206938004555714.{arc}\n" in dump


def test_a_new_qubic_seed_is_the_key_that_the_model_makes_of_it():
    keygen = ["keygen", "--curve", "SchnorrQ-K12", "--format", "qubic"]
    ncv(*keygen, "-o", "seed")
    seed = Path("seed").read_bytes()
    assert re.fullmatch(rb"[a-z]{55}\n", seed) and seed != ncv(*keygen)
    assert os.stat("seed").st_mode & 0o77 == 0
    ncv("convert", "--key", "seed", "--curve", "SchnorrQ-K12", "-o", "key")
    secret = fourq.qubic_secret(seed.strip())
    assert public_hex("--key", "key") == fourq.schnorrq_public_key(secret, fourq.k12).hex()


def test_a_qubic_wallets_signature_is_read_with_its_checksum():
    key_pair("SchnorrQ-K12")
    how = ["--prehashed", "--hash", "none", save("message", "This address is mine")]
    sig = ncv("sign", "--key", "key", *how)
    digits = (sig + fourq.k12(sig)[:1]).hex()
    letters = digits.translate(str.maketrans("0123456789abcdef", "ABCDEFGHIJKLMNOP"))
    verify = ["verify", "--pub", "key.pub", *how, "--sig"]
    for text in (letters, f'"{letters.lower()}"\r\n'):
        ncv(*verify, save("sig", text))
    typo = letters[:-1] + ("A" if letters[-1] != "A" else "B")
    assert "checksum" in refused(*verify, save("sig", typo))


def test_qubic_seeds_identities_and_digests_follow_the_model():
    seed = "qubicseed" * 6 + "z"
    secret = fourq.qubic_secret(seed.encode())
    public = fourq.schnorrq_public_key(secret, fourq.k12)
    key = ["--key", save("seed", seed + "\r\n"), "--curve", "schnorrq-k12"]
    identity = ncv("pubkey", *key, "--format", "qubic").decode().strip()
    assert identity == fourq.qubic_identity(public).decode()

    message = bytes(100_000)  # Longer than the command's buffer, and than a KT128 chunk.
    digest = fourq.k12(message)[:32]
    sig = save("sig", ncv("sign", *key, stdin=message))
    assert ncv("sign", *key, "--prehashed", stdin=digest) == fourq.schnorrq_sign(
        secret, digest, fourq.k12
    )
    verify = ["verify", "--curve", "SchnorrQ-K12", "--sig", sig, "--prehashed", "--pub"]
    ncv(*verify, save("identity", identity), stdin=digest)
    assert "checksum" in refused(*verify, save("typo", identity[::-1]), stdin=digest)
    assert "SchnorrQ-K12" in refused("pubkey", "--key", "seed", "--curve", "SchnorrQ")
    assert "55 small letters" in refused("pubkey", *key[2:], "--key", save("short", seed[1:]))
