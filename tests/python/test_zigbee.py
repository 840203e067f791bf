"""ECMQV, ECQV and AES-MMO, against the Python model and Zigbee's specification."""

import mmap
import re

import pytest

from harness import shared
from oracle import zigbee
from oracle.bincurve import CURVES


@pytest.mark.parametrize("name", ["K-163", "B-233"])
def test_keys_match_the_model_and_faults_are_named(nc, name):
    model, digest = CURVES[name], bytes(range(200, 232))
    numbers = [model.n // i for i in (3, 5, 7, 11)]
    d, e, *_ = keys = [nc.PrivateKey.from_int(n, name) for n in numbers]
    peers = [key.public_key() for key in keys[2:]]
    points = [peer.to_numbers() for peer in peers]
    assert d.exchange_mqv(e, *peers) == zigbee.ecmqv(model, *numbers[:2], *points)
    reconstructed = nc.ecqv_public_key(*peers, digest)
    assert reconstructed.to_numbers() == zigbee.ecqv_public(model, *points, digest)

    opposite = nc.PrivateKey.from_int(model.n - numbers[2], name).public_key()
    with pytest.raises(nc.InvalidPublicKey, match="identity"):
        nc.ecqv_public_key(peers[0], opposite, b"\1")
    cancelling = -numbers[3] * pow(zigbee.associate(model, points[1]), -1, model.n) % model.n
    with pytest.raises(nc.InvalidPublicKey, match="identity"):
        d.exchange_mqv(e, nc.PrivateKey.from_int(cancelling, name).public_key(), peers[1])
    with pytest.raises(nc.InvalidArgument, match="empty"):
        nc.ecqv_public_key(*peers, b"")
    for other in map(nc.generate_private_key, ("B-163", "X25519")):
        with pytest.raises(nc.CurveMismatch):
            d.exchange_mqv(other, *peers)
        with pytest.raises(nc.CurveMismatch):
            d.exchange_mqv(e, peers[0], other.public_key())
        with pytest.raises(nc.CurveMismatch):
            nc.ecqv_public_key(peers[0], other.public_key(), digest)
    with pytest.raises(nc.Unsupported, match="binary"):
        other.exchange_mqv(other, other.public_key(), other.public_key())
    with pytest.raises(TypeError, match="PrivateKey"):
        d.exchange_mqv(peers[0], e, peers[1])


def test_aes_mmo_matches_the_model_and_serves_only_where_zigbee_needs_it(nc):
    key, data = bytes(range(20)), bytes(range(45))
    assert nc.aes_mmo(data) == zigbee.aes_mmo(data)
    assert nc.hmac_aes_mmo(key, data) == zigbee.hmac_mmo(key, data)
    assert nc.x963_kdf(key, 33, info=data, hash="AES-MMO") == zigbee.kdf_mmo(key, data, 33)
    with pytest.raises(nc.InvalidArgument, match="choose from"):
        nc.hkdf(key, 16, hash="aes-mmo")
    with mmap.mmap(-1, 1 << 29) as long:
        for call in (nc.aes_mmo, lambda data: nc.hmac_aes_mmo(key, data)):
            with pytest.raises(nc.InvalidArgument, match=r"2\^29"):
                call(long)


@pytest.mark.parametrize(("curve", "start", "size"), [("K-163", 0, 22), ("K-283", 37, 37)])
def test_both_suites_match_the_specification(nc, curve, start, size):
    section = shared("vectors/zigbee/zigbee_cbke.txt").read_text().split(f"[{curve}]")[1]
    pairs = re.findall(r"(\w+) = (\w+)", section.split("[")[0])
    v = {name: bytes.fromhex(value) for name, value in pairs}
    keys = {
        name: nc.PrivateKey.from_bytes(nc.Group(curve).scalar(v[name]).to_bytes(), curve)
        for name in ("du", "dv", "eu", "ev")
    }
    for own, other, role in (("u", "v", b"\2"), ("v", "u", b"\3")):
        certificate, ephemerals = v[f"cert_{other}"], [keys[f"e{s}"] for s in (own, other)]
        points = (nc.PublicKey.from_bytes(p, curve) for p in (certificate[start:][:size], v["ca"]))
        peer = nc.ecqv_public_key(*points, nc.aes_mmo(certificate))
        z = keys[f"d{own}"].exchange_mqv(ephemerals[0], peer, ephemerals[1].public_key())
        derived = nc.x963_kdf(z, 32, hash="aes-mmo")
        sent = b"".join(key.public_key().to_bytes(compressed=True) for key in ephemerals)
        mac = nc.hmac_aes_mmo(derived[:16], role + v[own] + v[other] + sent)
        assert (z, derived[16:], mac) == (v["z"], v["key"], v[f"mac_{own}"])
