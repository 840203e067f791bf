"""Seeded curve vectors, with the keys of the public files of the same names."""

from oracle import signatures, zigbee
from oracle.bincurve import CURVES

HASHES = {f"SHA-{bits}": f"sha{bits}" for bits in (1, 224, 256, 384, 512)}


def scalars(curve, **values):
    return {key: value.to_bytes(curve.scalar_size, "big") for key, value in values.items()}


def point(curve, prefix, P):
    return {prefix + name: curve.F.to_bytes(v) for name, v in zip("xy", P or (0, 0), strict=True)}


def result(curve, k):
    """[k]G. Every expected point is put this way, which the model computes fastest."""
    P = curve.mul(k % curve.n, curve.G)
    return {"inf": P is None, **point(curve, "", P)}


def key_pair(curve, rng):
    d = rng.randrange(1, curve.n)
    return d, curve.public_key(d)


def mul_base(rng):
    for name, curve in CURVES.items():
        for k in (0, 1, 2, curve.n - 1, rng.randrange(curve.n)):
            yield name, scalars(curve, k=k) | result(curve, k)


def mul(rng):
    for name, curve in CURVES.items():
        d, P = key_pair(curve, rng)
        for k in (0, curve.n - 1, rng.randrange(curve.n)):
            yield name, scalars(curve, k=k) | point(curve, "p", P) | result(curve, k * d)


def mul_double(rng):
    for name, curve in CURVES.items():
        d, P = key_pair(curve, rng)
        l = rng.randrange(curve.n)
        for k in (-l * d % curve.n, l * d % curve.n):
            yield name, scalars(curve, k=k, l=l) | point(curve, "p", P) | result(curve, k + l * d)


def scalar(rng):
    for name, curve in CURVES.items():
        n = curve.n
        for a, b in ((0, 1), (n - 1, n - 1), (rng.randrange(n), rng.randrange(n))):
            wide = rng.randbytes(rng.randrange(200))
            record = scalars(curve, a=a, b=b, add=(a + b) % n, mul=a * b % n, inv=pow(a, n - 2, n))
            yield name, record | {"wide": wide} | scalars(curve, reduced=int.from_bytes(wide) % n)


def encodings(curve, rng):
    """Both prefixes on an x of each kind, then damage to a valid key."""
    kinds = {}
    while len(kinds) < 3:
        x = rng.getrandbits(curve.F.m)
        try:
            kinds[curve.in_subgroup(curve.lift_x(x, 0))] = x
        except ValueError:
            kinds[None] = x
    for x in (0, *kinds.values()):
        yield from (bytes([prefix]) + curve.F.to_bytes(x) for prefix in (2, 3))
    valid = curve.encode(curve.lift_x(kinds[True], 1))
    size = curve.F.size
    yield from (valid, valid[:-1], valid + b"\0", b"\0", b"\6" + valid[1:], b"\2" + valid[1:])
    yield curve.encode(curve.lift_x(kinds[False], 1))
    for at, bit in ((-1, 1), (1, 0x80), (1 + size, 0x80)):
        damaged = bytearray(valid)
        damaged[at] ^= bit
        yield bytes(damaged)


def decoding(rng):
    for name, curve in CURVES.items():
        for encoded in encodings(curve, rng):
            try:
                P = curve.decode(encoded)
            except ValueError:
                P = None
            verdicts = {"decodes": P is not None, "ok": curve.is_public_key(P)}
            yield name, {"encoded": encoded} | verdicts | point(curve, "", P)


def agreement(rng):
    """d = n - 1, whose product with the cofactor exceeds n, and a random key."""
    for name, curve in CURVES.items():
        e, Q = key_pair(curve, rng)
        for d in (curve.n - 1, rng.randrange(1, curve.n)):
            z = {"z": result(curve, d * e)["x"], "zc": result(curve, curve.h * d * e)["x"]}
            yield name, scalars(curve, d=d) | {"peer": curve.encode(Q), "ok": True} | z


def ecdsa(rng):
    """Every curve and hash; messages and digests of odd lengths; deterministic and hedged."""
    for name, curve in CURVES.items():
        d, Q = key_pair(curve, rng)
        for i, (section, hash_name) in enumerate(HASHES.items()):
            data, aux = b"\0" + rng.randbytes(rng.randrange(90)), rng.randbytes(32 * (i % 2))
            kind = "digest" if i >= 2 else "msg"
            digest = data if kind == "digest" else signatures.digest(hash_name, data)
            k = next(signatures.nonces(curve, d, hash_name, digest, aux))
            r, s = signatures.ecdsa_sign_with_nonce(curve, d, digest, k)
            record = scalars(curve, d=d, r=r, s=s) | point(curve, "q", Q) | {"aux": aux, "ok": True}
            yield f"{name},{section}", record | {kind: data}


def schnorr(rng):
    for name, curve in CURVES.items():
        d, Q = key_pair(curve, rng)
        for aux in (b"", rng.randbytes(32)):
            section, msg = rng.choice(list(HASHES)[1:]), rng.randbytes(rng.randrange(200))
            sig = signatures.sdsa_sign(curve, d, HASHES[section], msg, aux)
            record = scalars(curve, d=d) | point(curve, "q", Q) | {"msg": msg, "aux": aux}
            yield f"{name},{section}", record | {"sig": sig, "ok": True}


def mqv(rng):
    """On the first curves, also each side with a static key that cancels its ephemeral one."""
    for index, (name, curve) in enumerate(CURVES.items()):
        for cancelled in (None, 0, 1) if index < 2 else (None,):
            sides, product = [], curve.h
            for side in range(2):
                e, R = key_pair(curve, rng)
                weight = zigbee.associate(curve, R)
                d = -e * pow(weight, -1, curve.n) % curve.n
                d = d if side == cancelled else rng.randrange(1, curve.n)
                sides.append((d, e, R))
                product = product * (e + weight * d) % curve.n
            (d, e, _), (other, _, R) = sides
            peer = {"peer": curve.encode(curve.public_key(other)), "peer_e": curve.encode(R)}
            shared = {"z": result(curve, product)["x"]} if product else {}
            yield name, scalars(curve, d=d, e=e) | peer | shared


def ecqv(rng):
    """Digests around the order's length, a zero one, and an authority that cancels the point."""
    for name, curve in CURVES.items():
        (k, P), (ca, Q), size = key_pair(curve, rng), key_pair(curve, rng), curve.scalar_size
        for digest in (bytes(1), b"\xff" * size, rng.randbytes(size - 1), rng.randbytes(size + 1)):
            e = zigbee.ecqv_scalar(curve, digest)
            record = {"digest": digest, "point": curve.encode(P), "ca": curve.encode(Q)}
            yield name, record | result(curve, e * k + ca)
        cancelling = curve.encode(curve.public_key(-e * k % curve.n))
        yield name, record | {"ca": cancelling, "inf": True}


FILES = {
    "ec_mul_base.txt": mul_base,
    "ec_mul.txt": mul,
    "ec_mul_double.txt": mul_double,
    "ec_scalar.txt": scalar,
    "ec_point.txt": decoding,
    "ecdh.txt": agreement,
    "ecmqv.txt": mqv,
    "ecqv.txt": ecqv,
    "ecdsa_sign.txt": ecdsa,
    "sdsa_sign.txt": schnorr,
}
