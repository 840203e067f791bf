"""neoncurve.pyca does what cryptography 46 did, on that version and on the newest."""

import abc
import importlib
import json
import sys
from pathlib import Path

import pytest

from harness import BUILD, require, run
from packages import require_module

CALLS = Path(__file__).with_name("pyca_calls.py")


@pytest.fixture(scope="module")
def pyca(nc):
    require_module("cryptography")
    return importlib.import_module("neoncurve.pyca")


@pytest.fixture(scope="module")
def version_46(pyca):
    directory = BUILD / "cryptography-46"
    if not directory.exists():
        options = ["--no-deps", "--only-binary=:all:", "--target", directory]
        run(sys.executable, "-m", "pip", "install", *options, "cryptography==46.*")
    return [directory]


@pytest.fixture(scope="module")
def reference(python, version_46, tmp_path_factory):
    path = tmp_path_factory.mktemp("pyca") / "46.json"
    path.write_text(python(CALLS, "theirs", path=version_46))
    return path


@pytest.mark.parametrize("mode", ["imported", "installed"])
@pytest.mark.parametrize("version", ["46", "newest"])
def test_results_and_exceptions_are_those_of_46(python, version_46, reference, mode, version):
    def differences(output):
        results = json.loads(output)["results"]
        assert len(results) > 2500
        return {
            label: (expected[label], result)
            for label, result in results.items()
            if result != expected[label]
        }

    expected = json.loads(reference.read_text())["results"]
    output = python(CALLS, mode, reference, path=version_46 if version == "46" else [])
    assert not differences(output)
    if (mode, version) == ("installed", "newest"):
        ours = reference.with_name("ours.json")
        ours.write_text(output)
        assert not differences(python(CALLS, "theirs", ours, path=version_46))


def test_a_scalar_above_the_order_is_reduced(pyca):
    curve = pyca.ec.SECT233R1()
    for value in (curve.group_order + 5, (1 << 240) - 1):
        key = pyca.ec.derive_private_key(value, curve)
        assert key.private_numbers().private_value == value % curve.group_order


def test_the_abstract_class_can_be_subclassed_and_registered_with(pyca):
    from cryptography.hazmat.primitives.asymmetric import ec, rsa

    class Token(pyca.ec.EllipticCurvePublicKey, abc.ABC): ...

    other = pyca.ec.EllipticCurvePublicKey.register(type("Other", (), {}))
    for kind in (Token, other):
        assert issubclass(kind, ec.EllipticCurvePublicKey)
        assert issubclass(kind, pyca.ec.EllipticCurvePublicKey)
    assert "verify" in Token.__abstractmethods__
    assert not issubclass(rsa.RSAPublicKey, pyca.ec.EllipticCurvePublicKey)


def test_all_else_passes_through_and_our_other_keys_do_not(nc, pyca):
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric import rsa

    from neoncurve.pyca.serialization import Encoding, NoEncryption, PrivateFormat, pkcs12

    key = rsa.generate_private_key(65537, 1024)
    pem = key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption())
    assert pyca.serialization.load_pem_private_key(pem, None).public_key() == key.public_key()
    assert pkcs12.__name__.startswith("cryptography")
    names = {}
    exec("from neoncurve.pyca.ec import *", names)
    assert {"SECP256R1", "SECT163K1", "ECDSA", "generate_private_key"} <= set(names)
    for curve in ("B-251", "FourQ"):
        with pytest.raises((UnsupportedAlgorithm, ValueError)):
            pyca.serialization.load_pem_private_key(nc.generate_private_key(curve).export(), None)


@pytest.mark.parametrize(
    ("options", "cause"), [(["-scrypt"], "scrypt"), (["-v1", "PBE-SHA1-3DES"], "PKCS#12")]
)
def test_an_encryption_that_is_not_read_is_blamed_and_not_the_curve(nc, pyca, options, cause):
    from cryptography.exceptions import UnsupportedAlgorithm

    require("openssl")
    plain = nc.generate_private_key("B-233").export().decode()
    locked = run("openssl", "pkcs8", "-topk8", "-passout", "pass:words", *options, input=plain)
    with pytest.raises(UnsupportedAlgorithm, match=f"{cause}.*openssl pkcs8"):
        pyca.serialization.load_pem_private_key(locked.encode(), b"words")


UNTOUCHED = """
from cryptography import x509
from cryptography.hazmat.backends import default_backend
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

def state():
    items = ec, ec.EllipticCurveOID, ec.EllipticCurvePublicKey, x509.Certificate, serialization
    items += x509.CertificateSigningRequest, type(default_backend())
    return [{name: repr(getattr(item, name, 0)) for name in dir(item)} for item in items]

before = state()
import neoncurve.pyca
print(state() == before)
neoncurve.pyca.install()
print(state() == before)
"""


def test_nothing_is_patched_unless_asked(python, pyca):
    assert python("-c", UNTOUCHED).split() == ["True", "False"]


def test_only_this_module_needs_cryptography(python):
    program = "import neoncurve\ntry: import neoncurve.pyca\nexcept ImportError as e: print(e)"
    assert "neoncurve[pyca]" in python("-S", "-c", program)
