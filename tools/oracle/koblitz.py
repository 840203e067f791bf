"""Z[tau] for Koblitz curves, where tau^2 = mu*tau - 2. A pair (r0, r1) is r0 + r1*tau."""

from collections.abc import Sequence
from typing import Any

from .bincurve import Curve, Point
from .params import PARAMS

Pair = tuple[int, int]


def constants(E: Curve) -> dict[str, Any]:
    found: dict[str, Any] = PARAMS["curves"][E.name]["koblitz"]
    return found


def times(mu: int, x: Sequence[int], y: Sequence[int]) -> Pair:
    return x[0] * y[0] - 2 * x[1] * y[1], x[0] * y[1] + x[1] * y[0] + mu * x[1] * y[1]


def norm(mu: int, x: Sequence[int]) -> int:
    return x[0] ** 2 + mu * x[0] * x[1] + 2 * x[1] ** 2


def divide_by_tau(mu: int, x: Pair) -> Pair:
    """Exact when x[0] is even."""
    return x[1] + mu * (x[0] // 2), -(x[0] // 2)


def partial_reduce(E: Curve, k: int) -> Pair:
    """A short element congruent to k modulo delta, rounding each coordinate of k/delta alone."""
    c = constants(E)
    q = [(2 * c[s] * k + E.n) // (2 * E.n) for s in ("s0", "s1")]
    t = times(c["mu"], q, (c["d0"], c["d1"]))
    return k - t[0], -t[1]


def _subtract_digit(c: dict[str, Any], w: int, x: Pair, u: int) -> Pair:
    alpha = c["alpha"][str(w)][abs(u) // 2]
    sign = 1 if u > 0 else -1
    return x[0] - sign * alpha[0], x[1] - sign * alpha[1]


def wtnaf(E: Curve, x: Pair, w: int) -> list[int]:
    """Width-w tau-NAF, lowest digit first. Digit u stands for sign(u)*alpha_|u|."""
    c, digits = constants(E), []
    while x != (0, 0):
        u = 0
        if x[0] & 1:
            u = (x[0] + x[1] * c["t"][str(w)] + 2 ** (w - 1)) % 2**w - 2 ** (w - 1)
            x = _subtract_digit(c, w, x, u)
        digits.append(u)
        x = divide_by_tau(c["mu"], x)
    return digits


def regular_recode(E: Curve, x: Pair, w: int, count: int) -> tuple[list[int], Pair]:
    """For odd x[0]: count odd digits in base tau^(w-1), lowest first, and the odd remainder."""
    c, digits = constants(E), []
    for _ in range(count):
        u = (x[0] + x[1] * c["t"][str(w)]) % 2**w - 2 ** (w - 1)
        digits.append(u)
        x = _subtract_digit(c, w, x, u)
        for _ in range(w - 1):
            x = divide_by_tau(c["mu"], x)
    return digits, x


def frobenius(E: Curve, P: Point) -> Point:
    return None if P is None else (E.F.sqr(P[0]), E.F.sqr(P[1]))


def apply(E: Curve, x: Sequence[int], P: Point) -> Point:
    return E.add(E.mul(x[0], P), E.mul(x[1], frobenius(E, P)))
