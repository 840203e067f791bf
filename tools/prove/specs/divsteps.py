"""The matrix step of the modular inversion, over the integers (src/scalar/transform.h)."""

from ..bits import Layout
from ..catalog import proves
from ..integers import Limbs
from ..proof import Proof, Unset

HUGE = 2**1279 - 1  # a prime so far above every value that congruent means equal
WORD = -(2**31), 2**31 - 1


class Vector:
    def __init__(self, *parts: int) -> None:
        self.parts = parts


def integers(lanes: int, digits: int, top: tuple[int, int]) -> Limbs:
    bounds = (*[(0, 2**30 - 1)] * (digits - 1), top)
    return Limbs(4 * lanes * digits, HUGE, tuple(range(0, 30 * digits, 30)), bounds, lanes, Vector)


def transformed(x: Vector, matrix: Vector, multiples: Vector, modulus: Vector) -> list[Vector]:
    (f, g, d, e), (u, v, q, r), (nd, ne), (n,) = (a.parts for a in (x, matrix, multiples, modulus))
    return [Vector(u * f + v * g, q * f + r * g, u * d + v * e + nd * n, q * d + r * e + ne * n)]


@proves("ncv_modn_transform_neon")
def transform(p: Proof) -> None:
    """Column -1 takes what the division by 2^30 drops. Top digits have two spare bits."""
    for digits in (3, 10, 20):
        before, x, _ = p.struct(
            Unset(Layout(16)), integers(4, digits, (-(2**28), 2**28)), Layout(16)
        )
        batch = p.struct(integers(4, 1, (-(2**30), 2**30)), integers(2, 1, WORD))
        n, _ = p.struct(integers(1, digits, (0, 2**27)), Layout(4))
        result = before.read_as(integers(4, digits + 1, WORD))
        p.call(x, digits, batch[0], n, writes=[result]).ensure([result], transformed, x, *batch, n)
