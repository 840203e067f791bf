"""The AVX and AVX2 operations that SLEIGH names but does not define, as in vectors.py."""

from collections.abc import Callable

from .terms import Graph, Value, join, known, lanes
from .vectors import blend, each, masks, shift, widen

Function = Callable[..., Value]
ZERO = (0,) * 16


def _lanewise(op: str, size: int) -> Function:
    return lambda g, a, b: each(g, op, size, a, b)


def _shift(op: str, size: int) -> Function:
    return lambda g, a, n: shift(g, op, size, a, n[0]) if known(n) == n[0] < 256 else ()


def _multiply(sign: bool) -> Function:
    """The low halves of 64-bit lanes."""

    def apply(g: Graph, *factors: Value) -> Value:
        return each(
            g, "INT_MULT", 8, *(widen(g, 4, join(lanes(x, 4)[::2]), sign=sign) for x in factors)
        )

    return apply


def _in_halves(function: Callable[..., Value]) -> Function:
    """Permutations keep to each 16 bytes. A shorter operand is an immediate."""

    def apply(_: Graph, *operands: Value) -> Value:
        halves = range(0, len(operands[0]), 16)
        parts = ([x[at : at + 16] if len(x) >= 16 else x[0] for x in operands] for at in halves)
        return join(function(*part) for part in parts)

    return apply


def _blend_by_sign(g: Graph, a: Value, b: Value, signs: Value) -> Value:
    return blend(g, masks(g, "INT_SLESS", 8, signs, (0,) * len(a)), b, a)


def _blend_words(_: Graph, a: Value, b: Value, which: Value) -> Value:
    return join((b if which[0] >> i & 1 else a)[4 * i : 4 * i + 4] for i in range(len(a) // 4))


def _shuffle_words(_: Graph, a: Value, b: Value, which: Value) -> Value:
    words = lanes(a, 8), lanes(b, 8)
    return join(words[i % 2][i & 2 | which[0] >> i & 1] for i in range(len(a) // 8))


FUNCTIONS: dict[str, Function] = {
    "vblendvpd": _blend_by_sign,
    "vpaddd": _lanewise("INT_ADD", 4),
    "vpaddq": _lanewise("INT_ADD", 8),
    "vpalignr": _in_halves(lambda a, b, n: (b + a + ZERO)[n : n + 16]),
    "vpand": _lanewise("INT_AND", 16),
    "vpblendd": _blend_words,
    "vpcmpeqd": lambda g, a, b: masks(g, "INT_EQUAL", 4, a, b),
    "vpinsrq": lambda _, a, word, n: a[:8] + word if n[0] & 1 else word + a[8:],
    "vpmuldq": _multiply(sign=True),
    "vpmuludq": _multiply(sign=False),
    "vpor": _lanewise("INT_OR", 16),
    "vpshufd": _in_halves(lambda a, n: join(lanes(a, 4)[n >> i & 3] for i in (0, 2, 4, 6))),
    "vpslld": _shift("INT_LEFT", 4),
    "vpslldq": _in_halves(lambda a, n: (ZERO[:n] + a)[:16]),
    "vpsllq": _shift("INT_LEFT", 8),
    "vpsrad": _shift("INT_SRIGHT", 4),
    "vpsrld": _shift("INT_RIGHT", 4),
    "vpsrldq": _in_halves(lambda a, n: (a[n:] + ZERO)[:16]),
    "vpsrlq": _shift("INT_RIGHT", 8),
    "vpsubd": _lanewise("INT_SUB", 4),
    "vpsubq": _lanewise("INT_SUB", 8),
    "vpunpckhqdq": _in_halves(lambda a, b: a[8:] + b[8:]),
    "vpunpcklqdq": _in_halves(lambda a, b: a[:8] + b[:8]),
    "vshufpd": _shuffle_words,
}
