"""Files made by other tools, each with the result that its manifest expects."""

import json

import pytest

from harness import SHARED, shared
from tests.cli.support import call, inspect, ncv, public_hex, refused, save

MANIFEST = SHARED / "keyfiles/manifest.json"
ENTRIES = json.loads(MANIFEST.read_text())["files"] if MANIFEST.exists() else []
BY_NAME = {entry["file"]: entry for entry in ENTRIES}

CAUSES = {
    "empty": "is empty",
    "legacy-pem-encryption": "legacy",
    "openssh-format": "OpenSSH",
    "parameters-only": "only the parameters",
    "pkcs12": "PKCS#12",
    "point-not-on-curve": "not on the curve",
    "public-key-mismatch": "does not match",
    "truncated": "cut short",
    "unsupported-algorithm": "algorithm is not supported",
    "unsupported-cipher": "cipher 3DES",
    "unsupported-curve": "not supported",
    "unsupported-kdf": "scrypt",
}


def each(select):
    chosen = [pytest.param(entry, id=entry["file"]) for entry in ENTRIES if select(entry)]
    absent = pytest.mark.skip(f"the public test files are not in {SHARED}")
    return pytest.mark.parametrize("entry", chosen if ENTRIES else [pytest.param({}, marks=absent)])


def path(name):
    return shared(f"keyfiles/{name}")


def key_words(name, passphrase=True):
    entry = BY_NAME[name]
    public = entry["kind"] in ("public-key", "certificate", "certificate-request")
    words = ["--pub" if public else "--key", path(name)]
    if "user_supplies" in entry:
        words += ["--curve", entry["user_supplies"]["curve"]]
    if passphrase and "passphrase" in entry:
        words += ["--passphrase-file", save("passphrase", entry["passphrase"] + "\n")]
    return words


def is_signature(entry):
    return entry["kind"].endswith("signature")


@each(lambda entry: "expect" in entry and not is_signature(entry))
def test_key_loads_or_is_refused_with_its_cause(entry):
    words = key_words(entry["file"])
    expect = entry["expect"]
    if expect == "load-or-refuse":
        expect = "load" if entry["refusal_cause"] == "label-mismatch" else "refuse"
    if expect == "refuse":
        name, cause = refused("pubkey", *words).split(": ", 2)[1:]
        assert name == str(path(entry["file"]))
        assert CAUSES[entry["refusal_cause"]] in cause
        if entry["refusal_cause"] in ("unsupported-algorithm", "unsupported-curve"):
            assert ("163-bit" if "explicit" in entry["file"] else entry["algorithm"]) in cause
        return

    assert public_hex(*words) == entry["public_key_hex"]
    description = inspect(*words)
    assert description["public_key"] == entry["public_key_hex"]
    assert description.get("qubic_identity") == entry.get("identity")
    assert ("not checked" in description.get("note", "")) == entry["kind"].startswith("certificate")
    if "public_key_uncompressed_hex" in entry:
        assert public_hex(*words, "--uncompressed") == entry["public_key_uncompressed_hex"]
    if "user_supplies" in entry:
        assert "--curve" in refused("pubkey", *words[:2])
    if "private_key_hex" in entry:
        assert entry["private_key_hex"][4:20] not in str(description)
        scalar = save("scalar", entry["private_key_hex"])
        assert public_hex("--key", scalar, "--curve", entry["algorithm"]) == entry["public_key_hex"]


@each(lambda entry: "passphrase" in entry and entry["expect"] == "load")
def test_missing_and_wrong_passphrases_are_told_apart(entry):
    words = key_words(entry["file"], passphrase=False)
    assert "passphrase is missing" in refused("pubkey", *words)
    assert "wrong passphrase" in refused("pubkey", *words, "--passphrase-file", save("p", "no"))


@each(lambda entry: "ecdh" in entry)
def test_secret_has_full_length_in_plain_and_cofactor_form(entry):
    ecdh = entry["ecdh"]
    words = ["derive", *key_words(ecdh["private_key_file"]), "--pub", path(entry["file"])]
    forms = {
        "secret_hex": [],
        "cofactor_secret_hex": ["--cofactor"],
        "x963_sha256_info_test_hex": ["--kdf", "x963", "--length", 48, "--info", "test"],
    }
    for name in forms.keys() & ecdh.keys():
        assert ncv(*words, *forms[name]).decode() == ecdh[name] + "\n"


@each(is_signature)
def test_signature_gets_its_verdict(entry):
    if "public_key_file" in entry:
        pub = key_words(entry["public_key_file"])
    else:
        pub = ["--pub", save("pub", entry["public_key_hex"]), "--curve", entry["algorithm"]]
    how = ["--hash", entry["hash"]] if entry["kind"] == "ecdsa-signature" else []
    sig, message = path(entry["file"]), path(entry["message_file"])
    verify = ["verify", *pub, "--sig", sig, *how]
    assert call(*verify, message).returncode == {"valid": 0, "invalid": 1}[entry["expect"]]
    assert "invalid" in refused(*verify, stdin=b"another message", status=1)
    if "digest_hex" in entry:
        ncv(*verify, "--prehashed", stdin=bytes.fromhex(entry["digest_hex"]))
    if "deterministic" in entry:
        expected = bytes.fromhex(sig.read_text()) if sig.suffix == ".hex" else sig.read_bytes()
        key = key_words(entry["private_key_file"])
        assert ncv("sign", "--deterministic", *key, *how, message) == expected
