"""The command against OpenSSL, both ways."""

import hashlib
import itertools
import json
from pathlib import Path

import pytest

from oracle import keyfiles
from oracle.bincurve import CURVES
from tests.cli.support import (
    HASHES,
    SEC_NAMES,
    inspect,
    key_pair,
    ncv,
    openssl,
    public_hex,
    refused,
    save,
)


def openssl_pair(curve, name):
    if curve == "X25519":
        openssl("genpkey", "-algorithm", curve, "-out", name)
    elif SEC_NAMES[curve]:
        openssl("ecparam", "-name", SEC_NAMES[curve], "-genkey", "-out", name)
    else:
        parameters = save("parameters.der", keyfiles.explicit_parameters(CURVES[curve]))
        openssl("ecparam", "-inform", "DER", "-in", parameters, "-genkey", "-out", name)
    openssl("pkey", "-in", name, "-pubout", "-out", f"{name}.pub")


def message_with_leading_zero_digest(hash_name):
    messages = (b"message %d" % i for i in itertools.count())
    return next(m for m in messages if hashlib.new(hash_name, m).digest()[0] == 0)


@pytest.mark.parametrize("curve", CURVES)
def test_signatures_verify_both_ways_under_every_hash(curve):
    key_pair(curve, "ours")
    openssl_pair(curve, "theirs")
    for name in HASHES:
        save("message", message_with_leading_zero_digest(name))
        save("sig", ncv("sign", "--key", "theirs", "--hash", name, "message"))
        openssl("dgst", f"-{name}", "-verify", "theirs.pub", "-signature", "sig", "message")
        save("sig", openssl("dgst", f"-{name}", "-sign", "ours", "message"))
        ncv("verify", "--pub", "ours.pub", "--sig", "sig", "--hash", name, "message")


@pytest.mark.parametrize("curve", [*CURVES, "X25519"])
def test_secrets_and_key_files_equal_those_of_openssl(curve):
    key_pair(curve, "ours")
    openssl_pair(curve, "theirs")
    assert openssl("pkey", "-in", "ours", "-check", "-noout") == b"Key is valid\n"
    assert openssl("pkey", "-in", "ours") == Path("ours").read_bytes()
    assert ncv("pubkey", "--key", "theirs") == Path("theirs.pub").read_bytes()
    derive = ["derive", "--key", "ours", "--pub", "theirs.pub", "--format", "raw"]
    theirs = ["pkeyutl", "-derive", "-inkey", "theirs", "-peerkey", "ours.pub"]
    assert ncv(*derive) == openssl(*theirs)
    if curve != "X25519":
        assert ncv(*derive, "--cofactor") == openssl(*theirs, "-pkeyopt", "ecdh_cofactor_mode:1")


@pytest.mark.parametrize("curve", CURVES)
def test_compression_picks_the_bit_that_openssl_does(curve):
    # A point and its negative have both prefixes between them.
    E = CURVES[curve]
    for point in (E.G, E.neg(E.G)):
        save("pub", keyfiles.public_key_info(E, point))
        convert = ["ec", "-pubin", "-inform", "DER", "-in", "pub", "-outform", "DER", "-conv_form"]
        compressed = openssl(*convert, "compressed")
        ours = bytes.fromhex(public_hex("--pub", "pub", "--compressed"))
        assert compressed.endswith(ours)
        for theirs in (compressed, openssl(*convert, "hybrid")):
            assert public_hex("--pub", "-", stdin=theirs) == E.encode(point).hex()


@pytest.mark.parametrize("curve", ["K-163", "K-409"])
def test_the_largest_scalar_works_in_cofactor_mode(curve):
    E = CURVES[curve]
    save("key", hex(E.n - 1))
    save("pub", E.encode(E.G))
    secret = ncv("derive", "--key", "key", "--pub", "pub", "--curve", curve, "--cofactor")
    assert int(secret, 16) == E.mul(E.h, E.G)[0]


@pytest.mark.parametrize(("kdf", "salt"), [("hkdf", ""), ("hkdf", "pepper"), ("x963", "")])
def test_derived_keys_equal_those_of_openssl(kdf, salt):
    theirs = {"hkdf": "HKDF", "x963": "X963KDF"}[kdf]
    key_pair("X25519")
    words = ["derive", "--key", "key", "--pub", "key.pub"]
    secret = ncv(*words).decode().strip()
    options = ["digest:SHA384", f"hexkey:{secret}", "info:context"]
    if salt:
        options.append(f"salt:{salt}")
        words += ["--salt", salt]
    expected = openssl(
        "kdf", "-binary", "-keylen", 100, *(w for o in options for w in ("-kdfopt", o)), theirs
    )
    words += ["--kdf", kdf, "--length", 100, "--info", "context", "--hash", "SHA-384"]
    assert ncv(*words, "--format", "raw") == expected


@pytest.mark.parametrize("size", [16, 20, 64, 80])
def test_a_digest_of_any_length_is_signed(size):
    key_pair("B-233")
    save("digest", bytes(range(size)))
    save("sig", ncv("sign", "--key", "key", "--prehashed", "--hash", "none", "digest"))
    ncv("verify", "--pub", "key.pub", "--sig", "sig", "--prehashed", "--hash", "none", "digest")
    save("start", bytes(range(min(size, 64))))  # OpenSSL takes no more.
    openssl("pkeyutl", "-verify", "-pubin", "-inkey", "key.pub", "-sigfile", "sig", "-in", "start")


@pytest.mark.parametrize("form", ["--sec1", "--explicit", "--compressed", "--format=der"])
def test_openssl_reads_each_private_form(form):
    point = key_pair("B-283", "key", form)
    inform = "DER" if "der" in form else "PEM"
    pub = openssl("pkey", "-inform", inform, "-in", "key", "-pubout")
    assert public_hex("--pub", "-", stdin=pub) == point


def test_openssl_decrypts_our_encrypted_key():
    secret = ["--passphrase-file", save("passphrase", "p\u00e4ss word\r\n\r\n")]
    ncv("keygen", "--curve", "B-571", "--explicit", *secret, "-o", "key")
    assert "600000 iterations, AES-256-CBC" in inspect("key")["protection"]
    pub = openssl("pkey", "-in", "key", "-passin", "pass:p\u00e4ss word", "-pubout")
    assert public_hex("--pub", "-", stdin=pub) == public_hex("--key", "key", *secret)


@pytest.mark.parametrize(
    ("name", "bits"), list(zip(HASHES, [128, 192, 256, 128, 256], strict=True))
)
def test_we_decrypt_every_pbes2_hash_and_key_size(name, bits):
    point = key_pair("X25519")
    scheme = ["-v2", f"aes-{bits}-cbc", "-v2prf", f"hmacWith{name.upper()}"]
    openssl(
        "pkcs8", "-topk8", *scheme, "-in", "key", "-passout", "pass:\u00e9\U0001f511", "-out", "e"
    )
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        save("passphrase", "\u00e9\U0001f511\r\n".encode(encoding))
        assert public_hex("--key", "e", "--passphrase-file", "passphrase") == point


@pytest.mark.parametrize(
    "made",
    [
        *(f"ec -{cipher}" for cipher in ("aes128", "aes192", "aes256", "des3")),
        "pkcs8 -topk8 -v2 des3",
        "pkcs8 -topk8 -v2 aes256 -v2prf hmacWithSHA512-224",
        "pkcs8 -topk8 -v2 aes256 -v2prf hmacWithSHA512-256",
    ],
)
def test_we_decrypt_the_older_and_rarer_protections(made):
    # The lengths lie around the ends of MD5's blocks, before and after its first digest is added.
    for curve, length in [
        ("K-163", 4),
        ("B-571", 32),
        ("B-251", 47),
        ("K-283", 48),
        ("B-233", 150),
    ]:
        point = key_pair(curve, curve)
        word = save("word", ("seven blue kettles" * 9)[:length])
        locked = openssl(*made.split(), "-in", curve, "-passout", f"file:{word}")
        for text in (locked, locked.replace(b"\n", b" "), locked.decode().encode("utf-16")):
            assert public_hex("--key", save("key", text), "--passphrase-file", word) == point
    assert inspect("key")["kind"] == "encrypted private key"
    assert "passphrase is missing" in refused("pubkey", "--key", "key")
    assert "wrong passphrase" in refused("pubkey", "--key", "key", "--passphrase-file", curve)
    assert "public key is needed" in refused("pubkey", "--pub", "key")
    assert public_hex("--pub", save("both", locked + Path(f"{curve}.pub").read_bytes())) == point


def test_unsupported_protection_is_named_with_a_remedy_that_works():
    point = key_pair("K-163")
    locked = ["-in", "key", "-passout", "pass:word"]
    for made, cause in [
        (["pkcs8", "-topk8", "-scrypt"], "scrypt"),
        (["pkcs8", "-topk8", "-v2", "camellia128"], "Camellia"),
        (["pkcs8", "-topk8", "-v1", "PBE-SHA1-3DES"], "PBE of PKCS#12"),
        (["ec", "-camellia128"], "CAMELLIA-128-CBC"),
    ]:
        save("FILE", openssl(*made, *locked))
        line = refused("pubkey", "--key", "FILE")
        assert cause in line
        openssl(
            *line.split("openssl ")[-1].split(), "-passin", "pass:word", "-passout", "pass:word"
        )
        assert public_hex("--key", "NEW", "--passphrase-file", save("p", "word")) == point


def certificate(name, issuer=None):
    signer = ["-CA", f"{issuer}.crt", "-CAkey", issuer] if issuer else []
    openssl("req", "-x509", "-key", name, "-subj", f"/CN={name}", *signer, "-out", f"{name}.crt")
    return Path(f"{name}.crt").read_bytes()


def test_certificates_requests_and_chains_give_their_leaf_key():
    key_pair("K-283", "root")
    point = key_pair("K-283", "leaf")
    key_pair("K-283", "other")
    root, leaf, other = certificate("root"), certificate("leaf", "root"), certificate("other")
    request = openssl("req", "-new", "-key", "leaf", "-subj", "/CN=leaf", "-outform", "DER")
    trusted = openssl("x509", "-in", "leaf.crt", "-addtrust", "serverAuth", "-text")
    private = Path("leaf").read_bytes()
    for contents in (leaf, leaf + root, root + leaf, request, trusted, private + leaf + root):
        description = inspect("--pub", "-", stdin=contents)
        assert description["public_key"] == point and "not checked" in description["note"]
    der = [openssl("x509", "-outform", "DER", stdin=text) for text in (leaf, root, other)]
    for contents in (der[0] + der[1], der[1] + der[0] + bytes(9)):
        assert public_hex("--pub", "-", stdin=contents) == point
    assert "several different" in refused("pubkey", "--pub", "-", stdin=der[0] + der[2])
    assert "trailing data" in refused("pubkey", "--pub", "-", stdin=der[0] + der[1][:-1])
    assert "several different" in refused("pubkey", "--pub", "-", stdin=leaf + other)
    assert "private key is needed" in refused("pubkey", "--key", "leaf.crt")
    save("sig", ncv("sign", "--key", "leaf"))
    assert b"not checked" in ncv("verify", "--pub", "leaf.crt", "--sig", "sig")

    bundle = openssl("pkcs12", "-export", "-in", "leaf.crt", "-inkey", "leaf", "-passout", "pass:")
    line = refused("pubkey", "--key", save("FILE", bundle))
    openssl(*line.split("openssl ")[-1].split(), "-passin", "pass:")
    assert public_hex("--key", "NEW.pem") == point


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        ("genrsa -traditional 1024", "an RSA key"),
        ("genpkey -algorithm ED25519", "an Ed25519 key"),
        ("genpkey -algorithm X448 -outform DER", "an X448 key"),
        ("ecparam -genkey -name prime256v1", "P-256"),
        ("ecparam -genkey -name secp384r1 -param_enc explicit", "prime curve"),
        ("ecparam -genkey -name sect163r1 -param_enc explicit", "unknown 163-bit binary curve"),
        ("ecparam -genkey -name secp112r1", "1.3.132.0.6"),
    ],
)
def test_other_algorithms_are_named(made, cause):
    assert cause in refused("inspect", save("key", openssl(*made.split())))


@pytest.mark.parametrize(("number", "curve"), [(3, "K-163"), (10, "K-233"), (11, "B-233")])
def test_wtls_identifiers_name_our_curves(number, curve):
    key = openssl("ecparam", "-genkey", "-name", f"wap-wsg-idm-ecid-wtls{number}")
    assert inspect("-", stdin=key)["curve"] == curve


@pytest.mark.parametrize("preset", ["host", "aarch64", "armv7"])
def test_an_openssl_sect283k1_key_works_on_every_back_end(preset):
    openssl_pair("K-283", "key")
    openssl_pair("K-283", "peer")
    save("message", b"end to end")
    secret = openssl("pkeyutl", "-derive", "-inkey", "peer", "-peerkey", "key.pub")
    save("theirs", openssl("dgst", "-sha256", "-sign", "peer", "message"))
    backends = json.loads(ncv("info", "--json", preset=preset))["backends"]
    assert set(backends) >= {"aarch64": {"neon", "pmull"}, "armv7": {"neon"}}.get(preset, set())
    for backend in backends:
        on = {"preset": preset, "backend": backend}
        info = json.loads(ncv("info", "--json", **on))
        unpaired = backend == "vaes" and "wide" not in info["features"]
        assert info["binary_code"].startswith("avx2" if unpaired else backend)
        assert ncv("derive", "--key", "key", "--pub", "peer.pub", "--format", "raw", **on) == secret
        save("ours", ncv("sign", "--key", "key", "message", **on))
        openssl("dgst", "-sha256", "-verify", "key.pub", "-signature", "ours", "message")
        ncv("verify", "--pub", "peer.pub", "--sig", "theirs", "message", **on)
        refused("verify", "--pub", "key.pub", "--sig", "theirs", "message", status=1, **on)


@pytest.mark.parametrize("stream", [[], ["-stream"]])
def test_binary_cms_is_named_with_a_remedy_that_works(stream):
    point = key_pair("K-233")
    openssl("req", "-x509", "-key", "key", "-subj", "/CN=signer", "-out", "certificate")
    signer = ["-signer", "certificate", "-inkey", "key"]
    save("FILE", openssl("cms", "-sign", *signer, "-outform", "DER", *stream, stdin=b"message"))
    assert "CMS" in refused("verify", "--pub", "key.pub", "--sig", "FILE")
    remedy, option = refused("pubkey", "--pub", "FILE").split("openssl ")[1].split("(and ")
    openssl(*remedy.split(), *option.split()[:2])
    assert public_hex("--pub", "NEW.pem") == point
