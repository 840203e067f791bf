"""Files made by other tools, each with the result that its manifest expects."""

import json
import re

import pytest

from harness import SHARED
from tests.cli.support import call, inspect, ncv, public_hex, refused, save

ENTRIES = [
    {**entry, "path": manifest.parent / entry["file"]}
    for manifest in (SHARED / "keyfiles/manifest.json", SHARED / "reported/manifest.json")
    if manifest.exists()
    for entry in json.loads(manifest.read_text())["files"]
    if entry["kind"] != "gcm-vector"
]
BY_PATH = {entry["path"]: entry for entry in ENTRIES}

# Where the manifest allows either, these load and the others are refused.
LOADED = {
    "label-mismatch",
    "legacy-pem-encryption",
    "octet-string-wrapper",
    "source-code",
    "unsupported-cipher",
}

CAUSES = {
    "empty": "is empty",
    "openssh-format": "OpenSSH",
    "parameters-only": "only the parameters",
    "pkcs12": "PKCS#12",
    "point-not-on-curve": "not on the curve",
    "public-key-mismatch": "does not match",
    "truncated": "cut short",
    "unsupported-algorithm": "algorithm is not supported",
    "unsupported-curve": "not supported",
    "unsupported-kdf": "scrypt",
}


def each(select):
    chosen = [pytest.param(entry, id=entry["file"]) for entry in ENTRIES if select(entry)]
    absent = pytest.mark.skip(f"the public test files are not in {SHARED}")
    return pytest.mark.parametrize("entry", chosen if ENTRIES else [pytest.param({}, marks=absent)])


def path(entry, field="file"):
    return entry["path"].with_name(entry[field])


def key_words(file, passphrase=True):
    entry = BY_PATH[file]
    public = entry["kind"] in ("public-key", "certificate", "certificate-request")
    words = ["--pub" if public else "--key", file]
    if "user_supplies" in entry:
        words += ["--curve", entry["user_supplies"]["curve"]]
    if passphrase and "passphrase" in entry:
        words += ["--passphrase-file", save("passphrase", entry["passphrase"] + "\n")]
    return words


def is_signature(entry):
    return entry["kind"].endswith("signature")


@each(lambda entry: "expect" in entry and not is_signature(entry))
def test_key_loads_or_is_refused_with_its_cause(entry):
    words = key_words(path(entry))
    expect = entry["expect"]
    if expect == "load-or-refuse":
        expect = "load" if entry["refusal_cause"] in LOADED else "refuse"
    if expect == "refuse":
        name, cause = refused("pubkey", *words).split(": ", 2)[1:]
        assert name == str(path(entry))
        assert re.search(entry.get("message_matches") or CAUSES[entry["refusal_cause"]], cause)
        assert "message_matches" not in entry or not re.search("damaged|cut short", cause)
        if entry["refusal_cause"] in ("unsupported-algorithm", "unsupported-curve"):
            assert ("163-bit" if "explicit" in entry["file"] else entry["algorithm"]) in cause
        return

    assert public_hex(*words) == entry["public_key_hex"]
    description = inspect(*words)
    assert description["public_key"] == entry["public_key_hex"]
    assert ("qubic_identity" in description) == (entry["algorithm"] == "SchnorrQ-K12")
    assert "identity" not in entry or description["qubic_identity"] == entry["identity"]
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
    words = key_words(path(entry), passphrase=False)
    assert "passphrase is missing" in refused("pubkey", *words)
    assert "wrong passphrase" in refused("pubkey", *words, "--passphrase-file", save("p", "no"))


@each(lambda entry: "ecdh" in entry)
def test_secret_has_full_length_in_plain_and_cofactor_form(entry):
    ecdh = entry["ecdh"]
    words = [
        "derive",
        *key_words(path(entry).with_name(ecdh["private_key_file"])),
        "--pub",
        path(entry),
    ]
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
        pub = key_words(path(entry, "public_key_file"))
    else:
        pub = ["--pub", save("pub", entry["public_key_hex"]), "--curve", entry["algorithm"]]
    how = ["--hash", entry["hash"]] if entry["kind"] == "ecdsa-signature" else []
    how += ["--prehashed", "--hash", "none"] if entry.get("prehashed") else []
    sig, message = path(entry), path(entry, "message_file")
    verify = ["verify", *pub, "--sig", sig, *how]
    assert call(*verify, message).returncode == (entry["expect"] == "invalid")
    assert "invalid" in refused(*verify, stdin=b"another message", status=1)
    if "digest_hex" in entry:
        ncv(*verify, "--prehashed", stdin=bytes.fromhex(entry["digest_hex"]))
    if "deterministic" in entry:
        expected = bytes.fromhex(sig.read_text()) if sig.suffix == ".hex" else sig.read_bytes()
        key = key_words(path(entry, "private_key_file"))
        assert ncv("sign", "--deterministic", *key, *how, message) == expected
