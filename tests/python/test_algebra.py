"""Points, scalars and field elements, against the Python model."""

import operator
import random

import pytest

from oracle import fourq
from oracle.bincurve import CURVES
from oracle.gf2m import FIELDS

GROUPS = ["K-163", "B-233", "FourQ"]
ORDER_FOUR = bytes(32)  # y = 0


@pytest.mark.parametrize("name", GROUPS)
def test_scalars_are_integers_modulo_the_order(nc, name):
    group, rng = nc.Group(name), random.Random(1)
    n = fourq.N if name == "FourQ" else CURVES[name].n
    assert group.order == n
    a, b = rng.getrandbits(700), -rng.getrandbits(100)
    x, y = group.scalar(a), group.scalar(b)
    for op in (operator.add, operator.sub, operator.mul):
        assert int(op(x, y)) == int(op(x, b)) == int(op(a, y)) == op(a, b) % n
    assert int(x / y) == int(a / y) == a * pow(b, -1, n) % n
    assert [int(x**e) for e in (0, 5, -3)] == [pow(a, e, n) for e in (0, 5, -3)]
    assert group.scalar(x.to_bytes()) == x != y
    assert x and not x - x
    assert x - x == 0 and x != 0
    with pytest.raises(ZeroDivisionError):
        x / n


def test_points_match_the_model(nc):
    model, group = CURVES["K-163"], nc.Group("sect163k1")
    p = 12345 * group.generator
    assert (group.name, group.cofactor) == ("K-163", model.h)
    assert p.to_numbers() == model.mul(12345, model.G)
    assert p.to_bytes(compressed=True) == model.encode(p.to_numbers(), True)

    group, point = nc.Group("fourq"), fourq.mul(12345, fourq.G)
    assert (12345 * group.generator).to_bytes() == fourq.encode(point)
    assert (
        group.decode_point(fourq.encode(point), clear_cofactor=True)
        == 12345 * 392 * group.generator
    )
    assert group.map_to_point(b"\7" * 32).to_bytes() == fourq.encode(
        fourq.map_to_subgroup(b"\7" * 32)
    )


@pytest.mark.parametrize("name", GROUPS)
def test_points_follow_the_group_laws(nc, name):
    group = nc.Group(name)
    k, l, g = group.random_scalar(), group.random_scalar(), group.generator
    p = k * g
    assert l * p == p * l == (k * l) * g != p
    assert p - l * g == (k - l) * g
    assert group.mul_double_vartime(k, 3, p) == p + p + p + p
    assert p + -p == group.identity == 0 * p
    assert p and not group.identity
    assert len({p, group.point(*p.to_numbers()), group.decode_point(p.to_bytes()), p - p}) == 2


def test_operands_of_different_kinds_are_refused(nc):
    k163, b163, four = (nc.Group(name) for name in ("K-163", "B-163", "FourQ"))
    for a, b in ((k163, b163), (k163, four), (four, k163)):
        assert a.generator != b.generator and a.scalar(1) != b.scalar(1)
        for call in (
            (operator.add, a.generator, b.generator),
            (operator.mul, a.scalar(2), b.generator),
            (operator.mul, a.scalar(2), b.scalar(2)),
            (a.mul_double_vartime, 1, b.scalar(1), a.generator),
        ):
            with pytest.raises(nc.CurveMismatch):
                operator.call(*call)
    with pytest.raises(nc.CurveMismatch):
        nc.BinaryField(163).element(1) + nc.BinaryField(233).element(1)
    for other in (k163.generator, nc.BinaryField(163).element(1), 1.5):
        with pytest.raises(TypeError):
            k163.generator * other
        with pytest.raises(TypeError):
            k163.scalar(1) + other


def test_bad_points_are_refused_with_their_cause(nc):
    k163, four = nc.Group("K-163"), nc.Group("FourQ")
    for group, data, words in (
        (k163, b"\4" + bytes(42), "not on"),
        (k163, k163.generator.to_bytes()[1:], "02, 03 or 04"),
        (four, ORDER_FOUR, "small order"),
        (four, b"\xff" * 32, "canonical"),
        (four, bytes(31), "32 or 64"),
    ):
        with pytest.raises(nc.InvalidPublicKey, match=words):
            group.decode_point(data)
    with pytest.raises(nc.InvalidPublicKey, match="identity"):
        k163.identity.to_bytes()
    with pytest.raises(nc.Unsupported, match="no such group"):
        nc.Group("X25519")


@pytest.mark.parametrize("degree", [163, 283])
def test_field_elements_match_the_model(nc, degree):
    field, model, rng = nc.BinaryField(degree), FIELDS[degree], random.Random(degree)
    wide, b = rng.getrandbits(3 * degree), rng.getrandbits(degree)
    a, x, y = model.reduce(wide), field.element(wide), field.element(b)
    assert [int(r) for r in (x + y, x - b, b * x, x / y)] == [
        a ^ b,
        a ^ b,
        model.mul(a, b),
        model.div(a, b),
    ]
    assert (int(x.sqrt()), x.trace(), int(x.half_trace())) == (
        model.sqrt(a),
        model.trace(a),
        model.half_trace(a),
    )
    assert x**2 == field.element(model.sqr(a))
    assert x.to_bytes() == model.to_bytes(a)
    with pytest.raises(ZeroDivisionError):
        x / 0
    with pytest.raises(nc.InvalidFormat, match="not reduced"):
        field.decode_element(b"\xff" * len(x.to_bytes()))


def test_fields_refuse_what_they_lack(nc):
    with pytest.raises(nc.Unsupported, match="degrees"):
        nc.BinaryField(2**32 + 163)
    with pytest.raises(nc.Unsupported, match="odd"):
        nc.BinaryField(128).element(1).half_trace()
