"""Bulk calls, against single ones and the Python model."""

import array
import pickle
import random
import signal

import pytest

ORDER_FOUR = bytes(32)  # y = 0


@pytest.mark.parametrize("size", [32, 64])
def test_batches_equal_single_calls_on_any_buffer(nc, size):
    group, key = nc.Group("FourQ"), nc.generate_private_key("FourQ")
    k, points = group.random_scalar(), [i * group.generator for i in range(1, 20)]

    def joined(points):
        return b"".join(p.to_bytes(compressed=size == 32) for p in points)

    data = joined(points)
    items = [bytearray(data[i : i + size]) for i in range(0, len(data), size)]
    strided = memoryview(bytes(byte for byte in data for _ in range(2)))[::2]
    for buffer in (data, bytearray(data), array.array("Q", data), strided, items, tuple(items)):
        assert nc.fourq_mul_batch(k, buffer, size=size) == joined(k * p for p in points)
    assert nc.fourq_mul_batch(k, data, size=size, input="cleared") == joined(
        k * 392 * p for p in points
    )
    peers = (nc.PublicKey.from_bytes(p.to_bytes(), "FourQ") for p in points)
    assert nc.fourq_exchange_batch(key, data, size=size) == b"".join(map(key.exchange, peers))
    assert nc.fourq_mul_batch(k, b"", size=size) == nc.fourq_mul_batch(k, []) == b""


def test_a_bad_point_in_a_batch_is_named_or_zeroed(nc):
    group = nc.Group("FourQ")
    one, good = group.scalar(1), group.generator.to_bytes()
    with pytest.raises(nc.InvalidPublicKey, match=r"1 of 3 .* index 1: .*small order"):
        nc.fourq_mul_batch(one, good + ORDER_FOUR + good)
    assert nc.fourq_mul_batch(one, b"\xff" * 32 + good, strict=False) == bytes(32) + good
    for scalar, points, size in ((one, good[1:], 32), (one, good, 0), (b"1", good, 32)):
        with pytest.raises(nc.InvalidArgument):
            nc.fourq_mul_batch(scalar, points, size=size)
    with pytest.raises(nc.CurveMismatch):
        nc.fourq_exchange_batch(nc.generate_private_key("X25519"), good)


def test_an_x25519_batch_equals_single_calls(nc):
    key = nc.generate_private_key("X25519")
    peers = [nc.generate_private_key("X25519").public_key() for _ in range(19)]
    items, secrets = [peer.to_bytes() for peer in peers], list(map(key.exchange, peers))
    assert nc.x25519_exchange_batch(key, items) == b"".join(secrets)
    assert nc.x25519_exchange_batch(key.to_bytes(), b"".join(items)) == b"".join(secrets)
    items[6] = secrets[6] = bytes(32)
    assert nc.x25519_exchange_batch(key, items, strict=False) == b"".join(secrets)
    with pytest.raises(nc.InvalidPublicKey, match="small order") as caught:
        nc.x25519_exchange_batch(key, items)
    assert caught.value.index == 6
    with pytest.raises(nc.CurveMismatch):
        nc.x25519_exchange_batch(nc.generate_private_key("FourQ"), items)


def test_the_exception_has_the_index_however_long_the_batch(nc):
    group = nc.Group("FourQ")
    points = [group.generator.to_bytes()] * 2100
    points[1500] = points[2099] = ORDER_FOUR
    for batch in (points, b"".join(points)):
        with pytest.raises(nc.InvalidPublicKey, match=r"2 of 2100 .* index 1500") as caught:
            nc.fourq_mul_batch(group.scalar(1), batch)
        assert caught.value.index == pickle.loads(pickle.dumps(caught.value)).index == 1500
    assert nc.fourq_mul_batch(group.scalar(1), points, strict=False) == b"".join(points)
    assert nc.InvalidPublicKey().index is None


def test_an_item_of_the_wrong_length_fails_alone(nc):
    k, items = b"1" * 32, [bytes(32), bytes(31), bytes(33)]
    with pytest.raises(nc.InvalidPublicKey, match=r"2 of 3 .* index 1: .*32 bytes"):
        nc.fourq_mul_batch(k, items, input="map")
    first = nc.fourq_mul_batch(k, items[:1], input="map")
    assert nc.fourq_mul_batch(k, items, input="map", strict=False) == first + bytes(64)
    with pytest.raises(TypeError):
        nc.fourq_mul_batch(k, [bytes(32), "text" * 8], input="map")


def test_ctrl_c_stops_a_batch_before_its_end(nc):
    """A call that got as far as the last item would refuse it."""
    items = [bytes(32)] * 500_000 + [None]
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            nc.fourq_mul_batch(b"1" * 32, items, input="map")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert caught.value.__context__ is None


@pytest.mark.parametrize(("m", "n"), [(0, 0), (0, 9), (1, 1), (7, 9), (64, 65), (2209, 300)])
def test_carry_less_products_match_shifts(nc, m, n):
    rng, product = random.Random(m), 0
    a, b = rng.getrandbits(8 * m), rng.getrandbits(8 * n)
    for i in range(8 * n):
        product ^= (a << i) * (b >> i & 1)
    assert nc.poly_mul(a, b) == nc.poly_mul(b, a) == product
    operands = a.to_bytes(m, "little"), bytearray(b.to_bytes(n, "little"))
    assert nc.poly_mul(*operands) == product.to_bytes(m + n, "little")
    with pytest.raises(nc.InvalidArgument, match="negative"):
        nc.poly_mul(a, -1)
