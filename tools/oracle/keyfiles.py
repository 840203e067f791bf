"""DER for binary curves, their keys and ECDSA signatures (SEC 1, RFC 5480, RFC 5915, PKCS #8)."""

from .bincurve import Curve, Point
from .params import PARAMS

EC_PUBLIC_KEY = bytes.fromhex("06072a8648ce3d0201")
CHARACTERISTIC_TWO = bytes.fromhex("06072a8648ce3d0102")
TRINOMIAL_BASIS = bytes.fromhex("06092a8648ce3d01020302")
PENTANOMIAL_BASIS = bytes.fromhex("06092a8648ce3d01020303")


def tlv(tag: int, body: bytes) -> bytes:
    if len(body) < 128:
        return bytes([tag, len(body)]) + body
    length = len(body).to_bytes((len(body).bit_length() + 7) // 8, "big")
    return bytes([tag, 0x80 + len(length)]) + length + body


def integer(v: int) -> bytes:
    return tlv(2, v.to_bytes(v.bit_length() // 8 + 1, "big"))


def sequence(*items: bytes) -> bytes:
    return tlv(0x30, b"".join(items))


def explicit_parameters(E: Curve) -> bytes:
    F = E.F
    middle = [integer(e) for e in sorted(F.low_terms)[1:]]
    basis = (
        TRINOMIAL_BASIS + middle[0] if len(middle) == 1 else PENTANOMIAL_BASIS + sequence(*middle)
    )
    return sequence(
        integer(1),
        sequence(CHARACTERISTIC_TWO, sequence(integer(F.m), basis)),
        sequence(tlv(4, F.to_bytes(E.a)), tlv(4, F.to_bytes(E.b))),
        tlv(4, E.encode(E.G)),
        integer(E.n),
        integer(E.h),
    )


def parameters(E: Curve) -> bytes:
    oid = PARAMS["curves"][E.name]["oid_der"]
    return bytes.fromhex(oid) if oid else explicit_parameters(E)


def _point(E: Curve, Q: Point) -> bytes:
    return tlv(3, b"\0" + E.encode(Q))


def public_key_info(E: Curve, Q: Point) -> bytes:
    return sequence(sequence(EC_PUBLIC_KEY, parameters(E)), _point(E, Q))


def ec_private_key(E: Curve, d: int, with_parameters: bool = True) -> bytes:
    return sequence(
        integer(1),
        tlv(4, d.to_bytes(E.scalar_size, "big")),
        tlv(0xA0, parameters(E)) if with_parameters else b"",
        tlv(0xA1, _point(E, E.public_key(d))),
    )


def pkcs8(E: Curve, d: int) -> bytes:
    return sequence(
        integer(0), sequence(EC_PUBLIC_KEY, parameters(E)), tlv(4, ec_private_key(E, d, False))
    )


def ecdsa_signature(r: int, s: int) -> bytes:
    return sequence(integer(r), integer(s))


def parse_ecdsa_signature(data: bytes) -> tuple[int, int]:
    """(r, s) from strict DER with two non-negative integers, else ValueError."""
    try:
        body = data[3:] if data[1] == 0x81 else data[2:]
        r, s = (
            int.from_bytes(part, "big") for part in (body[2 : 2 + body[1]], body[4 + body[1] :])
        )
    except IndexError:
        raise ValueError("truncated signature") from None
    if ecdsa_signature(r, s) != data:
        raise ValueError("not strict DER")
    return r, s
