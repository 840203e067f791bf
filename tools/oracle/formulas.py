"""The inversion-free formulas and recodings of PARAMETERS.md, tested against the affine reference.

Run it: python3 formulas.py
"""
import random

from . import fourq
from . import koblitz
from .bincurve import CURVES
from fourq import C_PHI, C_PSI, C_TAU, C_TAU_DUAL, Fp2
from .params import PARAMS


class Element:
    """A GF(2^m) element with operators, so that the formulas read as they are printed."""

    def __init__(self, F, v):
        self.F, self.v = F, v

    def __add__(self, other):
        return Element(self.F, self.v ^ other.v)

    def __mul__(self, other):
        return Element(self.F, self.F.mul(self.v, other.v))

    def __truediv__(self, other):
        return Element(self.F, self.F.div(self.v, other.v))

    def __pow__(self, power_of_two):
        return Element(self.F, self.F.sqr(self.v, power_of_two.bit_length() - 1))


def elements(E, *values):
    return [Element(E.F, v) for v in values]


def ladder(E, k, P):
    """Lopez-Dahab ladder over a fixed number of bits, with y-recovery. P has x != 0."""
    x, y, b, one, zero = elements(E, *P, E.b, 1, 0)
    R = [(one, zero), (x, one)]
    for i in reversed(range(E.n.bit_length())):
        bit = k >> i & 1
        (X, Z), (U, W) = R[bit], R[1 - bit]
        s = (X * W + U * Z) ** 2
        R[1 - bit] = x * s + (X * W) * (U * Z), s
        R[bit] = X ** 4 + b * Z ** 4, (X * Z) ** 2
    (X0, Z0), (X1, Z1) = R
    if Z0.v == 0:
        return None
    if Z1.v == 0:
        return E.neg(P)
    x0 = X0 / Z0
    y0 = (x + x0) * ((X0 + x * Z0) * (X1 + x * Z1) + (x ** 2 + y) * Z0 * Z1) / (x * Z0 * Z1) + y
    return x0.v, y0.v


def ld_double(a, b, X, Y, Z):
    Z3, t = (X * Z) ** 2, b * Z ** 4
    X3 = X ** 4 + t
    return X3, t * Z3 + X3 * (a * Z3 + Y ** 2 + t), Z3


def ld_double_koblitz(a, X, Y, Z):
    S, T = X * Z, (X + Z) ** 2
    return T ** 2, (Y * (Y + S + T) if a.v else (Y + T) * (Y + S) + S ** 2) ** 2, S ** 2


def ld_add_mixed(a, X, Y, Z, x, y):
    A, B = Y + y * Z ** 2, X + x * Z
    C = B * Z
    Z3 = C ** 2
    X3 = A ** 2 + C * (A + B ** 2 + a * C)
    return X3, (x * Z3 + X3) * (A * C + Z3) + (x + y) * Z3 ** 2, Z3


def lambda_double(a, X, L, Z):
    T = L ** 2 + L * Z + a * Z ** 2
    X3, Z3 = T ** 2, T * Z ** 2
    return X3, (X * Z) ** 2 + X3 + T * (L * Z) + Z3, Z3


def lambda_add(X1, L1, Z1, X2, L2, Z2):
    A, U, V = L1 * Z2 + L2 * Z1, X1 * Z2, X2 * Z1
    B = (U + V) ** 2
    C = A * B * Z2
    return (A * U) * (A * V), (A * V + B) ** 2 + C * (L1 + Z1), C * Z1


def modular_inverse(x, n):
    """Algorithm 5 of Camara et al. with the corrected start."""
    a, b, u, v = x, n, 1, 0
    for _ in range(2 * n.bit_length()):
        if a & 1:
            if a < b:
                a, b, u, v = b, a, v, u
            a, u = a - b, (u - v) % n
        a, u = a >> 1, (u + n * (u & 1)) >> 1
    return v


def signed_comb(k, n, G, add, neg, mul, tables, teeth, spacing):
    """[k]G by the signed multi-table comb; needs tables*teeth*spacing >= bit length of n."""
    bits = (k + 2 ** (tables * teeth * spacing) - 1) * pow(2, -1, n) % n
    R = mul(0, G)
    for i in reversed(range(spacing)):
        R = add(R, R)
        for t in range(tables):
            places = [spacing * (t * teeth + j) for j in range(teeth)]
            column = [bits >> (place + i) & 1 for place in places]
            positive = column[-1]
            index = [bit ^ positive ^ 1 for bit in column]
            entry = mul(sum((2 * bit - 1) << place for bit, place in zip(index, places)) % n, G)
            R = add(R, entry if positive else neg(entry))
    return R


def fourq_double(X, Y, Z):
    S, D = X * X + Y * Y, Y * Y - X * X
    F, Ta = 2 * Z * Z - D, (X + Y) ** 2 - S
    return Ta * F, D * S, D * F, Ta, S


def fourq_add(P, table_entry):
    (X, Y, Z, Ta, Tb), (plus, minus, Z2, dT2) = P, table_entry
    A, B, C, D = (X + Y) * plus, (Y - X) * minus, Ta * Tb * dT2, Z * Z2
    return (A - B) * (D - C), (A + B) * (D + C), (D - C) * (D + C), A + B, A - B


def fourq_tau(X, Y, Z):
    S, D = X * X + Y * Y, Y * Y - X * X
    return C_TAU * X * Y * D, (2 * Z * Z - D) * S, S * D


def fourq_tau_dual(X, Y, Z):
    S, D = X * X + Y * Y, Y * Y - X * X
    F, Ta = 2 * Z * Z - D, C_TAU_DUAL * X * Y
    return Ta * S, D * F, S * F, Ta, D


def fourq_phi_hat(X, Y, Z):
    c, YY, ZZ, YZ = C_PHI, Y * Y, Z * Z, Y * Z
    A = (c[1] * YZ) ** 2 - (YY + c[2] * ZZ) ** 2
    B = Z * ((YY + c[4] * ZZ) ** 2 - (c[3] * YZ) ** 2)
    C = YY * YY + c[6] * YZ * YZ + c[7] * ZZ * ZZ
    D = Y * (YY * YY + c[8] * YZ * YZ + c[9] * ZZ * ZZ)
    return (c[0] * X * A * D).conj(), (c[5] * Z * C * B).conj(), (B * D).conj()


def fourq_psi_hat(X, Y, Z):
    c, X, Y, Z = C_PSI, X.conj(), Y.conj(), Z.conj()
    A, B = Y * (X * X + c[2] * Z * Z), X * X + c[4] * Z * Z
    return c[1] * X * Z * Z * B, -A * (X * X + c[3] * Z * Z), A * B


def fourq_has_order_N(P):
    """The test by endomorphisms, for P on the curve."""
    if fourq.mul(392, P) == fourq.NEUTRAL:
        return False
    R = fourq.NEUTRAL
    images = P, fourq.phi(P), fourq.psi(P), fourq.psi(fourq.phi(P))
    for k, image in zip(PARAMS["fourq"]["subgroup_test"], images):
        R = fourq.add(R, fourq.mul(k, image))
    return R == fourq.NEUTRAL


def _power_seventh(z):
    """z^(e - 1) in GF(p), where e = (2^126 - 1)/7, by 123 squarings and 7 multiplications."""
    c = {1: z}
    for a, b in ((1, 1), (2, 2), (4, 1), (5, 5), (10, 10), (20, 20), (40, 1)):
        c[a + b] = pow(c[a], 8 ** b, fourq.p) * c[b] % fourq.p
    return pow(c[41], 8, fourq.p)


def fourq_has_order_N_pairing(P):
    """The test by Tate pairings, for P on the curve."""
    (x, y), p, i, constants = P, fourq.p, Fp2(0, 1), PARAMS["fourq"]["pairing_test"]
    yy = y * y
    F1, F2 = (x * ((y + h[0]) * (yy + h[1]) + h[2]) + (y + h[3]) * (h[4] * yy + h[5]) + h[6]
              for h in ([Fp2(*c) for c in row] for row in constants["h"]))
    L = 1 + y + x * (Fp2(*constants["k"]) * y - i)
    F8 = ((2 + i) * (L * y) ** 2 * x * (x - i)) ** 2 * (1 + y) * (1 - y).conj()
    m, n = (x.norm() * (x.norm() * (1 - y).norm()) ** 2) ** 2 % p, F8.norm()
    q = F1.norm() * m * n ** 6 % p
    z1, z2 = q * n % p, F2.norm() * m % p
    w1, w2 = _power_seventh(z1), _power_seventh(z2)
    v = 2 * (F8.re ** 2 - F8.im ** 2) * q * w1 % p
    for _ in range(124):
        v = (v * v - 2) % p
    return z1 * w1 % p in (1, p - 1) and z2 * w2 % p in (1, p - 1) and v == 2


def _test_binary(E, rng):
    P, Q = (E.mul(rng.randrange(1, E.n), E.G) for _ in range(2))
    k = rng.randrange(1, E.n)
    for scalar in (0, 1, 2, E.n - 1, k):
        assert ladder(E, scalar, P) == E.mul(scalar, P)
    a, b, x1, y1, x2, y2, z, w = elements(E, E.a, E.b, *P, *Q, rng.getrandbits(160), rng.getrandbits(160))

    def from_ld(X, Y, Z):
        return (X / Z).v, (Y / Z ** 2).v

    def from_lambda(X, L, Z):
        return (X / Z).v, (X * (X + L) / Z ** 2).v

    ld = x1 * z, y1 * z ** 2, z
    lam1, lam2 = (x1 * z, (x1 + y1 / x1) * z, z), (x2 * w, (x2 + y2 / x2) * w, w)
    assert from_ld(*ld_double(a, b, *ld)) == from_lambda(*lambda_double(a, *lam1)) == E.add(P, P)
    assert from_ld(*ld_add_mixed(a, *ld, x2, y2)) == from_lambda(*lambda_add(*lam1, *lam2)) == E.add(P, Q)
    assert modular_inverse(k, E.n) * k % E.n == 1
    if E.F.m <= 233:
        assert signed_comb(k, E.n, E.G, E.add, E.neg, E.mul, 2, 10, 12) == E.mul(k, E.G)
    if E.b == 1:
        assert from_ld(*ld_double_koblitz(a, *ld)) == E.add(P, P)
        _test_koblitz(E, k, P)


def _test_koblitz(E, k, P):
    c = koblitz.constants(E)

    def value(x):
        return (x[0] + x[1] * c["lambda"]) % E.n

    def expand(digits, w, step):
        alpha = c["alpha"][str(w)]
        return sum((1 if u > 0 else -1) * value(alpha[abs(u) // 2]) * pow(c["lambda"], step * i, E.n)
                   for i, u in enumerate(digits) if u)

    rho = koblitz.partial_reduce(E, k)
    assert koblitz.apply(E, rho, P) == E.mul(k, P) and koblitz.norm(c["mu"], rho) <= E.n
    odd = rho if rho[0] & 1 else (rho[0] + c["d0"], rho[1] + c["d1"])
    for w in range(2, 9):
        assert expand(koblitz.wtnaf(E, rho, w), w, 1) % E.n == k
    for w in range(3, 9):
        count = -(-(E.F.m + 2) // (w - 1))
        digits, rest = koblitz.regular_recode(E, odd, w, count)
        assert (expand(digits, w, w - 1) + value(rest) * pow(c["lambda"], (w - 1) * count, E.n)) % E.n == k
        assert list(rest) in c["alpha"][str(w)] or [-rest[0], -rest[1]] in c["alpha"][str(w)]


def _test_fourq(rng):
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
        assert affine(*fourq_tau_dual(*hat(*fourq_tau(*XYZ)))) == fourq.mul(PARAMS["fourq"][eigenvalue], P)
    k = rng.getrandbits(256)
    assert fourq.mul_endo(k, P) == fourq.mul(k, P)
    assert signed_comb(k, fourq.N, P, fourq.add, fourq.neg, fourq.mul, 5, 5, 10) == fourq.mul(k, P)
    assert fourq_has_order_N(P) and not fourq_has_order_N(fourq.add(P, (Fp2(0), Fp2(-1))))
    small = [fourq.NEUTRAL]
    for order, (x, y) in zip((7, 7, 8), PARAMS["fourq"]["pairing_test"]["points"]):
        multiples = [fourq.mul(j, (Fp2(*x), Fp2(*y))) for j in range(order)]
        small = [fourq.add(S, T) for S in small for T in multiples]
    assert len(set(small)) == 392
    for T in small:
        assert not fourq_has_order_N_pairing(T)
        assert fourq_has_order_N_pairing(fourq.add(P, T)) == (T == fourq.NEUTRAL)


if __name__ == "__main__":
    generator = random.Random(1)
    for curve in CURVES.values():
        _test_binary(curve, generator)
        print(curve.name, "ok")
    _test_fourq(generator)
    print("FourQ ok")
