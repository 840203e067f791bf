"""Uses an installed package from many threads and interpreters, and prints which there were."""

import sys
from concurrent import futures

WORK = """
import neoncurve

key, group = neoncurve.generate_private_key("K-163"), neoncurve.Group("FourQ")
pub, cipher, k = key.public_key(), neoncurve.AESGCM(bytes(16)), group.random_scalar()


def work(i):
    message = bytearray(b"%32d" % i)
    pub.verify(key.sign(message), message)
    assert cipher.decrypt(message, cipher.encrypt(message, message)) == message
    product = neoncurve.fourq_mul_batch(k, [message], input="map")
    assert product == (k * group.map_to_point(message)).to_bytes()
    try:
        pub.verify(b"", message)
    except neoncurve.InvalidSignature:
        return i
"""

names = {}
exec(WORK, names)
with futures.ThreadPoolExecutor(8) as pool:
    assert list(pool.map(names["work"], range(400))) == list(range(400))
print("threads")

if not getattr(sys, "_is_gil_enabled", lambda: True)():
    print("no-gil")

if hasattr(futures, "InterpreterPoolExecutor"):
    with futures.InterpreterPoolExecutor(3) as pool:
        for job in [pool.submit(exec, f"{WORK}\nassert work(7) == 7", {}) for _ in range(9)]:
            job.result()
    assert names["work"](1) == 1  # The others' end took nothing of this one's.
    print("interpreters")
