"""Binary polynomials and the fields GF(2^m), as ints: bit i is the coefficient of z^i."""

from .params import PARAMS


def clmul(a: int, b: int) -> int:
    """Carry-less product, four bits of b at a time."""
    multiples = [0, a]
    for j in range(2, 16):
        multiples.append(multiples[j - 1] ^ a if j & 1 else multiples[j >> 1] << 1)
    result = 0
    for byte in b.to_bytes((b.bit_length() + 7) // 8, "big"):
        result = (result << 8) ^ (multiples[byte >> 4] << 4) ^ multiples[byte & 15]
    return result


class Field:
    def __init__(self, exponents: list[int]) -> None:
        self.m, self.low_terms = exponents[0], exponents[1:]
        self.f: int = sum(1 << e for e in exponents)
        self.mask = (1 << self.m) - 1
        self.size = (self.m + 7) // 8

    def reduce(self, a: int) -> int:
        while high := a >> self.m:
            a &= self.mask
            for e in self.low_terms:
                a ^= high << e
        return a

    def mul(self, a: int, b: int) -> int:
        return self.reduce(clmul(a, b))

    def sqr(self, a: int, times: int = 1) -> int:
        for _ in range(times):
            a = self.reduce(int(format(a, "b"), 4))  # base 4 spreads the bits apart
        return a

    def inv(self, a: int) -> int:
        """Extended Euclid. inv(0) = 0, as with a^(2^m - 2)."""
        if a == 0:
            return 0
        u, v, g, h = a, self.f, 1, 0
        while u != 1:
            shift = u.bit_length() - v.bit_length()
            if shift < 0:
                u, v, g, h, shift = v, u, h, g, -shift
            u ^= v << shift
            g ^= h << shift
        return g

    def div(self, a: int, b: int) -> int:
        return self.mul(a, self.inv(b))

    def sqrt(self, a: int) -> int:
        return self.sqr(a, self.m - 1)

    def trace(self, a: int) -> int:
        total = a
        for _ in range(self.m - 1):
            total = self.sqr(total) ^ a
        return total

    def half_trace(self, a: int) -> int:
        """Sum of a^(4^i) for i = 0..(m-1)/2, m odd. H^2 + H = a + Tr(a)."""
        total = a
        for _ in range((self.m - 1) // 2):
            total = self.sqr(total, 2) ^ a
        return total

    def to_bytes(self, a: int) -> bytes:
        return a.to_bytes(self.size, "big")


FIELDS: dict[int, Field] = {f["m"]: Field(f["exponents"]) for f in PARAMS["fields"].values()}
