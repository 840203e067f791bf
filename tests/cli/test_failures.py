"""Bad input and a hostile environment get one clear line, and lose nothing."""

import os
import resource
from pathlib import Path

import pytest

from harness import full_only, require, run
from oracle import fourq, keyfiles
from oracle.bincurve import CURVES
from oracle.keyfiles import integer, sequence, tlv
from tests.cli.support import call, key_pair, limit, ncv, openssl, pem, refused, save

MIB = 1 << 20
E = CURVES["K-163"]


def bad_points():
    order_two = E.lift_x(0, 0)
    x = next(x for x in range(1, 99) if E.F.trace(x ^ E.a ^ E.F.mul(E.b, E.F.inv(E.F.sqr(x)))))
    good = E.encode(E.G)
    return [
        (good[:-1] + bytes([good[-1] ^ 1]), "not on the curve"),
        (b"\2" + E.F.to_bytes(x), "not on the curve"),
        (b"\4\xff" + good[2:], "too large for its field"),
        (E.encode(order_two), "outside the subgroup"),
        (E.encode(E.add(E.G, order_two)), "outside the subgroup"),
        (b"\5" + good[1:], "prefix"),
        (bytes([(E.encode(E.G, True)[0] + 4) ^ 1]) + good[1:], "hybrid"),
        (b"\0", "wrong length"),
    ]


def test_bad_binary_points_are_refused_with_their_cause():
    key_pair("K-163")
    for point, cause in bad_points():
        algorithm = sequence(keyfiles.EC_PUBLIC_KEY, keyfiles.parameters(E))
        for contents in (point.hex(), sequence(algorithm, tlv(3, b"\0" + point))):
            line = refused("derive", "--key", "key", "--pub", save("peer", contents), "-o", "out")
            assert line.startswith("neoncurve: peer: ") and cause in line
    assert not Path("out").exists()


def test_bad_fourq_points_are_refused_with_their_cause():
    p = 2**127 - 1
    public = key_pair("FourQ")
    point = fourq.decode(bytes.fromhex(public))
    small = (p - 1).to_bytes(32, "little")
    mixed = fourq.encode(fourq.add(point, fourq.decode(small)))
    off_curve = fourq.encode_uncompressed((point[1], point[0]))
    for curve, encoded, cause in [
        ("FourQ", off_curve, "not on the curve"),
        ("FourQ", p.to_bytes(32, "little"), "non-canonical"),
        ("FourQ", small, "small order"),
        ("SchnorrQ", (1).to_bytes(32, "little"), "identity"),
        ("SchnorrQ", (1 + (p << 128)).to_bytes(32, "little"), "non-canonical"),
        ("SchnorrQ-K12", mixed, "mixed order"),
    ]:
        assert cause in refused("pubkey", "--pub", save("pub", encoded.hex()), "--curve", curve)
    derive = ["derive", "--key", "key", "--curve", "FourQ", "--pub"]
    assert ncv(*derive, save("mixed", mixed)) == ncv(*derive, "key.pub")
    order = save("order", fourq.N.to_bytes(32, "little"))
    assert "out of range" in refused("pubkey", "--key", order, "--curve", "FourQ")


def test_schnorrq_refuses_a_second_form_of_its_signature_and_foreign_options():
    key_pair("SchnorrQ")
    sign = ["sign", "--key", "key", "--curve", "SchnorrQ"]
    verify = ["verify", "--pub", "key.pub", "--curve", "SchnorrQ", "--sig"]
    sig = ncv(*sign)
    ncv(*verify, save("sig", sig))
    twin = sig[:32] + (int.from_bytes(sig[32:], "little") + fourq.N).to_bytes(32, "little")
    assert "not below the group order" in refused(*verify, save("twin", twin), status=1)
    for option in (["--hash", "sha512"], ["--scheme", "schnorr"]):
        assert "fix their own" in refused(*sign, *option)
        assert "fix their own" in refused(*verify, "sig", *option)
    assert "for signatures" in refused("derive", *sign[1:], "--pub", "key.pub")


def test_a_small_order_x25519_peer_gives_no_secret():
    key_pair("X25519")
    for u in (0, 1, 2**255 - 19):
        peer = save("peer", u.to_bytes(32, "little"))
        assert "small order" in refused("derive", "--key", "key", "--pub", peer)
    assert "cannot sign" in refused("sign", "--key", "key")


def test_keys_of_the_wrong_curve_or_kind_are_refused():
    key_pair("K-233")
    key_pair("B-233", "peer")
    line = refused("derive", "--key", "key", "--pub", "peer.pub")
    assert "different curves" in line and "K-233" in line and "B-233" in line
    assert "private key is needed" in refused("sign", "--key", "key.pub")
    assert "public key is needed" in refused("derive", "--key", "key", "--pub", "key")


def test_a_malformed_signature_is_an_error_and_a_wrong_one_is_invalid():
    key_pair("K-163")
    der = ncv("sign", "--key", "key")
    verify = ["verify", "--pub", "key.pub", "--sig"]
    for sig in (der[:-1], der + b"\0", der[:1] + b"\x81" + der[1:], bytes(41), "no", pem("X", der)):
        assert "malformed signature" in refused(*verify, save("sig", sig))
    for sig in (bytes(42), keyfiles.ecdsa_signature(E.n, 1), keyfiles.ecdsa_signature(1, 1 << 300)):
        assert "out of range" in refused(*verify, save("sig", sig), status=1)
    assert "does not match" in refused(*verify, save("sig", der), "--hash", "sha1", status=1)
    assert "wrong length" in refused(*verify, "sig", "--scheme", "schnorr")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "no command"),
        ("encrypt", "unknown command"),
        ("keygen", "needs --curve"),
        ("keygen --curve", "needs a value"),
        ("keygen --curve P-256", 'unknown curve: "P-256"'),
        ("keygen --curve K-163 --curve B-163", "twice"),
        ("keygen --curve K-163 --format jwk", "X25519 keys only"),
        ("keygen --curve FourQ --sec1", "SEC1 is for binary-curve"),
        ("sign --key key --hash none", "only for a message that is prehashed"),
        ("sign --key key --hedged --deterministic", "either"),
        ("keygen --curve X25519 --format hex --encrypt", "PKCS#8"),
        ("keygen --curve K-283 --sec1 --encrypt", "SEC1 has no sound encryption"),
        ("keygen --curve SchnorrQ-K12 --format qubic --encrypt", "PKCS#8"),
        ("keygen --curve SchnorrQ --format qubic", "SchnorrQ-K12 keys only"),
        ("keygen --curve X25519 --passphrase-file key", "text after its first line"),
        ("convert --key key --new-passphrase-file key.pub", "text after its first line"),
        ("convert --key key --encrypt", "use --new-passphrase-file"),
        ("convert --key key.pub", "private key is needed"),
        ("derive --key key --pub key.pub --kdf x963 --length 9 --salt s", "needs --kdf hkdf"),
        ("keygen --curve X25519 --passphrase-file /dev/null", "passphrase is empty"),
        ("keygen --curve X25519 --encrypt", "needs a terminal"),
        ("keygen --curve X25519 --force=yes", "takes no value"),
        ("keygen --curve X25519 extra", "unexpected argument"),
        ("keygen --curve X25519 -o absent/key", "No such file"),
        ("pubkey", "either --key or --pub"),
        ("pubkey --key absent", "absent: cannot open"),
        ("pubkey --key .", "Is a directory"),
        ("pubkey --key /dev/zero", "limit"),
        ("pubkey --key key --passphrase=hunter2", "no option '--passphrase';"),
        ("pubkey --key key --key-format der", "this is PEM"),
        ("sign --key -", "only one input"),
        ("sign --key key --hash md5", "sha1, sha224"),
        ("sign --key key --scheme schnorr --hash sha1", "never SHA-1"),
        ("sign --key key --scheme schnorr --prehashed", "no prehashed form"),
        ("sign --key key --scheme schnorr --format der", "only ECDSA"),
        ("sign --key key --prehashed /dev/null", "digest is empty"),
        ("derive --key key --pub key.pub --length 32", "need --kdf"),
        ("derive --key key --pub key.pub --kdf hkdf", "needs --length"),
        ("derive --key key --pub key.pub --kdf hkdf --length 8161", "from 1 to 8160"),
        ("derive --key key --pub key.pub --kdf x963 --length -1", "from 1 to"),
        ("derive --key key --pub key.pub --kdf x963 --length 16k", "from 1 to"),
        ("inspect key --key key", "one of"),
        ("speed rsa", "no operation matches"),
    ],
)
def test_misuse_is_explained(words, cause):
    key_pair("K-163")
    assert cause in refused(*words.split(), stdin=Path("key").read_bytes())
    assert sorted(os.listdir()) == ["key", "key.pub"]


def test_an_unknown_back_end_is_refused_with_the_known_ones():
    assert "portable" in refused("info", backend="quantum")


def test_names_are_escaped_and_a_pasted_key_is_not_echoed():
    line = refused("inspect", "caf\u00e9\x1b[2J\n\u009b\udcff")
    assert "caf\u00e9\\x1b[2J\\x0a\\xc2\\x9b\\xff" in line
    key = ncv("keygen", "--curve", "X25519").decode()
    for words in (["pubkey", "--key", key], ["inspect", key]):
        assert key.splitlines()[1] not in refused(*words)


@pytest.mark.parametrize(
    "words",
    [
        "@",
        "pubkey --key key @",
        "pubkey --key key -p@",
        "pubkey --key key --@",
        "pubkey --key key --curve @",
        "pubkey --key key --format @",
        "pubkey --key key --passphrase-file @",
        "keygen --curve @",
        "keygen --curve X25519 --encrypt @",
        "sign --key key --passphrase-file passphrase @",
        "derive --key key --pub key --kdf hkdf --length @",
    ],
)
def test_a_misplaced_passphrase_is_not_repeated(words):
    key_pair("K-163", "plain")
    save("passphrase", "Hunter2")
    save("key", openssl("pkcs8", "-topk8", "-in", "plain", "-passout", "pass:Hunter2"))
    assert "unter2" not in refused(*words.replace("@", "Hunter2").split())


@pytest.mark.parametrize(
    "secret",
    ["seed" * 13 + "abc", "0f" * 21, "ab/cd+" * 7 + "e=", "/" + "A" * 42, '{"d":"A.B"}' * 5],
)
def test_a_key_in_place_of_its_file_is_not_repeated(secret):
    for words in (["pubkey", "--key"], ["inspect"], ["sign", "--curve", "SchnorrQ-K12", "--key"]):
        line = refused(*words, secret)
        assert "looks like a key" in line and secret[2:12] not in line
    for name in ("absent", os.path.abspath("absent"), "no/such/place/for/the/private-key.pem"):
        assert f"{name}: cannot open" in refused("pubkey", "--key", name)


@pytest.mark.parametrize("contents", [bytes(32), b"word\0\n", "word\n".encode("utf-16-le")])
def test_nuls_encrypt_no_key(contents):
    assert "NUL" in refused("keygen", "--curve", "FourQ", "--passphrase-file", save("p", contents))


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        *((text, "invisible") for text in ("word \r\n", "word\t", " \n", "word\r\r\n")),
        ("word\rcomment\r", "after its first line"),
    ],
)
def test_a_new_passphrase_is_what_its_file_shows(contents, cause):
    assert cause in refused("keygen", "--curve", "FourQ", "--passphrase-file", save("p", contents))


def test_a_failed_random_generator_makes_no_key():
    require("cc")
    save("fail.c", "#include <errno.h>\nlong syscall(long n, ...) { errno = EIO; return -1; }\n")
    run("cc", "-shared", "-fPIC", "-o", "fail.so", "fail.c")
    broken = {"env": {"LD_PRELOAD": os.path.abspath("fail.so")}}
    for curve in ("K-283", "X25519", "FourQ", "SchnorrQ"):
        assert "random" in refused("keygen", "--curve", curve, "-o", "key", **broken)
    assert not Path("key").exists()


def test_keygen_warns_only_on_the_163_bit_curves():
    for curve in ("K-163", "sect163r2", "K-233", "X25519"):
        result = call("keygen", "--curve", curve)
        assert result.returncode == 0 and (b"80 bits" in result.stderr) == ("163" in curve)


def sparse(name, size):
    os.truncate(save(name, b""), size)
    return name


def test_ecdsa_streams_and_schnorr_holds_its_message_up_to_the_limit():
    key_pair("K-163")
    small = limit(resource.RLIMIT_AS, 16 * MIB)
    message = sparse("message", 24 * MIB)
    save("sig", ncv("sign", "--key", "key", message, **small))
    ncv("verify", "--pub", "key.pub", "--sig", "sig", message, **small)

    schnorr = ["sign", "--key", "key", "--scheme", "schnorr"]
    assert "out of memory" in refused(*schnorr, message, **small)
    assert "1 GiB" in refused(*schnorr, sparse("huge", 1024 * MIB + 1), **small)
    piped = bytes(range(256)) * 1000
    save("sig", ncv(*schnorr, stdin=piped))
    ncv("verify", "--pub", "key.pub", "--sig", "sig", "--scheme", "schnorr", save("file", piped))


@full_only
def test_the_schnorr_limit_is_exact_on_a_pipe():
    key_pair("K-163")
    schnorr = ["sign", "--key", "key", "--scheme", "schnorr"]
    assert len(ncv(*schnorr, stdin=bytes(1024 * MIB))) == 32 + 21
    assert "1 GiB" in refused(*schnorr, stdin=bytes(1024 * MIB + 1))


def encrypted(iterations):
    pbes2, pbkdf2 = (bytes.fromhex(f"06092a864886f70d0105{arc}") for arc in ("0d", "0c"))
    kdf = sequence(pbkdf2, sequence(tlv(4, b"salt"), integer(iterations)))
    cipher = sequence(bytes.fromhex("060960864801650304012a"), tlv(4, bytes(16)))
    return sequence(sequence(pbes2, sequence(kdf, cipher)), tlv(4, bytes(64)))


def test_slips_in_a_passphrase_file_are_pointed_out():
    words = ["pubkey", "--key", save("key", encrypted(1)), "--passphrase-file"]
    assert "ends in a space" in refused(*words, save("passphrase", "word \r\n"))
    assert "is empty" in refused(*words, save("passphrase", "\nword\n"))
    assert "wrong passphrase (or" in refused(*words, save("passphrase", "word\n"))


def test_limits_are_refused_before_any_work():
    quick = limit(resource.RLIMIT_CPU, 2)
    key = ncv("keygen", "--curve", "X25519")
    ncv("pubkey", "--key", save("largest", key.rjust(MIB, b"\n")))
    assert "1 MiB" in refused("pubkey", "--key", save("larger", key.rjust(MIB + 1, b"\n")))
    words = ["pubkey", "--passphrase-file", save("passphrase", "word"), "--key"]
    for iterations in (10_000_001, 1 << 24, 1 << 32, 1 << 70):
        assert "10 million" in refused(*words, save("slow", encrypted(iterations)), **quick)
    assert "passphrase is missing" in refused("pubkey", "--key", save("most", encrypted(10**7)))
    nested = b""
    for _ in range(17):
        nested = sequence(nested)
    assert "16 levels" in refused("inspect", save("deep", nested))


@pytest.mark.parametrize(
    "unit",
    [
        "-----BEGIN",
        "-",
        ":",
        "\\",
        "\\u",
        '"kty":"',
        '"kty":{',
        "0x",
        pem("X", b""),
        pem("KEY", b"0\0"),
    ],
)
def test_a_megabyte_of_repetition_takes_no_quadratic_time(unit):
    # Quadratic work on a megabyte would take hours; this allows twenty times what is needed.
    contents = unit * (MIB // len(unit) - 50)
    if unit == ":":
        contents = f"-----BEGIN KEY-----{contents}-----END"
    refused("inspect", save("file", contents), **limit(resource.RLIMIT_CPU, 10))
