"""Inversion-free formulas and recodings, which the self-test checks against the affine model."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from . import fourq
from .bincurve import Affine, Curve, Point
from .fourq import C_PHI, C_PSI, C_TAU, C_TAU_DUAL, Fp2
from .gf2m import Field
from .params import PARAMS

Group = TypeVar("Group")
Extended = tuple[Fp2, Fp2, Fp2, Fp2, Fp2]  # X, Y, Z, Ta, Tb with Ta Tb = X Y / Z


class Element:
    """A GF(2^m) element with operators, so that the formulas read as they are printed."""

    def __init__(self, F: Field, v: int) -> None:
        self.F, self.v = F, v

    def __add__(self, other: Element) -> Element:
        return Element(self.F, self.v ^ other.v)

    def __mul__(self, other: Element) -> Element:
        return Element(self.F, self.F.mul(self.v, other.v))

    def __truediv__(self, other: Element) -> Element:
        return Element(self.F, self.F.div(self.v, other.v))

    def __pow__(self, power_of_two: int) -> Element:
        return Element(self.F, self.F.sqr(self.v, power_of_two.bit_length() - 1))


Projective = tuple[Element, Element, Element]


def elements(E: Curve, *values: int) -> list[Element]:
    return [Element(E.F, v) for v in values]


def ladder(E: Curve, k: int, P: Affine) -> Point:
    """Lopez-Dahab ladder over a fixed number of bits, with y-recovery. P has x != 0."""
    x, y, b, one, zero = elements(E, *P, E.b, 1, 0)
    R = [(one, zero), (x, one)]
    for i in reversed(range(E.n.bit_length())):
        bit = k >> i & 1
        (X, Z), (U, W) = R[bit], R[1 - bit]
        s = (X * W + U * Z) ** 2
        R[1 - bit] = x * s + (X * W) * (U * Z), s
        R[bit] = X**4 + b * Z**4, (X * Z) ** 2
    (X0, Z0), (X1, Z1) = R
    if Z0.v == 0:
        return None
    if Z1.v == 0:
        return E.neg(P)
    x0 = X0 / Z0
    y0 = (x + x0) * ((X0 + x * Z0) * (X1 + x * Z1) + (x**2 + y) * Z0 * Z1) / (x * Z0 * Z1) + y
    return x0.v, y0.v


def ld_double(a: Element, b: Element, X: Element, Y: Element, Z: Element) -> Projective:
    Z3, t = (X * Z) ** 2, b * Z**4
    X3 = X**4 + t
    return X3, t * Z3 + X3 * (a * Z3 + Y**2 + t), Z3


def ld_double_koblitz(a: Element, X: Element, Y: Element, Z: Element) -> Projective:
    S, T = X * Z, (X + Z) ** 2
    return T**2, (Y * (Y + S + T) if a.v else (Y + T) * (Y + S) + S**2) ** 2, S**2


def ld_add_mixed(
    a: Element, X: Element, Y: Element, Z: Element, x: Element, y: Element
) -> Projective:
    A, B = Y + y * Z**2, X + x * Z
    C = B * Z
    Z3 = C**2
    X3 = A**2 + C * (A + B**2 + a * C)
    return X3, (x * Z3 + X3) * (A * C + Z3) + (x + y) * Z3**2, Z3


def lambda_double(a: Element, X: Element, L: Element, Z: Element) -> Projective:
    T = L**2 + L * Z + a * Z**2
    X3, Z3 = T**2, T * Z**2
    return X3, (X * Z) ** 2 + X3 + T * (L * Z) + Z3, Z3


def lambda_add(
    X1: Element, L1: Element, Z1: Element, X2: Element, L2: Element, Z2: Element
) -> Projective:
    A, U, V = L1 * Z2 + L2 * Z1, X1 * Z2, X2 * Z1
    B = (U + V) ** 2
    C = A * B * Z2
    return (A * U) * (A * V), (A * V + B) ** 2 + C * (L1 + Z1), C * Z1


def modular_inverse(x: int, n: int) -> int:
    """Algorithm 5 of Camara et al. with the corrected start."""
    a, b, u, v = x, n, 1, 0
    for _ in range(2 * n.bit_length()):
        if a & 1:
            if a < b:
                a, b, u, v = b, a, v, u
            a, u = a - b, (u - v) % n
        a, u = a >> 1, (u + n * (u & 1)) >> 1
    return v


def signed_comb(
    k: int,
    n: int,
    G: Group,
    add: Callable[[Group, Group], Group],
    neg: Callable[[Group], Group],
    mul: Callable[[int, Group], Group],
    tables: int,
    teeth: int,
    spacing: int,
) -> Group:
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
            entry = mul(
                sum((2 * bit - 1) << place for bit, place in zip(index, places, strict=True)) % n, G
            )
            R = add(R, entry if positive else neg(entry))
    return R


def fourq_double(X: Fp2, Y: Fp2, Z: Fp2) -> Extended:
    S, D = X * X + Y * Y, Y * Y - X * X
    F, Ta = 2 * Z * Z - D, (X + Y) ** 2 - S
    return Ta * F, D * S, D * F, Ta, S


def fourq_add(P: Extended, table_entry: tuple[Fp2, Fp2, Fp2, Fp2]) -> Extended:
    (X, Y, Z, Ta, Tb), (plus, minus, Z2, dT2) = P, table_entry
    A, B, C, D = (X + Y) * plus, (Y - X) * minus, Ta * Tb * dT2, Z * Z2
    return (A - B) * (D - C), (A + B) * (D + C), (D - C) * (D + C), A + B, A - B


def fourq_tau(X: Fp2, Y: Fp2, Z: Fp2) -> tuple[Fp2, Fp2, Fp2]:
    S, D = X * X + Y * Y, Y * Y - X * X
    return C_TAU * X * Y * D, (2 * Z * Z - D) * S, S * D


def fourq_tau_dual(X: Fp2, Y: Fp2, Z: Fp2) -> Extended:
    S, D = X * X + Y * Y, Y * Y - X * X
    F, Ta = 2 * Z * Z - D, C_TAU_DUAL * X * Y
    return Ta * S, D * F, S * F, Ta, D


def fourq_phi_hat(X: Fp2, Y: Fp2, Z: Fp2) -> tuple[Fp2, Fp2, Fp2]:
    c, YY, ZZ, YZ = C_PHI, Y * Y, Z * Z, Y * Z
    A = (c[1] * YZ) ** 2 - (YY + c[2] * ZZ) ** 2
    B = Z * ((YY + c[4] * ZZ) ** 2 - (c[3] * YZ) ** 2)
    C = YY * YY + c[6] * YZ * YZ + c[7] * ZZ * ZZ
    D = Y * (YY * YY + c[8] * YZ * YZ + c[9] * ZZ * ZZ)
    return (c[0] * X * A * D).conj(), (c[5] * Z * C * B).conj(), (B * D).conj()


def fourq_psi_hat(X: Fp2, Y: Fp2, Z: Fp2) -> tuple[Fp2, Fp2, Fp2]:
    c, X, Y, Z = C_PSI, X.conj(), Y.conj(), Z.conj()
    A, B = Y * (X * X + c[2] * Z * Z), X * X + c[4] * Z * Z
    return c[1] * X * Z * Z * B, -A * (X * X + c[3] * Z * Z), A * B


def fourq_has_order_N(P: fourq.Point) -> bool:
    """The test by endomorphisms, for P on the curve."""
    if fourq.mul(392, P) == fourq.NEUTRAL:
        return False
    R = fourq.NEUTRAL
    images = P, fourq.phi(P), fourq.psi(P), fourq.psi(fourq.phi(P))
    for k, image in zip(PARAMS["fourq"]["subgroup_test"], images, strict=True):
        R = fourq.add(R, fourq.mul(k, image))
    return R == fourq.NEUTRAL


def _power_seventh(z: int) -> int:
    """z^(e - 1) in GF(p), where e = (2^126 - 1)/7, by 123 squarings and 7 multiplications."""
    c = {1: z}
    for a, b in ((1, 1), (2, 2), (4, 1), (5, 5), (10, 10), (20, 20), (40, 1)):
        c[a + b] = pow(c[a], 8**b, fourq.p) * c[b] % fourq.p
    return pow(c[41], 8, fourq.p)


def fourq_has_order_N_pairing(P: fourq.Point) -> bool:
    """The test by Tate pairings, for P on the curve."""
    (x, y), p, i, constants = P, fourq.p, Fp2(0, 1), PARAMS["fourq"]["pairing_test"]
    yy = y * y
    F1, F2 = (
        x * ((y + h[0]) * (yy + h[1]) + h[2]) + (y + h[3]) * (h[4] * yy + h[5]) + h[6]
        for h in ([Fp2(*c) for c in row] for row in constants["h"])
    )
    L = 1 + y + x * (Fp2(*constants["k"]) * y - i)
    F8 = ((2 + i) * (L * y) ** 2 * x * (x - i)) ** 2 * (1 + y) * (1 - y).conj()
    m, n = (x.norm() * (x.norm() * (1 - y).norm()) ** 2) ** 2 % p, F8.norm()
    q = F1.norm() * m * n**6 % p
    z1, z2 = q * n % p, F2.norm() * m % p
    w1, w2 = _power_seventh(z1), _power_seventh(z2)
    v = 2 * (F8.re**2 - F8.im**2) * q * w1 % p
    for _ in range(124):
        v = (v * v - 2) % p
    return z1 * w1 % p in (1, p - 1) and z2 * w2 % p in (1, p - 1) and v == 2
