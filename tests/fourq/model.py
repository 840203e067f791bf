"""Seeded vectors for FourQ and SchnorrQ, in the form of the public files."""

from oracle import fourq
from oracle.fourq import Fp2, N, p
from oracle.k12 import kt128
from oracle.params import PARAMS

TORSION = [(Fp2(*x), Fp2(*y)) for x, y in PARAMS["fourq"]["pairing_test"]["points"]]
SCALARS = [0, 1, 2, N - 1, N, N + 1, 2**255, 2**256 - 1]
wide = fourq.encode_uncompressed


def le(value):
    return value.to_bytes(32, "little")


def point(rng):
    return fourq.mul(rng.getrandbits(24) | 1, fourq.G)


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except ValueError:
        return None


def field(rng):
    edges = [0, 1, 2, 2**26 - 1, 2**63, 2**64 - 1, 2**64, 2**104 - 1, 2**126, p - 2**64, p - 1]
    for _ in range(200):
        a, b = (Fp2(*(rng.choice([*edges, rng.randrange(p)]) for _ in "ri")) for _ in "ab")
        results = {"add": a + b, "sub": a - b, "mul": a * b, "sqr": a * a}
        values = {"a": a, "b": b, **results, "inv": attempt(a.inv) or a}
        yield "FourQ", {key: value.to_bytes() for key, value in values.items()}


def endo(rng):
    for base in (fourq.NEUTRAL, fourq.G, point(rng)):
        phi = fourq.phi(base)
        images = {"p": base, "tau": fourq.tau(base), "phi": phi, "psi": fourq.psi(base)}
        yield "FourQ", {key: wide(v) for key, v in {**images, "psiphi": fourq.psi(phi)}.items()}


def decompose(rng):
    for k in SCALARS + [rng.getrandbits(256) for _ in range(100)]:
        a = fourq.decompose(k)
        indices, signs = fourq.recode(a)
        parts = b"".join(x.to_bytes(8, "little") for x in a)
        signs = bytes(sign > 0 for sign in signs)
        yield "FourQ", {"k": le(k), "a": parts, "index": bytes(indices), "sign": signs}


def mul(rng):
    for k in [*SCALARS, rng.getrandbits(256)]:
        for section, base in (("FourQ,base", fourq.G), ("FourQ", point(rng))):
            yield section, {"k": le(k), "p": wide(base), "out": wide(fourq.mul(k % N, base))}


def mul_double(rng):
    for k, m in ((0, 0), (1, N - 1), (2**256 - 1, 0), (rng.getrandbits(256), rng.getrandbits(256))):
        for base in (fourq.G, fourq.NEUTRAL):
            out = fourq.mul((k + m * (base == fourq.G)) % N, fourq.G)
            yield "FourQ", {"k": le(k), "l": le(m), "p": wide(base), "out": wide(out)}


def points(rng):
    mixed = [fourq.add(point(rng), small) for small in TORSION]
    good = [point(rng), fourq.NEUTRAL, *TORSION, *mixed]
    encodings = [encode(each) for each in good for encode in (fourq.encode, wide)]
    encodings += [le(p), le(1 + 2**255), le(1 + 2**127), le(p) + le(1), bytes(64), le(2), le(3)]
    for encoded in encodings:
        found = attempt(fourq.decode if len(encoded) == 32 else fourq.decode_uncompressed, encoded)
        verdicts = {"ok": bool(found), "order_n": bool(found and fourq.has_order_N(found))}
        yield "FourQ", {"encoded": encoded, **verdicts, "p": wide(found) if found else b""}


def dh(rng):
    for peer in (point(rng), fourq.add(point(rng), TORSION[0]), TORSION[2]):
        for encode in (fourq.encode, wide):
            secret = rng.randbytes(32)
            shared = attempt(fourq.dh_shared, secret, encode(peer)) or b""
            keys = {"secret": secret, "public": encode(fourq.dh_public_point(secret))}
            yield "FourQ", {**keys, "peer": encode(peer), "ok": bool(shared), "shared": shared}


def mapped(rng):
    for data in [bytes(32), b"\xff" * 32, le(1), *(rng.randbytes(32) for _ in range(8))]:
        yield "FourQ", {"r": data, "out": wide(fourq.map_to_subgroup(data))}


def signed(secret, msg, digest):
    public, sig = (
        fourq.schnorrq_public_key(secret, digest),
        fourq.schnorrq_sign(secret, msg, digest),
    )
    return {"secret": secret, "public": public, "msg": msg, "sig": sig}


def sign(rng):
    for length in (0, 32, 200):
        yield "FourQ", signed(rng.randbytes(32), rng.randbytes(length), fourq.sha512)


def verify(rng):
    record = signed(rng.randbytes(32), b"message", fourq.sha512)
    sig = record["sig"]
    yield "FourQ", {**record, "ok": True}
    s_plus_n = sig[:32] + le(int.from_bytes(sig[32:], "little") + N)
    for change in ({"msg": b"massage"}, {"sig": s_plus_n}, {"public": le(1)}):
        yield "FourQ", {**record, **change, "ok": False}


def sign_k12(rng):
    yield "FourQ", signed(rng.randbytes(32), rng.randbytes(200), fourq.k12)
    seed = bytes(rng.choices(b"abcdefghijklmnopqrstuvwxyz", k=55))
    record = signed(fourq.qubic_secret(seed), kt128(b"data", 32), fourq.k12)
    identity = fourq.qubic_identity(record["public"])
    yield "FourQ,Qubic", {**record, "seed": seed, "data": b"data", "identity": identity}


def scalars(rng):
    for a in [*SCALARS[:4], *(rng.randrange(N) for _ in range(8))]:
        b, long = rng.randrange(N), rng.getrandbits(512)
        values = {"a": a, "b": b, "add": a + b, "mul": a * b, "inv": pow(a, N - 2, N)}
        record = {key: (v % N).to_bytes(31) for key, v in {**values, "reduced": long}.items()}
        yield "FourQ", {**record, "wide": long.to_bytes(64)}


FILES = {
    "fourq_field.txt": field,
    "fourq_endo.txt": endo,
    "fourq_decompose.txt": decompose,
    "fourq_mul.txt": mul,
    "fourq_mul_double.txt": mul_double,
    "fourq_point.txt": points,
    "fourq_dh.txt": dh,
    "fourq_map.txt": mapped,
    "fourq_scalar.txt": scalars,
    "schnorrq_sign.txt": sign,
    "schnorrq_verify.txt": verify,
    "schnorrq_k12_sign.txt": sign_k12,
}
