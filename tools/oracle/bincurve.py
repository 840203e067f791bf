"""Curves y^2 + xy = x^3 + ax^2 + b in affine coordinates, SEC 1 encodings and ECDH.

A point is a pair of ints; the point at infinity is None. Bad input raises ValueError.
"""

from typing import Any

from .gf2m import FIELDS
from .params import PARAMS

Affine = tuple[int, int]
Point = Affine | None


def finite(P: Point) -> Affine:
    if P is None:
        raise ValueError("the point at infinity has no coordinates")
    return P


class Curve:
    def __init__(self, name: str, c: dict[str, Any]) -> None:
        self.name, self.F = name, FIELDS[c["m"]]
        self.a: int = c["a"]
        self.b: int = c["b"]
        self.n: int = c["n"]
        self.h: int = c["h"]
        self.G: Affine = (c["gx"], c["gy"])
        self.scalar_size = (self.n.bit_length() + 7) // 8
        self._doublings_of_G: list[Point] = [self.G]

    def on_curve(self, P: Point) -> bool:
        F, (x, y) = self.F, finite(P)
        return max(x, y) <= F.mask and F.mul(y, x ^ y) == F.mul(F.sqr(x), x ^ self.a) ^ self.b

    def neg(self, P: Point) -> Point:
        return None if P is None else (P[0], P[0] ^ P[1])

    def add(self, P: Point, Q: Point) -> Point:
        if P is None or Q is None:
            return P or Q
        if self.neg(P) == Q:
            return None
        F, (x1, y1), (x2, y2) = self.F, P, Q
        slope = x1 ^ F.div(y1, x1) if P == Q else F.div(y1 ^ y2, x1 ^ x2)
        x3 = F.sqr(slope) ^ slope ^ x1 ^ x2 ^ self.a
        return x3, F.mul(slope, x1 ^ x3) ^ x3 ^ y1

    def mul(self, k: int, P: Point) -> Point:
        """[k]P for any integer k and any point of the curve; k is not reduced."""
        if k < 0:
            k, P = -k, self.neg(P)
        doublings = self._doublings_of_G if P == self.G else [P]
        while len(doublings) < k.bit_length():
            doublings.append(self.add(doublings[-1], doublings[-1]))
        result = None
        for i in range(k.bit_length()):
            if k >> i & 1:
                result = self.add(result, doublings[i])
        return result

    def lift_x(self, x: int, y_bit: int) -> Affine:
        """The point with this x whose y/x has the given lowest bit."""
        F = self.F
        if x > F.mask or (x == 0 and y_bit):
            raise ValueError("non-canonical compressed point")
        if x == 0:
            return 0, F.sqrt(self.b)
        c = x ^ self.a ^ F.div(self.b, F.sqr(x))
        w = F.half_trace(c)
        if F.sqr(w) ^ w != c:
            raise ValueError("no point has this x")
        return x, F.mul(x, (w & ~1) | y_bit)

    def in_subgroup(self, P: Point) -> bool:
        """[n]P = infinity, for a finite P on the curve, decided with traces (h = 2 or 4)."""
        F, (x, y) = self.F, finite(P)
        if F.trace(x ^ self.a):
            return False
        return self.h == 2 or F.trace(y ^ F.mul(x, F.half_trace(x))) == 0

    def is_public_key(self, P: Point) -> bool:
        return P is not None and self.on_curve(P) and self.in_subgroup(P)

    def encode(self, P: Point, compressed: bool = False) -> bytes:
        F, (x, y) = self.F, finite(P)
        if compressed:
            return bytes([2 | F.div(y, x) & 1]) + F.to_bytes(x)
        return b"\x04" + F.to_bytes(x) + F.to_bytes(y)

    def decode(self, data: bytes) -> Affine:
        """A finite point of the curve, not necessarily in the subgroup."""
        size = self.F.size
        x = int.from_bytes(data[1 : 1 + size], "big")
        if len(data) == 1 + size and data[0] in (2, 3):
            return self.lift_x(x, data[0] & 1)
        if len(data) == 1 + 2 * size and data[0] == 4:
            P = x, int.from_bytes(data[1 + size :], "big")
            if self.on_curve(P):
                return P
        raise ValueError("not the encoding of a finite point of the curve")

    def check_private_key(self, d: int) -> None:
        if not 0 < d < self.n:
            raise ValueError("private key out of range")

    def public_key(self, d: int) -> Affine:
        self.check_private_key(d)
        return finite(self.mul(d, self.G))

    def ecdh(self, d: int, Q: Point, cofactor: bool = False) -> bytes:
        """x([d]Q), or x([h d]Q) for the cofactor variant. Q is fully validated in both."""
        self.check_private_key(d)
        if not self.is_public_key(Q):
            raise ValueError("invalid public key")
        return self.F.to_bytes(finite(self.mul(d * self.h if cofactor else d, Q))[0])


CURVES = {name: Curve(name, c) for name, c in PARAMS["curves"].items()}
