"""What the objects do as Python objects: threads, processes, pickles, reprs and the manual."""

import copy
import functools
import multiprocessing
import pickle
import re
import sys
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress

import pytest

from harness import ROOT
from packages import require_module


@contextmanager
def running(step):
    """Repeats `step` on a thread that gets the GIL only when the main thread gives it up."""
    stop, interval = threading.Event(), sys.getswitchinterval()

    def repeat():
        while not stop.wait(1e-4):
            step()

    sys.setswitchinterval(1000)
    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        sys.setswitchinterval(interval)


def lets_others_run(call, tries):
    steps = []
    with running(lambda: steps.append(1)):
        steps.clear()
        for _ in range(tries):
            call()
            if steps:
                return True
        return False


def test_long_calls_release_the_gil(nc):
    key, group, cipher = nc.generate_private_key("B-571"), nc.Group("B-571"), nc.AESGCM(bytes(16))
    pub, signature, data = key.public_key(), key.sign(b""), bytes(1 << 18)
    for call in (
        lambda: key.exchange(pub),
        lambda: key.sign(b""),
        lambda: pub.verify(signature, b""),
        lambda: 5 * group.generator,
        lambda: cipher.encrypt(b"nonce", data),
        lambda: nc.fourq_mul_batch(bytes(32), data[:320], input="map"),
    ):
        assert lets_others_run(call, 100_000)
    assert not lets_others_run(pub.to_bytes, 10_000)


@pytest.mark.parametrize(("curve", "scheme"), [("SchnorrQ", None), ("K-163", "schnorr")])
def test_schnorr_signs_one_version_of_a_changing_message(nc, curve, scheme):
    key, message = nc.generate_private_key(curve), bytearray(1 << 20)
    possible = {key.sign(bytes([bit]) + message[1:], scheme=scheme) for bit in (0, 1)}
    flips = []

    def flip():
        message[0] ^= 1
        flips.append(1)

    with running(flip):
        while len(flips) < 300:
            assert key.sign(memoryview(message).toreadonly(), scheme=scheme) in possible


def test_public_objects_pickle_under_public_names(nc):
    binary, four = nc.Group("K-163"), nc.Group("FourQ")
    keys = [nc.generate_private_key(curve).public_key() for curve in nc.CURVES]
    points = [3 * binary.generator, binary.identity, 3 * four.generator, four.identity]
    for item in (*keys, *points, binary, nc.BinaryField(128).element(5), nc.fourq_exchange_batch):
        assert pickle.loads(pickle.dumps(item)) == item
        assert b"neoncurve._" not in pickle.dumps(item)
    assert pickle.loads(pickle.dumps(nc.InvalidTag("why"))).args == ("why",)


def test_secrets_neither_show_nor_pickle(nc):
    group = nc.Group("K-163")
    secrets = {
        "<neoncurve.PrivateKey K-163>": nc.generate_private_key("K-163"),
        "<neoncurve.Scalar K-163>": group.random_scalar(),
        "<neoncurve.AESGCM>": nc.AESGCM(bytes(16)),
    }
    for text, secret in secrets.items():
        assert repr(secret) == str(secret) == text
        assert copy.deepcopy(secret) is secret
        with pytest.raises(TypeError, match="secret"):
            pickle.dumps(secret)
    for number in (group.scalar(5), nc.BinaryField(163).element(5)):
        with pytest.raises(TypeError, match="unhashable"):
            hash(number)
    assert repr(group.generator) == "<neoncurve.Point K-163>"
    assert repr(nc.BinaryField(163).element(5)) == "<neoncurve.FieldElement GF(2^163)>"


def test_a_batch_spreads_over_fresh_processes(nc):
    work = functools.partial(nc.fourq_mul_batch, bytes(range(32)), input="map")
    parts = [bytes([i]) * 64 for i in range(1, 4)]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert b"".join(pool.map(work, parts)) == work(b"".join(parts))
        with pytest.raises(nc.InvalidArgument, match="multiple"):
            pool.submit(work, b"short").result()


def test_calls_leak_no_memory_and_hold_no_buffer(nc):
    key, four, cipher = nc.generate_private_key("SchnorrQ"), nc.Group("FourQ"), nc.AESGCM(bytes(16))
    data = bytearray(b"\xff" * 64)
    calls = (
        lambda: key.public_key().verify(key.sign(data), data),
        lambda: key.public_key().verify(data, data),
        lambda: nc.load_public_key(data),
        lambda: cipher.decrypt(data, data),
        lambda: nc.fourq_mul_batch(data[:32], data),
        lambda: four.decode_point(data),
        lambda: four.generator * four.scalar(data).inverse(),
    )

    def used_after(rounds):
        for call in calls * rounds:
            with suppress(nc.Error):
                call()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = used_after(50)
        assert used_after(500) - before < 500 * 16
    finally:
        tracemalloc.stop()
    data.clear()  # A buffer that is still exported cannot be resized.


@pytest.mark.parametrize("page", ["python.md", "from-cryptography.md"])
def test_the_manual_runs(python, page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    assert len(blocks) >= 4
    if page != "python.md":
        require_module("cryptography")
    python("-c", "\n".join(blocks))
