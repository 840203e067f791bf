"""Makes seeded calls of cryptography's interface, and prints what came of each as JSON.

    pyca_calls.py theirs|imported|installed [FILE]

What is random (signatures, encrypted keys, certificates) is printed apart, and checked by the run
that gets this one's output as its FILE.
"""

import copy
import datetime
import itertools
import json
import random
import sys
import warnings
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.backends import default_backend
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils, x25519
from cryptography.hazmat.primitives.serialization import pkcs7
from cryptography.x509 import ocsp

MODE = sys.argv[1]
ABSTRACT = ec.EllipticCurvePrivateKey, ec.EllipticCurvePublicKey
if MODE == "imported":
    from neoncurve.pyca import ec, serialization
elif MODE == "installed":
    import neoncurve.pyca

    neoncurve.pyca.install()
    neoncurve.pyca.install()
warnings.simplefilter("ignore" if MODE == "theirs" else "error")

NAMES = [f"SECT{size}{kind}1" for size in (233, 283, 409, 571) for kind in "KR"]
NAMES += ["SECT163K1", "SECT163R2", "SECP256R1"]
HASHES = [hashes.SHA1, hashes.SHA224, hashes.SHA256, hashes.SHA384, hashes.SHA512]
OTHER_HASHES = [hashes.SHA3_256, hashes.SHA3_512, hashes.SHA512_224, hashes.MD5]
Encoding, PrivateFormat = serialization.Encoding, serialization.PrivateFormat
PublicFormat, PLAIN = serialization.PublicFormat, serialization.NoEncryption()
LOCKED = serialization.BestAvailableEncryption(b"words")
ENCODINGS = ["PEM", "DER", "OpenSSH", "Raw", "X962", "SMIME"]
SHA256 = ec.ECDSA(hashes.SHA256())

results, made = {}, {}
given = json.loads(Path(sys.argv[2]).read_text())["made"] if sys.argv[2:] else made


def shown(value):
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, tuple):
        return [shown(item) for item in value]
    if isinstance(value, ABSTRACT[0]):
        return [value.private_numbers().private_value, shown(value.public_key())]
    if isinstance(value, ABSTRACT[1]):
        return repr(value.public_numbers())
    return value if value is None or isinstance(value, int | str) else type(value).__name__


def record(label, function, *arguments, **keywords):
    assert label not in results, label
    try:
        results[label] = shown(function(*arguments, **keywords))
    except Exception as error:
        results[label] = f"raises {type(error).__module__}.{type(error).__name__}"


def swap(label, data):
    """Offers bytes to the next run, and returns those of the last."""
    made[label] = data.hex()
    return bytes.fromhex(given[label])


def curves_and_numbers(name, curve, key):
    pub, n = key.public_key(), curve.group_order
    public, private = pub.public_numbers(), key.private_numbers()
    x, y, d = public.x, public.y, private.private_value
    Public, Private = ec.EllipticCurvePublicNumbers, ec.EllipticCurvePrivateNumbers
    oid = getattr(ec.EllipticCurveOID, name)
    alike = type("Alike", (ec.EllipticCurve,), {"name": curve.name, "key_size": 1})
    alike.__abstractmethods__ = frozenset()
    calls = {
        "curve": lambda: (curve.name, curve.key_size, n, isinstance(curve, ec.EllipticCurve)),
        "oid": lambda: (oid.dotted_string, ec.get_curve_for_oid(oid) is type(curve)),
        "key": lambda: (key, key.key_size, pub.key_size, type(pub.curve) is type(curve)),
        "generated": lambda: ec.generate_private_key(curve, default_backend()).curve.name,
        "by name": lambda: ec.generate_private_key(alike(), backend=None).key_size,
        "from a class": lambda: ec.generate_private_key(type(curve)).key_size,
        "classes": lambda: tuple(
            isinstance(item, kind)
            for item in (key, pub, public, private)
            for kind in (
                ec.EllipticCurvePrivateKeyWithSerialization,
                ec.EllipticCurvePublicKeyWithSerialization,
                *(Public, Private, *ABSTRACT),
            )
        ),
        "copies": lambda: (copy.copy(key), copy.copy(pub) == pub, pub == key, pub != 5),
        "equal": lambda: (pub == key.public_key(), pub == ec.derive_private_key(1, curve)),
        "numbers": lambda: (public == Public(x, y, curve), public == Public(y, x, curve)),
        "hashed": lambda: len({public, Public(x=x, y=y, curve=curve), private, Private(d, public)}),
        "read-only": lambda: setattr(public, "x", 1),
        "no curve": lambda: Public(x, y, curve.name),
        "no numbers": lambda: Private(d, (x, y)),
    }
    for label, call in calls.items():
        record(f"{name} {label}", call)
    for i, value in enumerate([1, n - 1, n, 0, -1, "1", 1.0, None]):
        record(f"{name} derive {i}", ec.derive_private_key, value, curve, backend=None)
    for i, pair in enumerate([(x, y), (x, y ^ 1), (0, 1), (0, 0), (-x, y), (x, None)]):
        record(f"{name} point {i}", lambda p=pair: Public(*p, curve).public_key(default_backend()))
    for i, value in enumerate([d, d + 1, 0, -d, str(d)]):
        record(f"{name} scalar {i}", lambda d=value: Private(d, public).private_key(backend=None))
    whole = pub.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    half = pub.public_bytes(Encoding.X962, PublicFormat.CompressedPoint)
    points = [whole, half, bytes([half[0] ^ 1]) + half[1:], whole[1:], whole[:-1], half + b"\0"]
    points += [b"\6" + whole[1:], b"\7" + whole[1:], b"", b"\0", whole.hex(), bytearray(whole)]
    for i, point in enumerate(points):
        record(f"{name} decode {i}", ec.EllipticCurvePublicKey.from_encoded_point, curve, point)
    # Curves compare by identity, so it matters which object a key has.
    decoded = ec.EllipticCurvePublicKey.from_encoded_point(curve, half)
    der = pub.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    items = [key, pub, public, public.public_key(), private.private_key(), decoded]
    items += [ec.generate_private_key(curve), serialization.load_der_public_key(der)]
    record(f"{name} given curve", lambda: tuple(item.curve == curve for item in items))
    record(f"{name} same curve", lambda: tuple(a.curve == b.curve for a in items for b in items))


def signatures(name, key, message):
    pub = key.public_key()
    for hash in HASHES + OTHER_HASHES:
        label, context = f"{name} {hash.name}", hashes.Hash(hash())
        context.update(message)
        digest, prehashed = context.finalize(), ec.ECDSA(utils.Prehashed(hash()))
        signature = swap(label, key.sign(message, ec.ECDSA(hash())))
        record(f"{label} verify", pub.verify, signature, message, ec.ECDSA(hash()))
        record(f"{label} digest", pub.verify, bytearray(signature), digest, prehashed)
        record(f"{label} short digest", key.sign, digest[1:], prehashed)
        record(f"{label} long digest", pub.verify, signature, digest + b"1", prehashed)
        if hash in HASHES:
            record(f"{label} RFC 6979", key.sign, message, ec.ECDSA(hash(), True))
    good = key.sign(memoryview(message), signature_algorithm=SHA256)
    record(f"{name} random", lambda: good != key.sign(message, SHA256))
    r, s = utils.decode_dss_signature(good)
    n = key.curve.group_order
    others = [utils.encode_dss_signature(*pair) for pair in ((r, n - s), (r, s + n), (0, 0))]
    for i, bad in enumerate([b"", good + b"\0", good[:-1], *others, good.hex(), None]):
        record(f"{name} signature {i}", pub.verify, bad, message, SHA256)
    record(f"{name} other message", pub.verify, good, b"other", SHA256)
    for i, arguments in enumerate([("text", SHA256), (message, hashes.SHA256()), (5, SHA256)]):
        record(f"{name} sign with {i}", key.sign, *arguments)
        record(f"{name} verify with {i}", pub.verify, good, *arguments)


def exchanges(name, key, peer):
    others = [ec.derive_private_key(5, curve) for curve in (ec.SECT163R2(), ec.SECP384R1())]
    for i, other in enumerate([peer.public_key(), peer, None, *(k.public_key() for k in others)]):
        if name[3] == "T" or i != 3:  # cryptography's own key takes only its own as a peer.
            record(f"{name} exchange {i}", key.exchange, ec.ECDH(), other)
    record(f"{name} exchange by ECDSA", key.exchange, SHA256, peer.public_key())


def writers(name, key):
    for encoding in ENCODINGS:
        how = getattr(Encoding, encoding)
        for form in ["PKCS8", "TraditionalOpenSSL", "Raw", "OpenSSH", "PKCS12"]:
            label = f"{name} {encoding} {form}"
            record(label, key.private_bytes, how, getattr(PrivateFormat, form), PLAIN)
        for form in ["SubjectPublicKeyInfo", "PKCS1", "OpenSSH", "Raw", "CompressedPoint"]:
            label = f"{name} public {encoding} {form}"
            record(label, key.public_key().public_bytes, how, getattr(PublicFormat, form))
    long = serialization.BestAvailableEncryption(b"x" * 1024)
    for i, arguments in enumerate(
        [
            ("PEM", PrivateFormat.PKCS8, PLAIN),
            (Encoding.PEM, PublicFormat.Raw, PLAIN),
            (Encoding.PEM, PrivateFormat.PKCS8, None),
            (Encoding.PEM, PrivateFormat.PKCS8, long),
            (Encoding.PEM, PrivateFormat.PKCS8, serialization.KeySerializationEncryption()),
            (Encoding.DER, PrivateFormat.TraditionalOpenSSL, LOCKED),
        ]
    ):
        record(f"{name} write {i}", key.private_bytes, *arguments)
        record(f"{name} write public {i}", key.public_key().public_bytes, *arguments[:2])


def loaders(name, key, peer, locks):
    files = {}
    for encoding in (Encoding.PEM, Encoding.DER):
        tag = "pem" if encoding is Encoding.PEM else "der"
        files[tag] = key.public_key().public_bytes(encoding, PublicFormat.SubjectPublicKeyInfo)
        for form, lock in itertools.product(["PKCS8", "TraditionalOpenSSL"], locks):
            if (tag, form, lock) != ("der", "TraditionalOpenSSL", LOCKED):
                label = f"{tag} {form} {type(lock).__name__}"
                data = key.private_bytes(encoding, getattr(PrivateFormat, form), lock)
                files[label] = swap(f"{name} {label}", data)
    for label, data in files.items():
        for tag, password in itertools.product(["pem", "der"], [None, b"", b"words"]):
            load = getattr(serialization, f"load_{tag}_private_key")
            record(f"{name} {label} as {tag} with {password}", load, data, password, None)
            load = getattr(serialization, f"load_{tag}_public_key")
            record(f"{name} {label} as public {tag} with {password}", load, data, backend=None)
    pem, der = (files[f"{tag} PKCS8 NoEncryption"] for tag in ("pem", "der"))
    second = peer.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, PLAIN)
    texts = [pem + second, second + pem, files["pem"] + pem, b"A note\n" + pem, pem[:-30]]
    for i, data in enumerate([*texts, pem.replace(b"\n", b"\r\n"), bytearray(pem), pem.decode()]):
        record(f"{name} text {i}", serialization.load_pem_private_key, data=data, password=None)
    for i, data in enumerate([der + b"\0", der[:-1], der[:-1] + bytes([der[-1] ^ 1])]):
        record(f"{name} binary {i}", serialization.load_der_private_key, data, None)
    for i, password in enumerate([b"wrong", "words"] * (LOCKED in locks)):
        data = files["pem TraditionalOpenSSL BestAvailableEncryption"]
        record(f"{name} password {i}", serialization.load_pem_private_key, data, password)


def certificates(name, key, peer):
    def named(text):
        return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, text)])

    start, hash = datetime.datetime(2026, 1, 1), hashes.SHA256()

    def issue(label, subject, subject_key, signer=key):
        pub = subject_key.public_key()
        builder = x509.CertificateBuilder(named("CA"), named(subject), pub, 1, start, start)
        builder = builder.add_extension(x509.SubjectKeyIdentifier.from_public_key(pub), False)
        der = builder.sign(signer, hash).public_bytes(Encoding.DER)
        return x509.load_der_x509_certificate(swap(f"{name} {label}", der))

    ca, leaf, forged = issue("CA", "CA", key), issue("leaf", "A", peer), issue("B", "B", peer, peer)
    misnamed = issue("misnamed", "other", key)
    request = x509.CertificateSigningRequestBuilder(named("A")).sign(key, hash)
    request = swap(f"{name} request", request.public_bytes(Encoding.DER))
    revoked = x509.CertificateRevocationListBuilder(named("CA"), start, start).sign(key, hash)
    record(f"{name} to be signed", lambda: leaf.tbs_certificate_bytes)
    record(
        f"{name} leaf", key.public_key().verify, leaf.signature, leaf.tbs_certificate_bytes, SHA256
    )
    record(
        f"{name} list",
        lambda: tuple(revoked.is_signature_valid(k.public_key()) for k in (key, peer)),
    )
    signed = pkcs7.PKCS7SignatureBuilder().set_data(b"data").add_signer(ca, key, hash)
    record(f"{name} PKCS#7", lambda: b"data" in signed.sign(Encoding.DER, []))
    if MODE == "imported":
        return
    answer = ocsp.OCSPResponseBuilder().responder_id(ocsp.OCSPResponderEncoding.HASH, ca)
    answer = answer.add_response(leaf, ca, hash, ocsp.OCSPCertStatus.GOOD, start, None, None, None)
    record(f"{name} OCSP", lambda: answer.sign(key, hash).certificate_status.name)
    record(f"{name} supported", default_backend().elliptic_curve_supported, key.curve)
    record(f"{name} subject's key", leaf.public_key)
    # The outer algorithm becomes SHA-384, and then both become RSA's.
    sha256, der = bytes.fromhex("2a8648ce3d040302"), leaf.public_bytes(Encoding.DER)
    altered = [(sha256[:-1] + b"\3").join(der.rsplit(sha256, 1)), der.replace(sha256, bytes(8))]
    pairs = [(leaf, ca), (ca, ca), (forged, ca), (leaf, misnamed), (leaf, None)]
    pairs += [(x509.load_der_x509_certificate(data), ca) for data in altered]
    for i, (certificate, issuer) in enumerate(pairs):
        record(f"{name} issued {i}", certificate.verify_directly_issued_by, issuer)
    for i, data in enumerate([request, request[:-1] + bytes([request[-1] ^ 1])]):
        loaded = x509.load_der_x509_csr(data)
        record(f"{name} request {i}", lambda r=loaded: (r.public_key(), r.is_signature_valid))


for name in NAMES:
    curve, rng = getattr(ec, name)(), random.Random(name)
    # One key in each pair has leading zeros.
    key, peer = (
        ec.derive_private_key(rng.randrange(1, curve.group_order >> s), curve) for s in (9, 0)
    )
    curves_and_numbers(name, curve, key)
    signatures(name, key, rng.randbytes(100))
    exchanges(name, key, peer)
    certificates(name, key, peer)
    if name[3] == "T":  # What the others refuse, and how, changes with cryptography's version.
        writers(name, key)
    loaders(name, key, peer, [PLAIN, LOCKED] if name == "SECT233R1" else [PLAIN])

for kind in (ed25519.Ed25519PrivateKey, x25519.X25519PrivateKey):
    pem = kind.from_private_bytes(bytes(32)).private_bytes(Encoding.PEM, PrivateFormat.PKCS8, PLAIN)
    record(kind.__name__, serialization.load_pem_private_key, pem, None)
record("unknown identifier", ec.get_curve_for_oid, x509.ObjectIdentifier("1.3.132.0.2"))
json.dump({"results": results, "made": made}, sys.stdout)
