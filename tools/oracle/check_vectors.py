"""One checker for each file of public test vectors, which it recomputes with the model.

The function named after a file is also the exact definition of that file's records.
"""

import hashlib
import hmac
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from . import fourq, gcm, keyfiles, zigbee
from . import signatures as sig
from . import x25519 as mont
from .bincurve import CURVES, Curve, Point
from .gf2m import FIELDS, clmul
from .k12 import kt128

Result = TypeVar("Result")


class Record(dict[str, bytes]):
    """v["key"] is the byte string; v.key is the same string read as a big-endian integer."""

    def __getattr__(self, key: str) -> int:
        return int.from_bytes(self[key], "big")

    def le(self, key: str) -> int:
        return int.from_bytes(self[key], "little")


def read(path: Path | str) -> Iterator[tuple[str, Record]]:
    """Yields (section, record)."""
    section, record = "", Record()
    for line in [*Path(path).read_text().split("\n"), ""]:
        if line.startswith("["):
            section = line[1:-1]
        elif line and not line.startswith("#"):
            key, value = line.split("=")
            record[key.strip()] = bytes.fromhex(value)
        elif not line and record:
            yield section, record
            record = Record()


def attempt(function: Callable[..., Result], *args: Any) -> Result | None:
    try:
        return function(*args)
    except ValueError:
        return None


def hash_name(name: str) -> str:
    return name.replace("-", "").lower()


def suite(section: str) -> tuple[Curve, str]:
    curve, name = section.split(",")
    return CURVES[curve], hash_name(name)


def expected(v: Record, key: str) -> bytes | None:
    return v[key] if v.ok else None


def result_point(v: Record) -> Point:
    return None if v.inf else (v.x, v.y)


def poly_mul(section: str, v: Record) -> bool:
    return clmul(v.a, v.b) == v.c


def field(section: str, v: Record) -> bool:
    F = FIELDS[int(section)]
    return (F.mul(v.a, v.b), F.sqr(v.a), F.inv(v.a), F.sqr(v.sqrt), F.trace(v.a)) == (
        v.mul,
        v.sqr,
        v.inv,
        v.a,
        v.trace,
    ) and (F.m == 128 or F.half_trace(v.a) == v.htrace)


def field_reduce(section: str, v: Record) -> bool:
    return FIELDS[int(section)].reduce(v.a) == v.r


def scalar(section: str, v: Record) -> bool:
    n = fourq.N if section == "FourQ" else CURVES[section].n
    return ((v.a + v.b) % n, v.a * v.b % n, pow(v.a, n - 2, n), v.wide % n) == (
        v.add,
        v.mul,
        v.inv,
        v.reduced,
    )


def sha(section: str, v: Record) -> bool:
    name = hash_name(section)
    return (
        hashlib.new(name, v["msg"]).digest() == v["digest"]
        and hmac.digest(v["key"], v["msg"], name) == v["hmac"]
    )


def ghash(section: str, v: Record) -> bool:
    return gcm.ghash(v["h"], v["data"]) == v["out"]


def gcm_encrypt(section: str, v: Record) -> bool:
    return gcm.seal(v["key"], v["iv"], v["aad"], v["pt"], len(v["tag"])) == (v["ct"], v["tag"])


def cavp_gcm_decrypt(section: str, v: Record) -> bool:
    return attempt(gcm.unseal, v["key"], v["iv"], v["aad"], v["ct"], v["tag"]) == expected(v, "pt")


def cavp_keypair(section: str, v: Record) -> bool:
    return CURVES[section].public_key(v.d) == (v.qx, v.qy)


def cavp_pkv(section: str, v: Record) -> bool:
    return CURVES[section].is_public_key((v.qx, v.qy)) == v.ok


def cavp_cdh(section: str, v: Record) -> bool:
    return cavp_keypair(section, v) and CURVES[section].ecdh(v.d, (v.px, v.py), True) == v["z"]


def cavp_siggen(section: str, v: Record) -> bool:
    E, name = suite(section)
    return E.public_key(v.d) == (v.qx, v.qy) and sig.ecdsa_sign_with_nonce(
        E, v.d, sig.digest(name, v["msg"]), v.k
    ) == (v.r, v.s)


def ecdsa_sign(section: str, v: Record) -> bool:
    E, name = suite(section)
    return (
        cavp_siggen(section, v)
        and sig.ecdsa_sign(E, v.d, name, v["msg"]) == (v.r, v.s)
        and keyfiles.ecdsa_signature(v.r, v.s) == v["der"]
    )


def ecdsa_verify(section: str, v: Record) -> bool:
    E, name = suite(section)
    return sig.ecdsa_verify_digest(E, (v.qx, v.qy), sig.digest(name, v["msg"]), v.r, v.s) == v.ok


def ecdsa_verify_digest(section: str, v: Record) -> bool:
    return sig.ecdsa_verify_digest(CURVES[section], (v.qx, v.qy), v["digest"], v.r, v.s) == v.ok


def ecdsa_verify_der(section: str, v: Record) -> bool:
    E, name = suite(section)
    rs = attempt(keyfiles.parse_ecdsa_signature, v["der"])
    return (
        bool(rs and sig.ecdsa_verify_digest(E, (v.qx, v.qy), sig.digest(name, v["msg"]), *rs))
        == v.ok
    )


def sdsa_sign(section: str, v: Record) -> bool:
    E, name = suite(section)
    return (
        E.public_key(v.d) == (v.qx, v.qy)
        and next(sig.sdsa_nonces(E, v.d, name, v["msg"], v["aux"])) == v.k
        and sig.sdsa_sign(E, v.d, name, v["msg"], v["aux"]) == v["sig"]
    )


def sdsa_verify(section: str, v: Record) -> bool:
    E, name = suite(section)
    return sig.sdsa_verify(E, (v.qx, v.qy), name, v["msg"], v["sig"]) == v.ok


def ec_mul_base(section: str, v: Record) -> bool:
    return CURVES[section].mul(v.k, CURVES[section].G) == result_point(v)


def ec_mul(section: str, v: Record) -> bool:
    return CURVES[section].mul(v.k, (v.px, v.py)) == result_point(v)


def ec_mul_double(section: str, v: Record) -> bool:
    E = CURVES[section]
    return E.add(E.mul(v.k, E.G), E.mul(v.l, (v.px, v.py))) == result_point(v)


def ec_point(section: str, v: Record) -> bool:
    E = CURVES[section]
    P = attempt(E.decode, v["encoded"])
    return ((v.x, v.y) if v.decodes else None) == P and E.is_public_key(P) == v.ok


def ecdh(section: str, v: Record) -> bool:
    E = CURVES[section]
    peer = attempt(E.decode, v["peer"])
    return all(
        attempt(E.ecdh, v.d, peer, cofactor) == expected(v, key)
        for cofactor, key in ((False, "z"), (True, "zc"))
    )


def ec_keyfile(section: str, v: Record) -> bool:
    E = CURVES[section]
    return (
        keyfiles.public_key_info(E, E.public_key(v.d)),
        keyfiles.ec_private_key(E, v.d),
        keyfiles.pkcs8(E, v.d),
        keyfiles.explicit_parameters(E),
    ) == (v["spki"], v["sec1"], v["pkcs8"], v["explicit"])


def x25519(section: str, v: Record) -> bool:
    return mont.x25519(v["k"], v["u"]) == v["out"] and any(v["out"]) == v.ok


def rfc7748_iterated(section: str, v: Record) -> bool:
    k = u = mont.BASE
    for _ in range(v.count):
        k, u = mont.x25519(k, u), k
    return k == v["out"]


def x25519_field(section: str, v: Record) -> bool:
    a, b, p = v.le("a"), v.le("b"), mont.P
    return [(a + b) % p, (a - b) % p, a * b % p, a * a % p, pow(a, p - 2, p)] == [
        v.le(key) for key in ("add", "sub", "mul", "sqr", "inv")
    ]


def fourq_field(section: str, v: Record) -> bool:
    a, b = fourq.Fp2.from_bytes(v["a"]), fourq.Fp2.from_bytes(v["b"])
    return [x.to_bytes() for x in (a + b, a - b, a * b, a * a, attempt(a.inv) or a)] == [
        v[key] for key in ("add", "sub", "mul", "sqr", "inv")
    ]


def fourq_endo(section: str, v: Record) -> bool:
    P = fourq.decode_uncompressed(v["p"])
    images = fourq.tau(P), fourq.phi(P), fourq.psi(P), fourq.psi(fourq.phi(P))
    return [fourq.encode_uncompressed(R) for R in images] == [
        v["tau"],
        v["phi"],
        v["psi"],
        v["psiphi"],
    ]


def fourq_decompose(section: str, v: Record) -> bool:
    a = fourq.decompose(v.le("k"))
    indices, signs = fourq.recode(a)
    return (
        b"".join(x.to_bytes(8, "little") for x in a),
        bytes(indices),
        bytes(s > 0 for s in signs),
    ) == (v["a"], v["index"], v["sign"])


def fourq_mul(section: str, v: Record) -> bool:
    k, P, R = v.le("k"), fourq.decode_uncompressed(v["p"]), fourq.decode_uncompressed(v["out"])
    return fourq.mul(k, P) == R == fourq.mul_endo(k, P)


def fourq_mul_double(section: str, v: Record) -> bool:
    R = fourq.add(
        fourq.mul(v.le("k"), fourq.G), fourq.mul(v.le("l"), fourq.decode_uncompressed(v["p"]))
    )
    return fourq.encode_uncompressed(R) == v["out"]


def fourq_point(section: str, v: Record) -> bool:
    P = attempt(
        fourq.decode if len(v["encoded"]) == 32 else fourq.decode_uncompressed, v["encoded"]
    )
    return (P and fourq.encode_uncompressed(P)) == expected(v, "p") and bool(
        P and fourq.has_order_N(P)
    ) == v.order_n


def fourq_dh(section: str, v: Record) -> bool:
    P = fourq.dh_public_point(v["secret"])
    public = fourq.encode(P) if len(v["peer"]) == 32 else fourq.encode_uncompressed(P)
    return public == v["public"] and attempt(fourq.dh_shared, v["secret"], v["peer"]) == expected(
        v, "shared"
    )


def schnorrq_sign(section: str, v: Record) -> bool:
    return (fourq.schnorrq_public_key(v["secret"]), fourq.schnorrq_sign(v["secret"], v["msg"])) == (
        v["public"],
        v["sig"],
    )


def schnorrq_verify(section: str, v: Record) -> bool:
    return fourq.schnorrq_verify(v["public"], v["msg"], v["sig"]) == v.ok


def fourq_map(section: str, v: Record) -> bool:
    return fourq.encode_uncompressed(fourq.map_to_subgroup(v["r"])) == v["out"]


def k12(section: str, v: Record) -> bool:
    message = bytes(j % 251 for j in range(v.len)) if section == "KT128,pattern" else v["msg"]
    return kt128(message, len(v["out"])) == v["out"]


def schnorrq_k12_sign(section: str, v: Record) -> bool:
    secret, H = v["secret"], fourq.k12
    if section == "FourQ,Qubic" and (secret, v["msg"], v["identity"]) != (
        fourq.qubic_secret(v["seed"]),
        kt128(v["data"], 32),
        fourq.qubic_identity(v["public"]),
    ):
        return False
    return (fourq.schnorrq_public_key(secret, H), fourq.schnorrq_sign(secret, v["msg"], H)) == (
        v["public"],
        v["sig"],
    ) and fourq.schnorrq_verify(v["public"], v["msg"], v["sig"], H)


def ecmqv(section: str, v: Record) -> bool:
    E = CURVES[section]
    return zigbee.ecmqv(E, v.d, v.e, E.decode(v["peer"]), E.decode(v["peer_e"])) == v["z"]


def aes_mmo(section: str, v: Record) -> bool:
    if section == "HMAC":
        return zigbee.hmac_mmo(v["key"], v["msg"]) == v["out"]
    message = bytes(j % 256 for j in range(v.len)) if section == "pattern" else v["msg"]
    return zigbee.aes_mmo(message) == v["out"]


def zigbee_cbke(section: str, v: Record) -> bool:
    """U is the initiator. A certificate starts with its point on K-163, and else ends with it."""
    E = CURVES[section]
    point = slice(22) if section == "K-163" else slice(37, None)
    static = [
        zigbee.ecqv_public(E, E.decode(c[point]), E.decode(v["ca"]), zigbee.aes_mmo(c))
        for c in (v["cert_u"], v["cert_v"])
    ]
    ephemeral = [E.public_key(k % E.n) for k in (v.eu, v.ev)]
    z = zigbee.ecmqv(E, v.du, v.eu % E.n, static[1], ephemeral[1])
    keys = zigbee.kdf_mmo(z, b"", 32)
    qu, qv = (E.encode(P, compressed=True) for P in ephemeral)
    return (
        static == [E.public_key(v.du), E.public_key(v.dv)]
        and (z, keys[16:]) == (v["z"], v["key"])
        and zigbee.hmac_mmo(keys[:16], b"\2" + v["u"] + v["v"] + qu + qv) == v["mac_u"]
        and zigbee.hmac_mmo(keys[:16], b"\3" + v["v"] + v["u"] + qv + qu) == v["mac_v"]
    )


cavp_gcm_encrypt, cavp_sigver, rfc6979, rfc7748 = gcm_encrypt, ecdsa_verify, ecdsa_sign, x25519
