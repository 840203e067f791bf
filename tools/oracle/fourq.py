"""FourQ: field, curve, endomorphisms, encodings, ECDH, SchnorrQ and the map to the curve.

A point is a pair of Fp2 values (affine). Bad input raises ValueError.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable

from .k12 import kt128
from .params import PARAMS

_C = PARAMS["fourq"]
p: int = _C["p"]
N: int = _C["N"]
BASIS: list[list[int]] = _C["basis"]
ELL: list[int] = _C["ell"]
OFFSET: list[int] = _C["offset"]


class Fp2:
    """re + im*i with i^2 = -1. Plain ints mix in freely."""

    def __init__(self, re: int, im: int = 0) -> None:
        self.re, self.im = re % p, im % p

    @staticmethod
    def of(v: Fp2 | int) -> Fp2:
        return v if isinstance(v, Fp2) else Fp2(v)

    def __add__(self, v: Fp2 | int) -> Fp2:
        v = Fp2.of(v)
        return Fp2(self.re + v.re, self.im + v.im)

    def __mul__(self, v: Fp2 | int) -> Fp2:
        v = Fp2.of(v)
        return Fp2(self.re * v.re - self.im * v.im, self.re * v.im + self.im * v.re)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Fp2:
        return Fp2(-self.re, -self.im)

    def __sub__(self, v: Fp2 | int) -> Fp2:
        return self + -v

    def __rsub__(self, v: Fp2 | int) -> Fp2:
        return -self + v

    def __truediv__(self, v: Fp2 | int) -> Fp2:
        return self * Fp2.of(v).inv()

    def __pow__(self, small: int) -> Fp2:
        return self if small == 1 else self * self ** (small - 1)

    def __eq__(self, v: object) -> bool:
        if not isinstance(v, Fp2 | int):
            return NotImplemented
        v = Fp2.of(v)
        return (self.re, self.im) == (v.re, v.im)

    def __hash__(self) -> int:
        return hash((self.re, self.im))

    def __repr__(self) -> str:
        return f"Fp2({self.re:#x}, {self.im:#x})"

    def conj(self) -> Fp2:
        return Fp2(self.re, -self.im)

    def norm(self) -> int:
        return (self.re**2 + self.im**2) % p

    def inv(self) -> Fp2:
        return self.conj() * pow(self.norm(), -1, p)

    def chi(self) -> int:
        """1 for a nonzero square, -1 for a non-square, 0 for 0."""
        return (pow(self.norm(), 2**126 - 1, p) + 1) % p - 1

    def sqrt(self) -> Fp2:
        """One of the square roots."""
        if self.im == 0:
            r = pow(self.re, 2**125, p)
            root = Fp2(r) if r * r % p == self.re else Fp2(0, r)
        else:
            t = (self.re + pow(self.re**2 + self.im**2, 2**125, p)) * 2**126 % p
            r = pow(t, 2**125, p)
            other = self.im * pow(2 * r, p - 2, p)
            root = Fp2(r, other) if r * r % p == t else Fp2(other, r)
        if root * root != self:
            raise ValueError("not a square")
        return root

    def sign(self) -> int:
        return (self.re or self.im) >> 126

    def to_bytes(self) -> bytes:
        return self.re.to_bytes(16, "little") + self.im.to_bytes(16, "little")

    @staticmethod
    def from_bytes(data: bytes) -> Fp2:
        re, im = int.from_bytes(data[:16], "little"), int.from_bytes(data[16:], "little")
        if len(data) != 32 or re >= p or im >= p:
            raise ValueError("non-canonical field element")
        return Fp2(re, im)


Point = tuple[Fp2, Fp2]
Hash = Callable[[bytes], bytes]

d = Fp2(*_C["d"])
G = Fp2(*_C["gx"]), Fp2(*_C["gy"])
NEUTRAL = Fp2(0), Fp2(1)
C_TAU, C_TAU_DUAL = Fp2(*_C["c_tau"]), Fp2(*_C["c_tau_dual"])
C_PHI = [Fp2(*c) for c in _C["c_phi"]]
C_PSI = {int(j): Fp2(*c) for j, c in _C["c_psi"].items()}
MAP_A, MAP_NONSQUARE = Fp2(*_C["map_A"]), Fp2(*_C["map_nonsquare"])


def on_curve(P: Point) -> bool:
    x, y = P
    return y * y - x * x == 1 + d * (x * y) ** 2


def neg(P: Point) -> Point:
    return -P[0], P[1]


def add(P: Point, Q: Point) -> Point:
    (x1, y1), (x2, y2) = P, Q
    xx, yy = x1 * x2, y1 * y2
    t = d * xx * yy
    return (x1 * y2 + y1 * x2) / (1 + t), (yy + xx) / (1 - t)


def mul(k: int, P: Point) -> Point:
    """[k]P by double-and-add, for any integer k and any point of the curve."""
    if k < 0:
        k, P = -k, neg(P)
    R = NEUTRAL
    for i in reversed(range(k.bit_length())):
        R = add(R, R)
        if k >> i & 1:
            R = add(R, P)
    return R


def tau(P: Point) -> Point:
    x, y = P
    return C_TAU * x * y / (x * x + y * y), (x * x - y * y + 2) / (y * y - x * x)


def tau_dual(P: Point) -> Point:
    x, y = P
    return C_TAU_DUAL * x * y / (x * x - y * y + 2), (y * y - x * x) / (y * y + x * x)


def phi_hat(P: Point) -> Point:
    (x, y), c = P, C_PHI
    s = y * y
    x1 = c[0] * x * ((c[1] * y) ** 2 - (s + c[2]) ** 2) / ((s + c[4]) ** 2 - (c[3] * y) ** 2)
    y1 = c[5] * (s * s + c[6] * s + c[7]) / (y * (s * s + c[8] * s + c[9]))
    return x1.conj(), y1.conj()


def psi_hat(P: Point) -> Point:
    x, y, c = P[0].conj(), P[1].conj(), C_PSI
    s = x * x
    return c[1] * x / (y * (s + c[2])), -(s + c[3]) / (s + c[4])


def phi(P: Point) -> Point:
    return tau_dual(phi_hat(tau(P)))


def psi(P: Point) -> Point:
    return tau_dual(psi_hat(tau(P)))


def decompose(k: int) -> list[int]:
    """(a1, a2, a3, a4), each in [0, 2^64), a1 odd, for 0 <= k < 2^256."""
    a = [k + OFFSET[0], *OFFSET[1:]]
    for ell, row in zip(ELL, BASIS, strict=True):
        t = ell * k >> 256
        a = [v - t * b for v, b in zip(a, row, strict=True)]
    if a[0] % 2 == 0:
        a = [v + b for v, b in zip(a, BASIS[3], strict=True)]
    return a


def recode(a: list[int]) -> tuple[list[int], list[int]]:
    """65 table indices in 0..7 and 65 signs in {+1, -1}, lowest position first."""
    signs = [1 if a[0] >> (i + 1) & 1 else -1 for i in range(64)] + [1]
    rest, indices = a[1:], []
    for sign in signs:
        bits = [v & 1 for v in rest]
        indices.append(bits[0] + 2 * bits[1] + 4 * bits[2])
        rest = [(v - sign * bit) // 2 for v, bit in zip(rest, bits, strict=True)]
    assert rest == [0, 0, 0]
    return indices, signs


def mul_endo(k: int, P: Point) -> Point:
    """[k]P by the four-dimensional method; valid only when [N]P is neutral."""
    table = [P]
    for image in (phi(P), psi(P), psi(phi(P))):
        table += [add(T, image) for T in table]
    R = NEUTRAL
    for index, sign in reversed(list(zip(*recode(decompose(k)), strict=True))):
        R = add(add(R, R), table[index] if sign > 0 else neg(table[index]))
    return R


def has_order_N(P: Point) -> bool:
    return P != NEUTRAL and mul(N, P) == NEUTRAL


def encode(P: Point) -> bytes:
    y = P[1].to_bytes()
    return y[:31] + bytes([y[31] | P[0].sign() << 7])


def decode(data: bytes) -> Point:
    if len(data) != 32:
        raise ValueError("wrong length")
    y, sign = Fp2.from_bytes(data[:31] + bytes([data[31] & 0x7F])), data[31] >> 7
    x = ((y * y - 1) / (d * y * y + 1)).sqrt()
    if x == 0 and sign:
        raise ValueError("sign bit set with x = 0")
    return (x if x.sign() == sign else -x), y


def encode_uncompressed(P: Point) -> bytes:
    return P[0].to_bytes() + P[1].to_bytes()


def decode_uncompressed(data: bytes) -> Point:
    P = Fp2.from_bytes(data[:32]), Fp2.from_bytes(data[32:])
    if not on_curve(P):
        raise ValueError("not on the curve")
    return P


def _int(data: bytes) -> int:
    return int.from_bytes(data, "little")


def dh_public_point(secret: bytes) -> Point:
    return mul_endo(_int(secret), G)


def dh_shared(secret: bytes, public: bytes) -> bytes:
    """public has 32 (compressed) or 64 (uncompressed) bytes."""
    P = decode(public) if len(public) == 32 else decode_uncompressed(public)
    S = mul_endo(_int(secret), mul(392, P))
    if S == NEUTRAL:
        raise ValueError("neutral shared point")
    return S[1].to_bytes()


def sha512(data: bytes) -> bytes:
    return hashlib.sha512(data).digest()


def k12(data: bytes) -> bytes:
    return kt128(data, 64)


def _hash_to_scalar(H: Hash, data: bytes) -> int:
    return _int(H(data)[:32]) % N


def schnorrq_public_key(secret: bytes, H: Hash = sha512) -> bytes:
    """H is sha512 or k12, here and below."""
    return encode(mul_endo(_hash_to_scalar(H, secret), G))


def schnorrq_sign(secret: bytes, message: bytes, H: Hash = sha512) -> bytes:
    r = _hash_to_scalar(H, H(secret)[32:] + message)
    R = encode(mul_endo(r, G))
    h = _hash_to_scalar(H, R + schnorrq_public_key(secret, H) + message)
    return R + ((r - h * _hash_to_scalar(H, secret)) % N).to_bytes(32, "little")


def schnorrq_verify(public: bytes, message: bytes, signature: bytes, H: Hash = sha512) -> bool:
    try:
        A = decode(public)
    except ValueError:
        return False
    R, s = signature[:32], _int(signature[32:])
    if len(signature) != 64 or s >= N or not has_order_N(A):
        return False
    h = _hash_to_scalar(H, R + public + message)
    return encode(add(mul_endo(s, G), mul_endo(h, A))) == R


def qubic_secret(seed: bytes) -> bytes:
    """The SchnorrQ secret of a seed, given as ASCII bytes."""
    if len(seed) != 55 or not all(0x61 <= letter <= 0x7A for letter in seed):
        raise ValueError("a seed is 55 letters a to z")
    return kt128(bytes(letter - 0x61 for letter in seed), 32)


def qubic_identity(public: bytes) -> bytes:
    """The 60 capital letters, as ASCII bytes, that stand for a public key."""
    numbers = [(_int(public[j : j + 8]), 14) for j in range(0, 32, 8)] + [
        (_int(kt128(public, 3)) % 2**18, 4)
    ]
    return bytes(0x41 + v // 26**j % 26 for v, digits in numbers for j in range(digits))


def map_to_curve(r: Fp2) -> Point:
    """Elligator 2 with FourQlib's signs; the cofactor is not cleared."""
    w = MAP_NONSQUARE * r * r
    D = 1 + w

    def g(U: Fp2) -> Fp2:
        return U * D * (U * U + MAP_A * U * D + D * D)

    U = -MAP_A if g(-MAP_A).chi() == 1 else -MAP_A * w
    V = g(U)
    n, k = V.norm(), (U + D).norm()
    s = k * n * pow(k * k * n, 2**125 - 1, p)
    t = (V.re + s) * 2**126 % p or V.re
    c = pow(t, 2**125 - 1, p)
    e, q = c * t, c * V.im * 2**126
    W = Fp2(e, q) if e * e % p == t else Fp2(q, -e)
    return C_TAU_DUAL * U * D / W, (U - D) / (U + D)


def map_to_subgroup(data: bytes) -> Point:
    """A point of order N, or the neutral point, from any 32 bytes."""
    if len(data) != 32:
        raise ValueError("wrong length")
    return mul(392, map_to_curve(Fp2(_int(data[:16]), _int(data[16:]))))
