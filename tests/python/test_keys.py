"""Keys, agreement and signatures, against the Python model and real key files."""

import hashlib
import json
import os
import pickle
import sys

import pytest

from harness import shared
from oracle import fourq, signatures
from oracle.bincurve import CURVES
from oracle.x25519 import x25519

SECRET = bytes(range(1, 33))


@pytest.mark.parametrize("name", CURVES)
def test_binary_curves_match_the_model(nc, name):
    model = CURVES[name]
    d = model.n // 3
    key, point = nc.PrivateKey.from_int(d, name), model.public_key(d)
    pub = key.public_key()
    assert (key.curve, key.to_int(), pub.to_numbers()) == (name, d, point)
    assert pub.to_bytes() == model.encode(point)
    assert pub.to_bytes(compressed=True) == model.encode(point, True)
    assert nc.PublicKey.from_numbers(*point, name) == pub

    small = nc.PrivateKey.from_int(5, name)
    assert key.exchange(small.public_key()) == model.ecdh(5, point)
    assert key.exchange(small.public_key(), cofactor=True) == model.ecdh(5, point, True)

    signature = key.sign(b"message", hash="sha384", hedged=False)
    numbers = signatures.ecdsa_sign(model, d, "SHA-384", b"message")
    assert nc.signature_to_numbers(signature) == numbers
    assert nc.signature_from_numbers(*numbers) == signature
    assert pub.verify(signature, b"message", hash="sha384") is None
    with pytest.raises(nc.InvalidSignature, match="does not match"):
        pub.verify(signature, b"message")


def test_signing_options(nc):
    key = nc.PrivateKey.from_int(77, "K-233")
    pub, plain = key.public_key(), key.sign(b"m", hedged=False)
    assert (
        plain
        == key.sign(b"m", "SHA-256", hedged=False)
        == key.sign(hashlib.sha256(b"m").digest(), prehashed=True, hedged=False)
    )
    pub.verify(plain, hashlib.sha256(b"m").digest(), prehashed=True)
    hedged = [key.sign(b"m", **how) for how in ({}, {}, {"hedged": True}, {"scheme": "ecdsa"})]
    assert len({plain, *hedged}) == 5
    for signature in hedged:
        pub.verify(signature, b"m")

    schnorr = key.sign(bytearray(b"m"), scheme="schnorr")
    assert schnorr == signatures.sdsa_sign(CURVES["K-233"], 77, "SHA-256", b"m")
    pub.verify(schnorr, b"m", scheme="schnorr")

    r, s = nc.signature_to_numbers(plain)
    assert pub.encode_signature(plain) == r.to_bytes(29) + s.to_bytes(29)
    assert pub.decode_signature(r.to_bytes(30) + s.to_bytes(30)) == plain
    assert pub.decode_signature(pub.encode_signature(plain, "base64").decode()) == plain


@pytest.mark.parametrize(
    ("curve", "hash", "size"),
    [("K-163", None, 32), ("B-571", "sha1", 20), ("SchnorrQ-K12", None, 32)],
)
def test_a_digest_has_its_hashs_length_unless_that_is_none(nc, curve, hash, size):
    key, order = nc.generate_private_key(curve), b"Pay the bearer, from account 0017 1234, 100"
    pub, signature = key.public_key(), key.sign(order[:size], hash, prehashed=True)
    pub.verify(signature, order[:size], hash, prehashed=True)
    for wrong in (order, order[: size - 1]):
        with pytest.raises(nc.InvalidArgument, match=str(size)):
            key.sign(wrong, hash, prehashed=True)
        with pytest.raises(nc.InvalidArgument, match=str(size)):
            pub.verify(signature, wrong, hash, prehashed=True)
    pub.verify(key.sign(order, "none", prehashed=True), order, "None", prehashed=True)
    with pytest.raises(nc.InvalidArgument):
        key.sign(order, "none")


def test_a_precomputed_key_is_equal_and_gives_the_same_verdicts(nc):
    for curve in nc.CURVES:
        key = nc.generate_private_key(curve)
        pub = key.public_key()
        if curve in ("X25519", "FourQ"):
            with pytest.raises(nc.Unsupported, match="verify"):
                pub.precompute()
            continue
        fast = key.public_key().precompute().precompute()
        nc.generate_private_key(curve).public_key().precompute()  # It reuses what was freed.
        assert fast == pub and hash(fast) == hash(pub) and fast.export() == pub.export()
        assert pickle.dumps(fast) == pickle.dumps(pub)
        assert sys.getsizeof(fast._state) > sys.getsizeof(pub._state)
        for scheme in (None, "schnorr") if curve in CURVES else (None,):
            signature = key.sign(b"m", scheme=scheme)
            fast.verify(signature, b"m", scheme=scheme)
            with pytest.raises(nc.InvalidSignature):
                fast.verify(signature, b"n", scheme=scheme)
        if curve in CURVES:
            assert key.exchange(fast) == key.exchange(pub)


def test_every_bad_signature_is_invalid_signature(nc):
    key = nc.generate_private_key("K-163")
    pub, good = key.public_key(), key.sign(b"m")
    for bad in (b"", good + b"\0", good[:-1], pub.encode_signature(good)):
        with pytest.raises(nc.InvalidSignature, match="strict DER"):
            pub.verify(bad, b"m")
    with pytest.raises(nc.InvalidSignature, match="out of range"):
        pub.verify(nc.signature_from_numbers(1 << 400, 1), b"m")
    with pytest.raises(nc.InvalidSignature, match="63 bytes"):
        nc.generate_private_key("SchnorrQ").public_key().verify(bytes(63), b"m")


def test_other_families_match_the_model(nc):
    peer = nc.generate_private_key("X25519").public_key()
    assert nc.PrivateKey.from_bytes(SECRET, "x25519").exchange(peer) == x25519(
        SECRET, peer.to_bytes()
    )
    peer = nc.generate_private_key("FourQ").public_key()
    key = nc.load_private_key(SECRET.hex(), "FourQ")
    assert key.exchange(peer) == fourq.dh_shared(SECRET, peer.to_bytes(compressed=False))

    key = nc.PrivateKey.from_bytes(SECRET, "SchnorrQ")
    assert key.sign(b"m") == fourq.schnorrq_sign(SECRET, b"m")
    key.public_key().verify(key.sign(b"m"), b"m")
    key = nc.PrivateKey.from_bytes(SECRET, "SchnorrQ-K12")
    assert key.sign(b"m") == fourq.schnorrq_sign(SECRET, nc.kt128(b"m"), fourq.k12)
    identity = fourq.qubic_identity(key.public_key().to_bytes())
    assert key.public_key().export("qubic") == identity + b"\n"


def test_every_curve_round_trips_through_its_files(nc):
    assert len(nc.CURVES) == 15
    for curve in nc.CURVES:
        key = nc.generate_private_key(curve)
        private, public = key.export(passphrase="words", iterations=1), key.public_key().export()
        assert nc.load_private_key(private, passphrase="words").public_key() == key.public_key()
        assert nc.load_public_key(public) == key.public_key()
        with pytest.raises(nc.InvalidFormat, match="public key"):
            nc.load_private_key(public, curve)
        for form in (None, "der", "hex", "base64"):
            assert nc.load_private_key(key.export(form), curve).to_bytes() == key.to_bytes()
            assert nc.load_public_key(key.public_key().export(form), curve) == key.public_key()


def test_passphrases(nc):
    key = nc.generate_private_key("X25519")
    locked = key.export(passphrase="pässword", iterations=10)
    assert nc.load_private_key(locked, None, "pässword".encode()).to_bytes() == key.to_bytes()
    for wrong in (None, "password"):
        with pytest.raises(nc.InvalidPassphrase):
            nc.load_private_key(locked, passphrase=wrong)
    locked = key.export(passphrase=os.fsdecode(b"p\xe4ss"), iterations=1)
    assert nc.load_private_key(locked, None, b"p\xe4ss").to_bytes() == key.to_bytes()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("generate_private_key('P-256')", "Error", "P-256"),
        ("generate_private_key('K-163\\0')", "InvalidArgument", "NUL"),
        ("PrivateKey.from_int(0, 'K-163')", "InvalidPrivateKey", "range"),
        ("PrivateKey.from_int(-1, 'K-163')", "InvalidPrivateKey", "negative"),
        ("PrivateKey.from_int(1, 'X25519')", "Unsupported", "binary"),
        ("PublicKey.from_numbers(1, 2, 'K-163')", "InvalidPublicKey", "not on"),
        ("PublicKey.from_numbers(0, 1, 'K-163')", "InvalidPublicKey", "order|subgroup"),
        ("PublicKey.from_numbers(1 << 200, 1, 'K-163')", "InvalidPublicKey", "too large"),
        ("load_private_key('')", "InvalidFormat", "empty"),
        ("load_private_key('11' * 32)", "AmbiguousInput", "curve"),
        ("load_public_key(bytes(2 << 20))", "LimitExceeded", "large|limit"),
        ("binary.exchange(x.public_key())", "CurveMismatch", "K-163.*X25519"),
        ("x.exchange(PublicKey.from_bytes(bytes(32), 'X25519'))", "InvalidPublicKey", "order"),
        ("x.sign(b'')", "Unsupported", "cannot sign"),
        ("binary.sign(b'', hash='md5')", "InvalidArgument", "'md5'.*'sha256'"),
        ("binary.export('md6')", "InvalidArgument", "unknown format; .*'pem'"),
        ("binary.export(passphrase='')", "InvalidArgument", "empty"),
        ("binary.export(passphrase='a', iterations=2**32 + 1)", "Exception", "limit|fit"),
        ("generate_private_key('SchnorrQ').sign(b'', 'sha256')", "InvalidArgument", "own"),
        ("binary.sign('text')", "TypeError", "bytes-like"),
        ("binary.exchange(b'')", "TypeError", "PublicKey"),
        ("PrivateKey(bytes(32))", "TypeError", "from_bytes"),
        ("generate_private_key(283)", "TypeError", "str"),
    ],
)
def test_errors_name_their_cause(nc, call, error, words):
    keys = {"binary": nc.generate_private_key("K-163"), "x": nc.generate_private_key("X25519")}
    names = vars(nc) | keys
    with pytest.raises(eval(error, names), match=words):
        eval(call, names)


def load(nc, entry):
    data = shared(f"keyfiles/{entry['file']}").read_bytes()
    curve = entry.get("user_supplies", {}).get("curve")
    if "private" in entry["kind"]:
        return nc.load_private_key(data, curve, entry.get("passphrase"))
    return nc.load_public_key(data, curve)


def test_real_files_agree_with_leading_zeros_kept(nc):
    manifest = json.loads(shared("keyfiles/manifest.json").read_text())
    files = {entry["file"]: entry for entry in manifest["files"]}
    peers = [entry for entry in files.values() if "ecdh" in entry]
    assert any(entry["ecdh"]["secret_hex"].startswith("00") for entry in peers)
    for entry in peers:
        own = files[entry["ecdh"]["private_key_file"]]
        assert load(nc, own).public_key().to_bytes().hex() == own["public_key_hex"]
        assert load(nc, own).exchange(load(nc, entry)).hex() == entry["ecdh"]["secret_hex"]
    scalars = [entry for entry in files.values() if "private_key_hex" in entry]
    assert scalars
    for entry in scalars:
        key = nc.PrivateKey.from_bytes(bytes.fromhex(entry["private_key_hex"]), entry["algorithm"])
        assert key.public_key().to_bytes().hex() == entry["public_key_hex"]
