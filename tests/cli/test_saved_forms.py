"""Keys and signatures as editors, shells and other libraries leave them."""

import base64
import json
import textwrap

import pytest

from oracle import fourq, keyfiles, x25519
from oracle.bincurve import CURVES
from oracle.keyfiles import integer, sequence, tlv
from tests.cli.support import inspect, key_pair, ncv, pem, public_hex, refused, save

E = CURVES["K-233"]  # Its order is a byte shorter than its field.
D = 0x0ACE5D35375EE0F012D4D8326A16D191928ACA3E9D0CEAB36C4CFA99
Q = E.public_key(D)
POINT = E.encode(Q)
PKCS8 = keyfiles.pkcs8(E, D)
PEM = pem("PRIVATE KEY", PKCS8)
PARAMETERS = pem("EC PARAMETERS", keyfiles.parameters(E))

SECRET = bytes(range(200, 232))
PUBLIC = x25519.x25519(SECRET, x25519.BASE)
X25519 = sequence(bytes.fromhex("06032b656e"))
PKCS8_X25519 = sequence(integer(0), X25519, tlv(4, tlv(4, SECRET)))


def cases(table):
    return pytest.mark.parametrize("contents", table.values(), ids=table)


def sec1(scalar=None, parameters=None, point=None):
    return sequence(
        integer(1),
        tlv(4, D.to_bytes(29, "big") if scalar is None else scalar),
        b"" if parameters == b"" else tlv(0xA0, parameters or keyfiles.parameters(E)),
        tlv(0xA1, tlv(3, b"\0" + point)) if point else b"",
    )


def explicit(a=bytes(30), b=b"\1", seed=b"", generator=None, n=E.n, cofactor=b"\2\1\4"):
    field = sequence(integer(233), keyfiles.TRINOMIAL_BASIS, integer(74))
    return sequence(
        integer(1),
        sequence(keyfiles.CHARACTERISTIC_TWO, field),
        sequence(tlv(4, a), tlv(4, b), seed),
        tlv(4, generator or E.encode(E.G)),
        integer(n),
        cofactor,
    )


def hybrid(point, flip=0):
    return bytes([4 + (E.encode(point, True)[0] ^ flip)]) + E.encode(point)[1:]


TEXT = {
    "crlf": lambda t: t.replace("\n", "\r\n").encode(),
    "cr": lambda t: t.replace("\n", "\r").encode(),
    "utf8-bom": lambda t: t.encode("utf-8-sig"),
    "utf16": lambda t: t.encode("utf-16"),
    "utf16-be-bom": lambda t: ("\ufeff" + t).encode("utf-16-be"),
    "utf16-without-bom": lambda t: t.encode("utf-16-le"),
    "utf32": lambda t: t.encode("utf-32"),
    "utf32-be": lambda t: t.encode("utf-32-be"),
    "utf16-odd-spaces": lambda t: textwrap.indent(t, "\xa0\u200b").encode("utf-16"),
    "indented": lambda t: textwrap.indent(t, "\t  ").encode(),
    "no-break-spaces": lambda t: textwrap.indent(t, "\xa0\xa0").encode(),
    "blank-lines": lambda t: ("\n\n" + t.replace("\n", "\n\n")).encode(),
    "one-line": lambda t: t.replace("\n", "").encode(),
    "spaces-for-newlines": lambda t: t.replace("\n", " ").encode(),
    "quoted-literal-newlines": lambda t: json.dumps(t.replace("\n", "\r\n")).encode(),
    "escaped-twice": lambda t: t.replace("\n", "\\\\n").replace("/", "\\/").encode(),
    "c-string-terminator": lambda t: t.encode() + b"\0",
}
FORMS = {
    "pem": PEM,
    "base64-der": base64.encodebytes(PKCS8).decode(),
    "hex-der": "\n".join(textwrap.wrap(PKCS8.hex(), 61)) + "\n",
    "hex": f"{D:058x}\n",
    "base64": base64.encodebytes(D.to_bytes(30, "big")).decode(),
}


@pytest.mark.parametrize("habit", TEXT)
def test_every_text_form_survives(habit):
    for form, text in FORMS.items():
        save(form, TEXT[habit](text))
        assert public_hex("--key", form, "--curve", "sect233k1") == POINT.hex()


@cases(
    {
        "parameters-first": PARAMETERS + PEM,
        "curve-only-in-parameters": PARAMETERS + pem("EC PRIVATE KEY", sec1(parameters=b"")),
        "foreign-text-around": f"Bag Attributes\n friendlyName: J\u00fcrgen\n{PEM}-- \nsent by me",
        "inside-json": json.dumps({"type": "account", "private_key": PEM}),
        "c-literals": "".join(f'"{line}\\n"\n' for line in PEM.splitlines()),
        "java-literals": " +\n".join(f'"{line}\\n"' for line in PEM.splitlines()),
        "list-of-lines": str(PEM.splitlines()),
        "unicode-escapes": '"' + "".join(f"\\u{ord(c):04X}" for c in PEM) + '"',
        "utf16-foreign-text-around": f"\u5c71\u7530 \u2022 J\u00fcrgen\n{PEM}".encode("utf-16"),
        "der-parameters-first": keyfiles.parameters(E) + sec1(),
        "der-curve-only-in-parameters": explicit() + sec1(parameters=b""),
        "cofactor-of-1": sec1(parameters=explicit(cofactor=integer(1))),
        "mail-quoted": textwrap.indent(PEM, "> "),
        "with-headers": PEM.replace("KEY-----\n", "KEY-----\nComment: a: b\n\n", 1),
        "same-key-twice": PEM + pem("EC PRIVATE KEY", sec1()),
        "after-public-and-other-blocks": pem("PUBLIC KEY", keyfiles.public_key_info(E, Q))
        + pem("DH PARAMETERS", b"whatever")
        + PEM,
        "wrong-label": pem("EC PRIVATE KEY", PKCS8),
        "zero-padded": PKCS8.ljust(256, b"\0"),
        "short-scalar": sec1(D.to_bytes(28, "big"), point=POINT),
        "long-scalar": sec1(D.to_bytes(31, "big")),
        "compressed-half": sec1(point=E.encode(Q, True)),
        "hybrid-half": sec1(point=hybrid(Q)),
        "explicit-unpadded": sec1(parameters=explicit(a=b"\0")),
        "explicit-padded-with-seed": sec1(
            parameters=explicit(b=bytes(29) + b"\1", seed=tlv(3, bytes(21)))
        ),
        "explicit-compressed-without-cofactor": sec1(
            parameters=explicit(generator=E.encode(E.G, True), cofactor=b"")
        ),
    }
)
def test_container_is_read_without_help(contents):
    assert public_hex("--key", save("key", contents)) == POINT.hex()


@cases(
    {
        "0x-short": hex(D),
        "0X-upper": hex(D).upper(),
        "field-length": f"{D:060x}",
        "more-zeros": f"{D:064x}",
        "colons": D.to_bytes(29, "big").hex(":"),
        "hyphens": D.to_bytes(29, "big").hex("-").upper(),
        "c-array": "{" + ", ".join(f"{b:#04x}" for b in D.to_bytes(29, "big")) + "}",
        "raw-order-length": D.to_bytes(29, "big"),
        "raw-field-length": D.to_bytes(30, "big"),
        "base64url-unpadded": base64.urlsafe_b64encode(D.to_bytes(29, "big")).rstrip(b"="),
        "sec1-without-curve": sec1(parameters=b""),
    }
)
def test_bare_scalar_needs_only_its_curve(contents):
    save("key", contents)
    assert public_hex("--key", "key", "--curve", "k-233") == POINT.hex()
    assert "--curve" in refused("pubkey", "--key", "key")


@cases(
    {
        "uncompressed": POINT,
        "compressed": E.encode(Q, True),
        "hybrid": hybrid(Q),
        "unprefixed": POINT[1:],
        "python-hex": hex(int.from_bytes(POINT, "big")),
        "base64": base64.b64encode(POINT),
    }
)
def test_bare_point_needs_only_its_curve(contents):
    save("pub", contents)
    assert public_hex("--pub", "pub", "--curve", "K-233") == POINT.hex()
    assert "--key or --pub" in refused("inspect", "pub")


def jwk(**members):
    encode = lambda b: base64.urlsafe_b64encode(b).rstrip(b"=").decode()  # noqa: E731
    return {"kty": "OKP", "crv": "X25519"} | {
        name: encode(value) if isinstance(value, bytes) else value
        for name, value in members.items()
    }


@cases(
    {
        "pkcs8": PKCS8_X25519,
        "version-2": sequence(
            integer(1), X25519, tlv(4, tlv(4, SECRET)), tlv(0xA0, b""), tlv(0x81, b"\0" + PUBLIC)
        ),
        "java-11": sequence(integer(0), sequence(bytes.fromhex("06032b656e0500")), tlv(4, SECRET)),
        "jwk": json.dumps(jwk(d=SECRET, x=PUBLIC)),
        "jwk-without-x": json.dumps(jwk(d=SECRET)),
        "jwk-with-extras": json.dumps(
            {"meta": {"x": 1}, "kid": '\u00e9 "d": \\'} | jwk(key_ops=["x"], d=SECRET, x=PUBLIC),
            indent=2,
            ensure_ascii=False,
        ),
        "jwk-escaped": json.dumps(jwk(d=SECRET)).replace("d", "\\u0064").replace("k", "\\u006b"),
        "jwk-utf16": json.dumps({"kid": "\u5c71"} | jwk(d=SECRET), ensure_ascii=False).encode(
            "utf-16"
        ),
        "jwk-around-another": json.dumps(
            {"epk": jwk(d=PUBLIC)} | jwk(d=SECRET) | {"z": jwk(x=SECRET)}
        ),
        "jwk-set-of-others": json.dumps(
            {"keys": [jwk(crv="Ed25519", d=PUBLIC), jwk(d=SECRET), jwk(x=SECRET), {"kty": "RSA"}]}
        ),
        "jwk-set": json.dumps({"keys": [jwk(d=SECRET, x=PUBLIC)]}),
    }
)
def test_x25519_container_is_read(contents):
    assert public_hex("--key", save("key", contents)) == PUBLIC.hex()


OTHER_POINT = E.encode(E.neg(Q))
REFUSALS = {
    "other-public-half": (sec1(point=OTHER_POINT), "does not match"),
    "other-compressed-half": (sec1(point=E.encode(E.neg(Q), True)), "does not match"),
    "other-jwk-half": (json.dumps(jwk(d=SECRET, x=SECRET)), "does not match"),
    "other-version-2-half": (
        sequence(integer(1), X25519, tlv(4, tlv(4, SECRET)), tlv(0x81, b"\0" + SECRET)),
        "does not match",
    ),
    "zero": (sec1(bytes(29)), "out of range"),
    "order": (sec1(E.n.to_bytes(29, "big")), "out of range"),
    "long-and-large": (sec1(b"\1" + D.to_bytes(29, "big")), "out of range"),
    "other-generator": (sec1(parameters=explicit(generator=POINT)), "unknown 233-bit"),
    "negated-generator": (
        sec1(parameters=explicit(generator=E.encode(E.neg(E.G), True))),
        "unknown 233-bit",
    ),
    "other-a": (sec1(parameters=explicit(a=b"\1")), "unknown 233-bit"),
    "other-b": (sec1(parameters=explicit(b=b"\3")), "unknown 233-bit"),
    "other-order": (sec1(parameters=explicit(n=E.n + 2)), "unknown 233-bit"),
    "other-cofactor": (sec1(parameters=explicit(cofactor=integer(2))), "unknown 233-bit"),
    "two-curves": (
        sequence(
            integer(0),
            sequence(keyfiles.EC_PUBLIC_KEY, keyfiles.parameters(CURVES["B-233"])),
            tlv(4, sec1()),
        ),
        "two different curves",
    ),
    "two-keys": (PEM + pem("EC PRIVATE KEY", sec1(b"\7")), "several different private keys"),
    "two-jwks": (json.dumps({"keys": [jwk(d=SECRET), jwk(d=PUBLIC)]}), "several keys"),
    "jwk-beside-a-d": (
        json.dumps({"key": jwk(x=PUBLIC), "other": {"d": jwk(d=SECRET)["d"]}}),
        "private key is needed",
    ),
    "mixed-alphabets": ("/home/someone/my_keys/for-the-tunnel/secret", "two base64 alphabets"),
    "age-recipient": ("age1" + "q" * 58 + "\n", "of age"),
    "base64-of-pem": (base64.encodebytes(b"x\n" + PEM.encode()), "base64 -d"),
    "wireguard-with-comment": ("# B\u00fcro\n[Interface]\nPrivateKey = x\n", "WireGuard"),
    "parameters": (PARAMETERS, "only the parameters of K-233"),
    "public-key": (keyfiles.public_key_info(E, Q), "private key is needed"),
    "signature": (keyfiles.ecdsa_signature(D, D), "signature, not a key"),
    "trailing-data": (PKCS8 + b"\1", "trailing data"),
    "der-cut": (PKCS8[:-1], "cut short"),
    "pem-without-end": (PEM[:-30], "cut short"),
    "pem-without-start": (PEM[30:], "cut short"),
    "pem-line-lost": ("".join(PEM.splitlines(True)[:2] + PEM.splitlines(True)[3:]), "cut short"),
    "jwk-cut": (json.dumps(jwk(d=SECRET))[:-1], "cut short"),
    "jwk-type-not-text": (json.dumps(jwk(kty=1, d=SECRET)), "damaged"),
    "encrypted-without-text": (
        "-----BEGIN EC PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n"
        "DEK-Info: DES-EDE3-CBC,38DFAA2340E84F4E\n\n-----END EC PRIVATE KEY-----\n",
        "encrypted key is damaged",
    ),
    "pem-stray-character": (PEM.replace("\nM", "\nM!", 1), "not base64"),
    "typeset-hyphens": (PEM.replace("-----", "\u2014\u2013"), "five plain hyphens"),
    "empty": (b"", "is empty"),
    "blank": (" \r\n", "is empty"),
    "prose": ("Dear reader, this is no key.\n", "not a key"),
    "ed25519-jwk": (json.dumps(jwk(crv="Ed25519", d=SECRET)), "an Ed25519 key"),
    "p256-jwk": (json.dumps(jwk(kty="EC", crv="P-256", d=SECRET)), '"P-256" is not supported'),
    "openssh": (pem("OPENSSH PRIVATE KEY", b"openssh-key-v1"), "OpenSSH"),
    "openssh-public": ("ssh-ed25519 AAAAC3Nz me@host\n", "OpenSSH"),
    "wireguard-configuration": ("[Interface]\nPrivateKey = x\n", "WireGuard"),
    "terminal-escape-in-label": (pem("\x1b[2J", b"x"), "\\x1b[2J"),
    "terminal-escape-in-jwk": (json.dumps(jwk(crv="\u009b"), ensure_ascii=False), "\\xc2\\x9b"),
}


@pytest.mark.parametrize(("contents", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_refusal_names_the_cause(contents, cause):
    assert cause in refused("pubkey", "--key", save("key", contents))


@cases(
    {
        "raw": D.to_bytes(28, "big"),
        "raw-and-newline": D.to_bytes(30, "big") + b"\n",
        "base64": base64.b64encode(D.to_bytes(28, "big")),
        "hex": f"{D:056x}",
        "hex-missing-a-zero": f"{D:057x}",
        "colons-missing-zeros": ":".join(f"{b:x}" for b in D.to_bytes(29, "big")),
    }
)
def test_bare_scalar_of_another_length_is_no_key(contents):
    line = refused("pubkey", "--key", save("key", contents), "--curve", "K-233")
    assert "wrong length" in line or "odd number of digits" in line


@pytest.mark.parametrize("curve", CURVES)
def test_a_scalar_may_lack_leading_zeros_unless_it_could_have_lost_its_end(curve):
    C = CURVES[curve]
    words = ["--curve", curve, "--key"]
    for missing in (1, 2):
        largest_cut = (C.n - 1) >> 8 * missing
        cut, whole = (
            d.to_bytes(C.scalar_size - missing, "big") for d in (largest_cut, largest_cut + 1)
        )
        point = public_hex(*words, save("key", bytes(missing) + whole))
        for encode in (bytes, bytes.hex, base64.b64encode):
            assert public_hex(*words, save("key", encode(whole))) == point
        assert "leading zeros" in refused("pubkey", *words, save("key", cut.hex()))
    assert "wrong length" in refused("pubkey", *words, save("key", "ff" * (C.scalar_size - 3)))


def test_unused_bits_of_a_point_must_be_zero():
    algorithm = sequence(keyfiles.EC_PUBLIC_KEY, keyfiles.parameters(E))
    for point in (E.encode(E.public_key(d)) for d in range(1, 6)):
        save("pub", sequence(algorithm, tlv(3, b"\1" + point)))
        if point[-1] & 1:
            assert "damaged" in refused("pubkey", "--pub", "pub")
        else:
            assert public_hex("--pub", "pub") == point.hex()


@pytest.mark.parametrize("size", [32, 64, 99])
def test_the_refusal_of_bare_bytes_does_not_depend_on_them(size):
    starts = [b"", b"\x30\x05", b"\x30\x7f", b"\x30\x80", b"\x1f", b"\4\1", bytes([0x30, size - 2])]
    keys = [start.ljust(size, b"\xc7") for start in [*starts, sequence(tlv(4, bytes(9)))]]
    for wrap in (lambda key: pem("NEBULA X25519 PRIVATE KEY", key), bytes.hex):
        assert len({refused("pubkey", "--key", save("key", wrap(key))) for key in keys}) == 1


def test_a_string_of_bytes_may_not_lose_its_leading_zero():
    for digits in (63, 62):
        refused("pubkey", "--key", save("key", "0x" + "7" * digits), "--curve", "X25519")


def test_the_curve_picks_one_of_several_keys():
    save("key", PEM + pem("PRIVATE KEY", PKCS8_X25519))
    assert "--curve" in refused("pubkey", "--key", "key")
    assert public_hex("--key", "key", "--curve", "X25519") == PUBLIC.hex()
    assert "not on B-233" in refused("pubkey", "--key", "key", "--curve", "B-233")


@pytest.mark.parametrize(
    ("contents", "form", "wire"),
    [
        (b"0123456789abcdef" * 2, "raw", b"0123456789abcdef" * 2),
        (b"a" * 42 + b"0", "base64", base64.b64decode("a" * 42 + "0=")),
        (PKCS8_X25519[:32], "raw", PKCS8_X25519[:32]),
        (PKCS8_X25519[:32].hex(), "hex", PKCS8_X25519[:32]),
    ],
)
def test_two_readings_of_a_key_need_a_format(contents, form, wire):
    words = ["--pub", save("pub", contents), "--curve", "X25519"]
    assert "--pub-format" in refused("pubkey", *words)
    assert public_hex(*words, "--pub-format", form) == wire.hex()


@pytest.mark.parametrize(
    ("curve", "text"),
    [
        ("X25519", "keys/2026/gateway/production/privatekeys000"),
        ("X25519", "Library/Application Support/Gateway/Settings\n"),
        ("SchnorrQ", "replace-this-with-your-own-private_Key-now0"),
        ("K-283", "/home/alice/project/keys/gateway/private/keysw"),
        ("B-409", "/home/alice/projects/meter/deployment/production/keys/gateway/secret"),
    ],
)
def test_words_that_are_also_base64_need_a_format(curve, text):
    wire = base64.urlsafe_b64decode(text + "==")
    words = ["--curve", curve, "--key"]
    assert "name of a file" in refused("pubkey", *words, save("words", text))
    point = public_hex(*words, save("hex", wire.hex()))
    assert public_hex(*words, "words", "--key-format", "base64") == point


@pytest.mark.parametrize(
    ("curve", "text"),
    [
        ("X25519", "keys/2026/gateway/production/privatekeys000="),
        ("X25519", "keys/2026/gateway/production/privatekeYs000"),
        ("K-163", "A" + "z" * 27),
    ],
)
def test_base64_that_words_cannot_be_needs_no_format(curve, text):
    words = ["--curve", curve, "--key"]
    wire = base64.b64decode(text + "==")
    assert public_hex(*words, save("key", text)) == public_hex(*words, save("hex", wire.hex()))


def test_a_short_hex_scalar_of_a_raw_ones_length_needs_a_format():
    text = "0x" + "7" * 27
    words = ["--key", save("key", text), "--curve", "K-233"]
    assert "--key-format" in refused("pubkey", *words)
    for form, d in [("hex", int(text, 16)), ("raw", int.from_bytes(text.encode(), "big"))]:
        assert public_hex(*words, "--key-format", form) == E.encode(E.public_key(d)).hex()


def test_two_readings_of_a_signature_need_a_format():
    save("pub", keyfiles.public_key_info(E, Q))
    sig = keyfiles.ecdsa_signature(1 << 204, 1 << 204)
    assert len(sig) == 2 * E.scalar_size
    words = ["verify", "--pub", "pub", "--sig", save("sig", sig)]
    assert "--sig-format" in refused(*words)
    for form in ("der", "raw"):
        refused(*words, "--sig-format", form, status=1)


def test_signatures_are_read_at_both_widths_in_every_encoding():
    save("key", PEM)
    ncv("pubkey", "--key", "key", "-o", "pub")
    der = ncv("sign", "--deterministic", "--key", "key")
    halves = keyfiles.parse_ecdsa_signature(der)
    raw = [b"".join(half.to_bytes(size, "big") for half in halves) for size in (29, 30)]
    assert ncv("sign", "--deterministic", "--key", "key", "--format", "raw") == raw[0]
    for sig in (der, *raw):
        for text in (
            sig,
            sig.hex(":").upper(),
            sig.hex().encode("utf-16"),
            base64.encodebytes(sig),
            f"EC-SHA2-256(caf\u00e9.txt)= {sig.hex()}\n",
        ):
            ncv("verify", "--pub", "pub", "--sig", save("sig", text))


def test_wireguard_keys_go_both_ways():
    save("key", base64.b64encode(SECRET) + b"\n")
    words = ["pubkey", "--key", "key", "--curve", "x25519", "--format"]
    assert ncv(*words, "base64") == base64.b64encode(PUBLIC) + b"\n"
    assert json.loads(ncv(*words, "jwk")) == jwk(x=PUBLIC)


def test_fourq_keys_agree_in_both_lengths():
    short = key_pair("FourQ")
    long = public_hex("--key", "key", "--curve", "FourQ", "--uncompressed")
    assert fourq.decode_uncompressed(bytes.fromhex(long)) == fourq.decode(bytes.fromhex(short))
    assert public_hex("--pub", save("long", long), "--curve", "FourQ") == short
    derive = ["derive", "--key", "key", "--curve", "FourQ", "--pub"]
    assert ncv(*derive, "long") == ncv(*derive, "key.pub")


def test_inspect_describes_what_is_not_a_usable_key_and_prints_no_secret():
    assert inspect(save("parameters", PARAMETERS))["curve"] == "K-233"
    assert inspect(save("sig", keyfiles.ecdsa_signature(D, D)))["kind"] == "signature"
    assert inspect(save("key", PEM)) == {
        "kind": "private key",
        "curve": "K-233",
        "sec_name": "sect233k1",
        "container": "PKCS#8",
        "encoding": "PEM",
        "public_key": POINT.hex(),
    }
    assert ncv("inspect", "key").decode().split()[-2:] == ["public_key:", POINT.hex()]
