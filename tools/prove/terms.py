"""What a run has computed: a graph of operations on bytes, in which equal terms are one.

A value is a tuple of bytes, least significant first. A byte below 256 is a constant, and any other
number names one byte of one term. So moving, cutting and joining values makes no terms.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

Value = tuple[int, ...]


def constant(number: int, size: int) -> Value:
    return tuple((number % 256**size).to_bytes(size, "little"))


def known(value: Value) -> int | None:
    return int.from_bytes(bytes(value), "little") if max(value) < 256 else None


def signed(number: int, bits: int) -> int:
    return number - (number >> bits - 1 << bits)


def lanes(value: Value, size: int) -> list[Value]:
    return [value[i : i + size] for i in range(0, len(value), size)]


def join(values: Iterable[Value]) -> Value:
    return tuple(byte for value in values for byte in value)


def clmul(a: int, b: int) -> int:
    """The carry-less product, four bits at a time."""
    multiples = [0, a]
    for i in range(2, 16):
        multiples.append(multiples[i // 2] << 1 ^ multiples[i % 2])
    product = 0
    for byte in b.to_bytes((b.bit_length() + 7) // 8, "big"):
        product = product << 8 ^ multiples[byte >> 4] << 4 ^ multiples[byte & 15]
    return product


def _overflows(number: int, bits: int) -> bool:
    return not -(1 << bits - 1) <= number < 1 << bits - 1


# The operations on numbers, after the bits in the first operand. Results are cut to size later.
# The names are p-code's, but for the last three.
OPERATIONS: dict[str, Callable[..., int]] = {
    "INT_ADD": lambda w, a, b: a + b,
    "INT_SUB": lambda w, a, b: a - b,
    "INT_MULT": lambda w, a, b: a * b,
    "INT_2COMP": lambda w, a: -a,
    "INT_NEGATE": lambda w, a: ~a,
    "INT_AND": lambda w, a, b: a & b,
    "INT_OR": lambda w, a, b: a | b,
    "INT_XOR": lambda w, a, b: a ^ b,
    "INT_LEFT": lambda w, a, b: a << min(b, w),
    "INT_RIGHT": lambda w, a, b: a >> b,
    "INT_SRIGHT": lambda w, a, b: signed(a, w) >> b,
    "INT_SEXT": lambda w, a: signed(a, w),
    "INT_EQUAL": lambda w, a, b: a == b,
    "INT_NOTEQUAL": lambda w, a, b: a != b,
    "INT_LESS": lambda w, a, b: a < b,
    "INT_LESSEQUAL": lambda w, a, b: a <= b,
    "INT_SLESS": lambda w, a, b: signed(a, w) < signed(b, w),
    "INT_SLESSEQUAL": lambda w, a, b: signed(a, w) <= signed(b, w),
    "INT_CARRY": lambda w, a, b: a + b >> w,
    "INT_SCARRY": lambda w, a, b: _overflows(signed(a, w) + signed(b, w), w),
    "INT_SBORROW": lambda w, a, b: _overflows(signed(a, w) - signed(b, w), w),
    "BOOL_NEGATE": lambda w, a: ~a & 1,
    "BOOL_AND": lambda w, a, b: a & b & 1,
    "BOOL_OR": lambda w, a, b: (a | b) & 1,
    "BOOL_XOR": lambda w, a, b: (a ^ b) & 1,
    "POPCOUNT": lambda w, a: a.bit_count(),
    "LZCOUNT": lambda w, a: w - a.bit_length(),
    "SELECT": lambda w, condition, a, b: a if condition & 1 else b,
    "CLMUL": lambda w, a, b: clmul(a, b),
    "BYTE_AT": lambda w, table, index: table >> 8 * index,
}

# The results for two equal operands, by which code clears a register whatever it holds.
OF_EQUALS = {"INT_XOR": 0, "INT_SUB": 0, "INT_LESS": 0, "INT_EQUAL": 1, "INT_LESSEQUAL": 1}


class Term:
    """A variable has no operands. `where` is the first instruction that computed the term."""

    def __init__(self, graph: "Graph", op: str, size: int, operands: tuple[Value, ...]) -> None:
        self.graph, self.op, self.operands, self.where = graph, op, operands, graph.where
        self.first = len(graph.owners)
        self.value = tuple(range(self.first, self.first + size))
        graph.owners += [self] * size

    @cached_property
    def parents(self) -> set["Term"]:
        return self.graph.terms_of(join(self.operands))


class Graph:
    def __init__(self) -> None:
        self.where = 0
        self.owners: list[Term] = []  # of each byte
        self.made: dict[Hashable, Value] = {}
        Term(self, "constants", 256, ())

    def variable(self, name: Hashable, size: int) -> Value:
        if name not in self.made:
            self.made[name] = Term(self, "variable", size, ()).value
        return self.made[name]

    def apply(self, op: str, size: int, *operands: Value) -> Value:
        """An `op` that OPERATIONS lacks is a function of which nothing else is known."""
        if op in ("INT_ADD", "INT_SUB"):  # x + (y + carry) in the order that the flags have
            inner = self.owners[operands[1][0]]
            if inner.op == "INT_ADD" and inner.where == self.where and inner.value == operands[1]:
                y, carry = inner.operands
                operands = self.apply(op, size, operands[0], y), carry
        key = op, size, operands
        value = self.made.get(key)
        if value is None:
            value = self.made[key] = self._simplified(*key) or Term(self, *key).value
        return value

    @staticmethod
    def _simplified(op: str, size: int, operands: tuple[Value, ...]) -> Value | None:
        if op in OPERATIONS and max(map(max, operands)) < 256:
            return constant(OPERATIONS[op](8 * len(operands[0]), *map(known, operands)), size)
        if op in OF_EQUALS and operands[0] == operands[1]:
            return constant(OF_EQUALS[op], size)
        if op in ("INT_AND", "BOOL_AND") and not all(map(any, operands)):
            return constant(0, size)
        if op in ("INT_AND", "INT_OR") and operands[0] == operands[1]:
            return operands[0]
        return None

    def terms_of(self, value: Value) -> set[Term]:
        return {self.owners[byte] for byte in value if byte > 255}

    def ancestry(self, value: Value, done: Callable[[Term], bool] = lambda _: False) -> list[Term]:
        """The terms that `value` rests on, oldest first, short of those that are `done`."""
        found: set[Term] = set()
        waiting = list(self.terms_of(value))
        while waiting:
            term = waiting.pop()
            if term not in found and not done(term):
                found.add(term)
                waiting += term.parents
        return sorted(found, key=lambda term: term.first)

    def evaluate(self, value: Value, given: Iterable[tuple[int, int]]) -> int | None:
        """From (byte, constant) pairs; None if `value` depends on other variables."""
        table = dict(given)

        def substituted(value: Value) -> Value:
            return tuple(table.get(byte, byte) for byte in value)

        for term in self.ancestry(value, lambda term: term.first in table):
            if term.operands:
                operands = tuple(map(substituted, term.operands))
                result = self._simplified(term.op, len(term.value), operands)
                table.update(zip(term.value, result or term.value, strict=True))
        return known(substituted(value))
