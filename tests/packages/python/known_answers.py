"""Checks an installed package and its command against RFC 7748 and RFC 6979."""

import subprocess
import sysconfig
from pathlib import Path

import neoncurve

key = neoncurve.load_private_key(
    "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a", "X25519"
)
peer = neoncurve.load_public_key(
    "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f", "X25519"
)
assert (
    key.exchange(peer).hex() == "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
)

key = neoncurve.PrivateKey.from_int(0x9A4D6792295A7F730FC3F2B49CBC0F62E862272F, "sect163k1")
signature = key.sign(b"sample", hash="sha256", hedged=False)
assert neoncurve.signature_to_numbers(signature) == (
    0x113A63990598A3828C407C0F4D2438D990DF99A7F,
    0x1313A2E03F5412DDB296A22E2C455335545672D9F,
)
key.public_key().verify(signature, b"sample", hash="sha256")

# A secret that starts with a zero byte, from tools/oracle.
peer = neoncurve.PrivateKey.from_int(3, "sect163k1").public_key()
assert key.exchange(peer).hex() == "0021cc989a0ac61ad7c94c9cc68f83133a28d4322e"

command = Path(sysconfig.get_path("scripts")) / "neoncurve"
made = subprocess.check_output([command, "keygen", "--curve", "K-283"])
assert neoncurve.load_private_key(made).curve == "K-283"
print("known answers match on", neoncurve.backends()["binary"])
