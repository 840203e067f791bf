"""The domain of binary fields: every unknown bit is a random element of the field itself.

A list of bits then has the value sum(bit[i] z^i). The bits of a carry-less product are random too,
but for the one fact that their value is the product of the operands'. A real run is one choice of
all these unknowns, so an identity in them holds for all inputs. A false one passes with
probability degree / 2^m.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from . import Refused
from .bits import Bits, Domain, Element, Formula, Layout, number_of, random_numbers, sized
from .terms import Graph, clmul, join, lanes


@cache
def _multiples(modulus: int) -> list[int]:
    """Those of the modulus that clear each byte above it."""
    products = (clmul(modulus, byte) for byte in range(256))
    return sorted(products)


def reduce(number: int, modulus: int) -> int:
    degree, multiples = modulus.bit_length() - 1, _multiples(modulus)
    for shift in range((number.bit_length() - degree - 1) // 8 * 8, -1, -8):
        number ^= multiples[number >> degree + shift] << shift
    return number


@dataclass(frozen=True)
class Residue:
    """What formulas compute with. An int stands for the polynomial with its bits."""

    number: int
    modulus: int

    def __add__(self, other: "Residue | int") -> "Residue":
        return Residue(reduce(self.number ^ int(other), self.modulus), self.modulus)

    def __mul__(self, other: "Residue | int") -> "Residue":
        return Residue(reduce(clmul(self.number, int(other)), self.modulus), self.modulus)

    __radd__, __rmul__ = __add__, __mul__

    def __int__(self) -> int:
        return self.number

    def __pow__(self, exponent: int) -> "Residue":
        if exponent < 2:
            return self if exponent else Residue(1, self.modulus)
        half = self ** (exponent // 2)
        return half * half * (self if exponent % 2 else 1)


@dataclass(frozen=True)
class Polynomial(Layout):
    """Of at most `terms` coefficients, modulo an irreducible polynomial. Other bits are zero.

    `order` lists the bytes from the least significant, if they are not little-endian.
    """

    modulus: int
    terms: int
    order: tuple[int, ...] | None = None

    def domain(self) -> Callable[[Graph], Domain]:
        return partial(Carryless, self.modulus)

    def arbitrary(self, domain: Domain) -> Bits:
        assert not self.order or self.terms == 8 * self.size
        return sized(domain.unknown(self.terms), 8 * self.size)

    def coefficients(self, bits: Bits) -> Bits:
        stored = lanes(tuple(bits), 8)
        return list(join(stored[i] for i in self.order)) if self.order else bits


class Carryless(Domain):
    def __init__(self, modulus: int, graph: Graph) -> None:
        super().__init__(graph)
        self.modulus, self.degree = modulus, modulus.bit_length() - 1
        self.products: dict[tuple[int, ...], Bits] = {}

    def unknown(self, count: int) -> Bits:
        return random_numbers(count, self.degree)

    def _value(self, bits: Bits) -> int:
        total = 0
        for bit in reversed(bits):
            total = total << 1 ^ bit
        return reduce(total, self.modulus)

    def arithmetic(self, op: str, count: int, operands: list[Bits]) -> Bits | None:
        a, b = operands[0], operands[-1]
        if op != "CLMUL":
            return None
        for factor, other in ((a, b), (b, a)):
            if number_of(factor) is not None:
                total = [0] * count
                for shift in (i for i, bit in enumerate(factor) if bit):
                    for i, bit in enumerate(other, shift):
                        total[i] ^= bit
                return total
        key = (*min(a, b), *max(a, b))
        if key not in self.products:
            self.products[key] = self._product(a, b)
        return self.products[key]

    def _product(self, a: Bits, b: Bits) -> Bits:
        """Bits beyond the sum of the degrees are zero, and so are the odd ones of a square."""
        top = sum(max(i for i, bit in enumerate(bits) if bit) for bits in (a, b))
        result = [0, *self.unknown(top)]
        if a == b:
            result[1::2] = [0] * (top // 2)
        product = clmul(self._value(a), self._value(b))
        result[0] = reduce(product, self.modulus) ^ self._value(result)
        return result

    def _read(self, element: Element) -> Residue:
        return Residue(self._value(element.layout.coefficients(element.bits)), self.modulus)

    def claim(self, results: list[Element], formula: Formula, inputs: list[Element]) -> None:
        expected = formula(*map(self._read, inputs))
        for i, (result, residue) in enumerate(zip(results, expected, strict=True)):
            if self._read(result) != residue:
                raise Refused(f"result {i + 1}, stored here, is not the formula's", result.where)
            if any(result.layout.coefficients(result.bits)[result.layout.terms :]):
                raise Refused("the result stored here may exceed its degree", result.where)
