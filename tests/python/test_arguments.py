"""Nothing is misread: every argument is taken for what it is, or refused without being repeated."""

import array
import ctypes
import operator
import os
import pathlib
import traceback

import pytest

from packages import require_module

# Every public call, with arguments that are right. The flags take any truth value.
CALLS = [
    "generate_private_key, 'K-163'",
    "load_private_key, key.export(), 'K-163', b'words', dict(format='pem')",
    "load_public_key, pub.export(), 'K-163', dict(format='pem')",
    "PrivateKey.from_bytes, key.to_bytes(), 'K-163'",
    "PrivateKey.from_int, 5, 'K-163'",
    "PublicKey.from_bytes, pub.to_bytes(), 'K-163'",
    "PublicKey.from_numbers, *pub.to_numbers(), 'K-163'",
    "key.export, 'pem', dict(passphrase=b'words', iterations=1)",
    "key.exchange, pub",
    "key.exchange_mqv, key, pub, pub",
    "ecqv_public_key, pub, pub, b'digest'",
    "aes_mmo, b'm'",
    "hmac_aes_mmo, b'k', b'm'",
    "key.sign, b'm', 'sha256', dict(scheme='ecdsa')",
    "pub.export, 'pem'",
    "pub.verify, key.sign(b'm'), b'm', 'sha256', dict(scheme='ecdsa')",
    "pub.decode_signature, key.sign(b'm'), 'der', dict(hash='sha256', scheme='ecdsa')",
    "pub.encode_signature, key.sign(b'm'), 'raw', dict(hash='sha256', scheme='ecdsa')",
    "signature_from_numbers, 1, 2",
    "signature_to_numbers, key.sign(b'm')",
    "Group, 'K-163'",
    "group.scalar, 5",
    "group.point, *group.generator.to_numbers()",
    "group.decode_point, group.generator.to_bytes()",
    "group.map_to_point, bytes(32)",
    "group.mul_double_vartime, 1, 2, group.generator",
    "group.scalar(2).__pow__, 3",
    "BinaryField, 163",
    "field.element, 5",
    "field.decode_element, bytes(21)",
    "fourq_mul_batch, bytes(32), bytes(32), dict(size=32, input='map')",
    "fourq_exchange_batch, b'1' * 32, group.generator.to_bytes(), dict(size=32)",
    "x25519_exchange_batch, b'1' * 32, b'2' * 32",
    "poly_mul, b'a', b'b'",
    "poly_mul, 3, 5",
    "AESGCM, bytes(16), 12",
    "AESGCM.generate_key, 128",
    "cipher.encrypt, b'n', b'', b'a'",
    "cipher.decrypt, b'n', cipher.encrypt(b'n', b'', b'a'), b'a'",
    "cipher.encrypt_into, b'n', b'', b'a', bytearray(16)",
    "cipher.decrypt_into, b'n', cipher.encrypt(b'n', b'', b'a'), b'a', bytearray()",
    "hkdf, b's', 16, dict(salt=b's', info=b'i', hash='sha1')",
    "hkdf_extract, b's', dict(salt=b's', hash='sha1')",
    "hkdf_expand, bytes(20), 16, dict(info=b'i', hash='sha1')",
    "x963_kdf, b's', 16, dict(info=b'i', hash='sha1')",
    "kt128, b'm', 16",
    "qubic.to_identity, bytes(32)",
    "qubic.from_identity, qubic.to_identity(bytes(32))",
]


@pytest.fixture(scope="module")
def np():
    require_module("numpy")
    import numpy

    return numpy


@pytest.fixture(scope="module")
def names(nc):
    key = nc.generate_private_key("K-163")
    objects = {"key": key, "pub": key.public_key(), "cipher": nc.AESGCM(bytes(16))}
    return vars(nc) | objects | {"group": nc.Group("FourQ"), "field": nc.BinaryField(163)}


def each_argument(names, line):
    """Yields each argument, with a function that makes the call with another in its place."""
    function, *values = eval(f"({line})", names)
    keywords = values.pop() if isinstance(values[-1], dict) else {}
    function(*values, **keywords)
    for i, value in enumerate(values):
        yield value, lambda new, i=i: function(*values[:i], new, *values[i + 1 :], **keywords)
    for name, value in keywords.items():
        yield value, lambda new, name=name: function(*values, **keywords | {name: new})


@pytest.mark.parametrize("line", CALLS)
def test_a_wrong_type_is_a_type_error(names, np, line):
    never = [128.0, object(), {}, pathlib.Path("key.pem"), np.float64(16)]
    never += [ctypes.c_void_p(1), (ctypes.c_char_p * 4)(), (ctypes.py_object * 4)(1, 2, 3, 4)]
    never += [np.array([b"ant"] * 4, dtype=object), np.array(["text"] * 2)]
    never += [np.zeros(4, "datetime64[s]"), np.zeros(2, [("a", "u8"), ("b", "O")])]
    for value, call in each_argument(names, line):
        for wrong in never + ([b"sha1", 5] if isinstance(value, str) else []):
            with pytest.raises(TypeError):
                call(wrong)
        if isinstance(value, bytes) and not line.startswith("poly_mul"):
            with pytest.raises(TypeError):
                call(np.int64(5))


@pytest.mark.parametrize("line", CALLS)
def test_no_error_repeats_a_misplaced_passphrase(names, line):
    for _, call in each_argument(names, line):
        for secret in ("correct horse", "correct horse \ud800", b"correct horse"):
            try:
                call(secret)
            except (names["Error"], TypeError) as error:
                chain = [error, error.__context__, error.__cause__]
                assert "horse" not in repr(chain) + "".join(traceback.format_exception(error))


@pytest.mark.parametrize("call", ["generate_private_key", "Group", "BinaryField"])
def test_none_is_no_name(nc, call):
    with pytest.raises(TypeError):
        getattr(nc, call)(None)


@pytest.mark.parametrize("kind", ["int8", "uint16", "int64", "uint64"])
def test_numpy_integers_are_integers(nc, np, kind):
    five = getattr(np, kind)(5)
    group, field = nc.Group("K-163"), nc.BinaryField(np.int64(163))
    for number in (five, np.array(five)):
        assert int(group.scalar(number)) == int(field.element(number)) == 5
    for x in (group.scalar(7), field.element(7)):
        for op in (operator.add, operator.sub, operator.mul, operator.truediv):
            assert (op(x, five), op(five, x)) == (op(x, 5), op(5, x))
        assert x**five == x**5 and x == five + 2 and x != five
    g = group.generator
    assert five * g == g * five == group.mul_double_vartime(five, five - five, g) == 5 * g
    assert int(nc.Group("FourQ").scalar(np.int8(-1))) == nc.Group("FourQ").order - 1
    assert nc.PrivateKey.from_int(five, "K-163").to_int() == 5
    assert nc.signature_to_numbers(nc.signature_from_numbers(five, five)) == (5, 5)
    assert nc.poly_mul(five, five) == 17 and len(nc.kt128(b"", five)) == 5


def test_arrays_of_plain_data_are_their_bytes(nc, np):
    data = bytes(range(1, 65))
    kinds = ["u1", ">u8", "S32", "V32", "c16", [("Owner", "S32"), ("zone", "u8", 4)]]
    for buffer in (*(np.frombuffer(data, kind) for kind in kinds), array.array("I", data)):
        assert nc.kt128(buffer) == nc.kt128(data)
    assert nc.kt128(np.bytes_(data)) == nc.kt128(np.void(data)) == nc.kt128(data)
    assert nc.Group("FourQ").scalar(np.array([1, 1], "u1")) == 257


def test_an_array_of_numbers_is_not_one_number(nc, np):
    for make in (nc.Group("K-163").scalar, nc.Group("FourQ").scalar, nc.BinaryField(163).element):
        for numbers in (np.array([5]), np.array([[5.0]]), array.array("H", [5])):
            with pytest.raises(TypeError, match="array of numbers"):
                make(numbers)
        assert make(np.array([b"ab"])) == make(b"ab")


def test_a_batch_cuts_an_array_only_between_its_items(nc, np):
    data = bytes(range(128))

    def mapped(points):
        return nc.fourq_mul_batch(b"1" * 32, points, input="map")

    def shaped(kind, *shape):
        return np.frombuffer(data, kind).reshape(shape)

    for points in (shaped("S32", 4), shaped("V32", 2, 2), shaped("u8", 4, 4), shaped("u8", 16)):
        assert mapped(points) == mapped(data)
    for points in (shaped("S64", 2), shaped("V16", 8), shaped("u1", 2, 64), shaped("u1", 32, 4)):
        with pytest.raises(nc.InvalidArgument, match="items or rows"):
            mapped(points)


def test_a_huge_number_is_over_the_limit(nc):
    with pytest.raises(nc.InvalidArgument, match="at most"):
        nc.hkdf(b"", 1 << 70)
    with pytest.raises(nc.Unsupported):
        nc.BinaryField(1 << 70)


@pytest.mark.parametrize("name", ["keys/2026/gateway/production/privateKeys000", "ab" * 32])
def test_the_name_of_a_file_is_not_its_contents(nc, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert nc.load_private_key(name, "X25519")  # A sound key, while there is no such file.
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(nc.generate_private_key("X25519").export())
    pub = nc.generate_private_key("SchnorrQ").public_key()
    for text in (name, name.encode(), str(path), f"../{tmp_path.name}/./{name}"):
        for load in (nc.load_private_key, nc.load_public_key):
            with pytest.raises(nc.InvalidFormat, match="name of a file"):
                load(text, "X25519")
        with pytest.raises(nc.InvalidFormat, match="name of a file"):
            pub.decode_signature(text)


def test_a_private_key_is_not_given_to_the_system_as_a_name(nc, monkeypatch):
    asked = []
    for name in ("stat", "lstat", "listdir"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda path, real=real: asked.append(path) or real(path))
    nc.load_private_key("/tmp/" + "Secret0" * 5 + "aaA", "X25519")
    monkeypatch.undo()
    assert asked and "Secret" not in repr(asked)
