"""Keys and signatures as one version wrote them. A release that adds a format adds a file:

    PYTHONPATH=tests python3 -m compat.stored tests/compat/stored/VERSION.json [CURVE]...

No such file is ever changed or removed. The keys are for tests only.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import built

BINARY = ["K-163", "B-163", "K-233", "B-233", "B-251", "K-283", "B-283"]
BINARY += ["K-409", "B-409", "K-571", "B-571"]
ON_FOURQ = ["FourQ", "SchnorrQ", "SchnorrQ-K12"]
BARE = ["--format hex", "--format base64", "--format raw"]
ENCRYPTED = "--passphrase-file passphrase"
# By curve, the options of each command. Every curve also has the defaults.
KEYS = {
    "K-283": ["--format der", "--sec1", "--explicit", "--compressed", ENCRYPTED, *BARE],
    "X25519": ["--format der", "--format jwk", f"{ENCRYPTED} --format der", *BARE],
    **{curve: ["--format der", ENCRYPTED, *BARE] for curve in ON_FOURQ},
}
PUBLIC = {
    "K-283": ["--format der", "--explicit", "--compressed", "--compressed --format hex", *BARE],
    "X25519": ["--format der", "--format jwk", *BARE],
    "FourQ": ["--format der", "--uncompressed", "--uncompressed --format hex", *BARE],
    "SchnorrQ": ["--format der", *BARE],
    "SchnorrQ-K12": ["--format der", "--format qubic", *BARE],
}
SIGNATURES = {
    **{curve: ["", "--scheme schnorr"] for curve in BINARY},
    "K-283": ["", "--hash sha1", "--hash sha512", "--scheme schnorr --hash sha384", *BARE],
    "SchnorrQ": ["", *BARE[:2]],
    "SchnorrQ-K12": ["", "--prehashed"],
}
SECRETS = {
    **{curve: [""] for curve in [*BINARY, "FourQ"]},
    "K-283": ["", "--cofactor", "--kdf x963 --length 40 --info stored"],
    "X25519": ["", "--kdf hkdf --length 40 --info stored"],
}


def as_text(data):
    return data.decode() if data.isascii() and data.endswith(b"\n") else f"0x{data.hex()}"


def as_bytes(text):
    return text.encode() if text.endswith("\n") else bytes.fromhex(text[2:])


def neoncurve(directory, curve, words, **files):
    """Runs the command where it finds `files`, a message and a passphrase."""
    common = {"message": "A message of thirty-two bytes..\n", "passphrase": "stored\n"}
    for name, text in (common | files).items():
        (directory / name).write_bytes(as_bytes(text))
    command = [built("host", "neoncurve"), *words.split(), "--curve", curve]
    done = subprocess.run(command, cwd=directory, capture_output=True, check=False)
    assert done.returncode == 0, f"{curve}: {words}: {done.stderr.decode()}"
    return as_text(done.stdout)


def wire_form(directory, curve, key):
    words = f"pubkey --key key --format hex {ENCRYPTED}"
    return neoncurve(directory, curve, words, key=key)


def written(directory, curve):
    """Each output but a private key comes from the first private key."""
    keys = {o: neoncurve(directory, curve, f"keygen {o}") for o in ["", *KEYS.get(curve, [])]}
    if curve == "SchnorrQ-K12":
        keys["a Qubic seed"] = "storedseed" * 5 + "tests\n"
    files = {"key": keys[""], "peer": wire_form(directory, curve, keys[""])}
    commands = [f"pubkey --key key {o}" for o in ["", *PUBLIC.get(curve, [])]]
    commands += [f"sign --key key --deterministic message {o}" for o in SIGNATURES.get(curve, [])]
    commands += [f"derive --key key --pub peer {o}" for o in SECRETS.get(curve, [])]
    return {
        "keys": [[key, wire_form(directory, curve, key)] for key in keys.values()],
        "outputs": {c.strip(): neoncurve(directory, curve, c, **files) for c in commands},
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        curves = sys.argv[2:] or [*BINARY, "X25519", *ON_FOURQ]
        everything = {curve: written(Path(name), curve) for curve in curves}
    with Path(sys.argv[1]).open("x") as file:
        file.write(json.dumps(everything, indent=1) + "\n")
