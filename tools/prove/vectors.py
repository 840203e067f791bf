"""The vector operations that SLEIGH names but does not define, for AArch64.

A function has SLEIGH's name and operands. neon32.py and avx.py share the operations on lanes.
"""

from collections.abc import Callable

from .terms import Graph, Value, constant, join, known, lanes, signed

NO_EFFECT = ("setISAMode", "Hint_Prefetch")


def each(g: Graph, op: str, size: int, *vectors: Value) -> Value:
    """`op` on lanes of `size` bytes."""
    columns = zip(*(lanes(vector, size) for vector in vectors), strict=True)
    return join(g.apply(op, size, *column) for column in columns)


def masks(g: Graph, comparison: str, size: int, a: Value, b: Value) -> Value:
    pairs = zip(lanes(a, size), lanes(b, size), strict=True)
    ones, zeros = constant(-1, size), constant(0, size)
    return join(g.apply("SELECT", size, g.apply(comparison, 1, *p), ones, zeros) for p in pairs)


def shift(g: Graph, op: str, size: int, a: Value, count: int) -> Value:
    return join(g.apply(op, size, lane, constant(count, 2)) for lane in lanes(a, size))


def widen(g: Graph, size: int, a: Value, *, sign: bool = False) -> Value:
    return join(
        g.apply("INT_SEXT", 2 * size, x) if sign else x + (0,) * size for x in lanes(a, size)
    )


def polynomial_products(g: Graph, size: int, a: Value, b: Value) -> Value:
    pairs = zip(lanes(a, size), lanes(b, size), strict=True)
    return join(g.apply("CLMUL", 2 * size, x, y) for x, y in pairs)


def blend(g: Graph, mask: Value, a: Value, b: Value) -> Value:
    """The bits of `a` where `mask` is set, and elsewhere those of `b`."""
    size = len(mask)
    difference = g.apply("INT_AND", size, g.apply("INT_XOR", size, a, b), mask)
    return g.apply("INT_XOR", size, b, difference)


def insert(g: Graph, op: str, size: int, into: Value, a: Value, count: int) -> Value:
    """Shifts `a`, and fills the vacated bits from `into`."""
    return blend(g, shift(g, op, size, (255,) * len(a), count), shift(g, op, size, a, count), into)


def reverse(a: Value, group: int, size: int) -> Value:
    return join(join(lanes(part, size)[::-1]) for part in lanes(a, group))


def look_up(g: Graph, otherwise: Value, table: Value, indices: Value) -> Value:
    result: list[int] = []
    for index, old in zip(indices, otherwise, strict=True):
        if index < 256:
            result.append(table[index] if index < len(table) else old)
        else:
            inside = g.apply("INT_LESS", 1, (index,), (len(table),))
            result += g.apply("SELECT", 1, inside, g.apply("BYTE_AT", 1, table, (index,)), (old,))
    return tuple(result)


def aes_substitute(g: Graph, state: Value, key: Value) -> Value:
    """AddRoundKey, ShiftRows and SubBytes. The last two are one unknown function."""
    return g.apply("AES_SUBSTITUTE", 16, g.apply("INT_XOR", 16, state, key))


def aes_mix(g: Graph, state: Value) -> Value:
    return g.apply("AES_MIX_COLUMNS", 16, state)


def _shift_either_way(g: Graph, a: Value, counts: Value, size: Value) -> Value:
    result: list[int] = []
    for lane, count in zip(lanes(a, size[0]), lanes(counts, size[0]), strict=True):
        if (low := known(count[:1])) is None:
            return ()
        left = signed(low, 8)
        result += shift(g, "INT_LEFT" if left > 0 else "INT_RIGHT", size[0], lane, abs(left))
    return tuple(result)


# An empty result stands for operands that the function does not cover.
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "NEON_aese": aes_substitute,
    "NEON_aesmc": lambda g, _, a: aes_mix(g, a),
    "NEON_ext": lambda g, a, b, first, _: (a + b)[first[0] :][: len(a)],
    "NEON_pmull": lambda g, a, b, size: polynomial_products(g, size[0], a, b),
    "NEON_pmull2": lambda g, a, b, size: polynomial_products(g, size[0], a[8:], b[8:]),
    "NEON_rev32": lambda g, a, size: reverse(a, 4, size[0]),
    "NEON_rev64": lambda g, a, size: reverse(a, 8, size[0]),
    "NEON_shl": lambda g, a, count: shift(g, "INT_LEFT", 8, a, count[0]),
    "NEON_sli": lambda g, to, a, n, size=(8,): insert(g, "INT_LEFT", size[0], to, a, n[0]),
    "NEON_sri": lambda g, to, a, n, size=(8,): insert(g, "INT_RIGHT", size[0], to, a, n[0]),
    "NEON_umull": lambda g, a, b, size: each(
        g, "INT_MULT", 2 * size[0], widen(g, size[0], a), widen(g, size[0], b)
    ),
    "NEON_ushl": _shift_either_way,
    "a64_TBL": lambda g, otherwise, *rest: look_up(g, otherwise, join(rest[:-1]), rest[-1]),
}
