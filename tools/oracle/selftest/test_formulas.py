"""The projective formulas and the recodings agree with the affine model."""

import random

import pytest

from harness import FULL
from oracle import fourq, koblitz
from oracle.bincurve import CURVES
from oracle.formulas import (
    elements,
    fourq_add,
    fourq_double,
    fourq_has_order_N,
    fourq_has_order_N_pairing,
    fourq_phi_hat,
    fourq_psi_hat,
    fourq_tau,
    fourq_tau_dual,
    ladder,
    lambda_add,
    lambda_double,
    ld_add_mixed,
    ld_double,
    ld_double_koblitz,
    modular_inverse,
    signed_comb,
)
from oracle.fourq import Fp2
from oracle.params import PARAMS


@pytest.mark.parametrize("name", CURVES if FULL else ["K-163", "B-163", "K-233"])
def test_binary_formulas(name):
    E, rng = CURVES[name], random.Random(1)
    P, Q = (E.mul(rng.randrange(1, E.n), E.G) for _ in range(2))
    k = rng.randrange(1, E.n)
    for scalar in (0, 1, 2, E.n - 1, k):
        assert ladder(E, scalar, P) == E.mul(scalar, P)
    a, b, x1, y1, x2, y2, z, w = elements(
        E, E.a, E.b, *P, *Q, rng.getrandbits(160), rng.getrandbits(160)
    )

    def from_ld(X, Y, Z):
        return (X / Z).v, (Y / Z**2).v

    def from_lambda(X, L, Z):
        return (X / Z).v, (X * (X + L) / Z**2).v

    ld = x1 * z, y1 * z**2, z
    lam1, lam2 = (x1 * z, (x1 + y1 / x1) * z, z), (x2 * w, (x2 + y2 / x2) * w, w)
    assert from_ld(*ld_double(a, b, *ld)) == from_lambda(*lambda_double(a, *lam1)) == E.add(P, P)
    assert (
        from_ld(*ld_add_mixed(a, *ld, x2, y2))
        == from_lambda(*lambda_add(*lam1, *lam2))
        == E.add(P, Q)
    )
    assert modular_inverse(k, E.n) * k % E.n == 1
    if E.F.m <= 233:
        assert signed_comb(k, E.n, E.G, E.add, E.neg, E.mul, 2, 10, 12) == E.mul(k, E.G)
    if E.b == 1:
        assert from_ld(*ld_double_koblitz(a, *ld)) == E.add(P, P)
        check_koblitz(E, k, P)


def check_koblitz(E, k, P):
    c = koblitz.constants(E)

    def value(x):
        return (x[0] + x[1] * c["lambda"]) % E.n

    def expand(digits, w, step):
        alpha = c["alpha"][str(w)]
        return sum(
            (1 if u > 0 else -1) * value(alpha[abs(u) // 2]) * pow(c["lambda"], step * i, E.n)
            for i, u in enumerate(digits)
            if u
        )

    rho = koblitz.partial_reduce(E, k)
    assert koblitz.apply(E, rho, P) == E.mul(k, P) and koblitz.norm(c["mu"], rho) <= E.n
    odd = rho if rho[0] & 1 else (rho[0] + c["d0"], rho[1] + c["d1"])
    for w in range(2, 9):
        assert expand(koblitz.wtnaf(E, rho, w), w, 1) % E.n == k
    for w in range(3, 9):
        count = -(-(E.F.m + 2) // (w - 1))
        digits, rest = koblitz.regular_recode(E, odd, w, count)
        assert (
            expand(digits, w, w - 1) + value(rest) * pow(c["lambda"], (w - 1) * count, E.n)
        ) % E.n == k
        assert list(rest) in c["alpha"][str(w)] or [-rest[0], -rest[1]] in c["alpha"][str(w)]


def test_fourq_formulas():
    rng = random.Random(1)
    P, Q = (fourq.mul(rng.randrange(1, fourq.N), fourq.G) for _ in range(2))
    z = Fp2(rng.getrandbits(127), rng.getrandbits(127))

    def affine(X, Y, Z, Ta, Tb):
        assert Ta * Tb * Z == X * Y
        return X / Z, Y / Z

    XYZ = P[0] * z, P[1] * z, z
    entry = (Q[0] + Q[1]) * z, (Q[1] - Q[0]) * z, 2 * z, 2 * fourq.d * Q[0] * Q[1] * z
    assert affine(*fourq_double(*XYZ)) == fourq.add(P, P)
    assert affine(*fourq_add((*XYZ, XYZ[0], P[1]), entry)) == fourq.add(P, Q)
    for hat, eigenvalue in ((fourq_phi_hat, "lambda_phi"), (fourq_psi_hat, "lambda_psi")):
        assert affine(*fourq_tau_dual(*hat(*fourq_tau(*XYZ)))) == fourq.mul(
            PARAMS["fourq"][eigenvalue], P
        )
    k = rng.getrandbits(256)
    assert fourq.mul_endo(k, P) == fourq.mul(k, P)
    assert signed_comb(k, fourq.N, P, fourq.add, fourq.neg, fourq.mul, 5, 5, 10) == fourq.mul(k, P)
    assert fourq_has_order_N(P) and not fourq_has_order_N(fourq.add(P, (Fp2(0), Fp2(-1))))
    small = [fourq.NEUTRAL]
    for order, (x, y) in zip((7, 7, 8), PARAMS["fourq"]["pairing_test"]["points"], strict=True):
        multiples = [fourq.mul(j, (Fp2(*x), Fp2(*y))) for j in range(order)]
        small = [fourq.add(S, T) for S in small for T in multiples]
    assert len(set(small)) == 392
    for T in small if FULL else small[::9]:
        assert not fourq_has_order_N_pairing(T)
        assert fourq_has_order_N_pairing(fourq.add(P, T)) == (T == fourq.NEUTRAL)
