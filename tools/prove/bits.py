"""Evaluates terms as lists of bits: the part that integers and carry-less polynomials share.

A bit is 0, 1 or a long random number that stands for an unknown. XOR of bits is XOR of these
numbers, so equal sums are seen to be equal. Moves, shifts and masks only rearrange a list. What a
domain cannot express becomes new unknowns, which fail any claim that they reach.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from operator import xor
from typing import Any

from .terms import OPERATIONS, Graph, Term, Value, join

Bits = list[int]
Formula = Callable[..., Any]


def bits_of(number: int, count: int) -> Bits:
    return [number >> i & 1 for i in range(count)]


def number_of(bits: Bits) -> int | None:
    return int(bytes(bits[::-1]).hex()[1::2], 2) if max(bits) < 2 else None


def negated(bits: Bits) -> Bits:
    return [bit ^ 1 for bit in bits]


def sized(bits: Bits, count: int) -> Bits:
    return bits[:count] + [0] * (count - len(bits))


def random_numbers(count: int, bits: int) -> list[int]:
    size = (bits + 7) // 8
    data, mask = os.urandom(count * size), (1 << bits) - 1
    return [int.from_bytes(data[i : i + size]) & mask for i in range(0, len(data), size)]


@dataclass(frozen=True)
class Layout:
    """How a value is stored. This base class is `size` bytes of anything."""

    size: int

    def domain(self) -> Callable[[Graph], "Domain"] | None:
        return None

    def arbitrary(self, domain: Any) -> Bits:
        """The bits of any valid value."""
        bits: Bits = domain.unknown(8 * self.size)
        return bits


@dataclass(frozen=True)
class Element:
    """`where` is the instruction that stored a result."""

    layout: Any
    bits: Bits
    where: int = 0


class Domain(ABC):
    def __init__(self, graph: Graph) -> None:
        self.graph, self.where = graph, 0
        self.bits: Bits = [bit for byte in range(256) for bit in bits_of(byte, 8)]
        self.layouts: dict[Value, Layout] = {}  # of the variables that have one
        self.users: dict[Term, list[Term]] = {}  # has every term that is evaluated
        self.dependents: dict[tuple[Term, ...], list[Term]] = {}
        self.opaque: dict[Hashable, Bits] = {}

    @abstractmethod
    def unknown(self, count: int) -> Bits: ...

    @abstractmethod
    def arithmetic(self, op: str, count: int, operands: list[Bits]) -> Bits | None:
        """The low `count` bits of a result, if this domain can express them."""

    @abstractmethod
    def claim(self, results: list[Element], formula: Formula, inputs: list[Element]) -> None:
        """The results are valid and equal formula(*inputs). May wait for `conclude`."""

    def conclude(self) -> None:  # noqa: B027
        """Checks the claims that are still open."""

    def __getitem__(self, value: Value) -> Bits:
        self.bits += [0] * (8 * len(self.graph.owners) - len(self.bits))
        for term in self.graph.ancestry(value, self.users.__contains__):
            self.users[term] = []
            for parent in term.parents:
                self.users[parent].append(term)
            self._set(term, self._evaluate(term))
            self.dependents.clear()
        return self._gather(value)

    def assume(self, given: dict[Value, Bits]) -> None:
        """Gives variables other bits, and updates what they change."""
        self[join(given)]
        roots = tuple(self.graph.owners[variable[0]] for variable in given)
        changed = {root for root in roots if self._set(root, given[root.value])}
        for term in self._dependents(roots):
            if not changed.isdisjoint(term.parents) and self._set(term, self._evaluate(term)):
                changed.add(term)

    def _dependents(self, roots: tuple[Term, ...]) -> list[Term]:
        if roots not in self.dependents:
            found, waiting = set(), [user for root in roots for user in self.users[root]]
            while waiting:
                if (term := waiting.pop()) not in found:
                    found.add(term)
                    waiting += self.users[term]
            self.dependents[roots] = sorted(found, key=lambda term: term.first)
        return self.dependents[roots]

    def _set(self, term: Term, bits: Bits) -> bool:
        assert len(bits) == 8 * len(term.value), term.op
        place = slice(8 * term.first, 8 * term.first + len(bits))
        changed = self.bits[place] != bits
        self.bits[place] = bits
        return changed

    def _gather(self, value: Value) -> Bits:
        first, bits = value[0], self.bits
        if value == tuple(range(first, first + len(value))):
            return bits[8 * first : 8 * (first + len(value))]
        result: Bits = []
        for byte in value:
            result += bits[8 * byte : 8 * byte + 8]
        return result

    def _evaluate(self, term: Term) -> Bits:
        self.where, count = term.where, 8 * len(term.value)
        if not term.operands:
            return self.layouts.get(term.value, Layout(len(term.value))).arbitrary(self)
        op, operands = term.op, [self._gather(operand) for operand in term.operands]
        if op in OPERATIONS and all(max(operand) < 2 for operand in operands):
            return bits_of(OPERATIONS[op](len(operands[0]), *map(number_of, operands)), count)
        result = self._rearranged(op, count, operands) or self.arithmetic(op, count, operands)
        return sized(result or self._unexplained(op, count, operands), count)

    def _unexplained(self, op: str, count: int, operands: Sequence[Sequence[int]]) -> Bits:
        key = op, count, *map(tuple, operands)
        if key not in self.opaque:
            is_flag = op.startswith("BOOL") or op.endswith(("EQUAL", "LESS", "CARRY", "BORROW"))
            self.opaque[key] = self.unknown(1 if is_flag else count)
        return self.opaque[key]

    def _both(self, a: Bits, b: Bits) -> Bits:
        return [
            x * y if x < 2 or y < 2 else x if x == y else self._unexplained("AND", 1, [[x, y]])[0]
            for x, y in zip(a, b, strict=True)
        ]

    def _rearranged(self, op: str, count: int, operands: list[Bits]) -> Bits | None:
        """The operations that need no arithmetic."""
        a, b = operands[0], operands[-1]
        if op.startswith("BOOL"):
            a, b = a[:1], b[:1]
        match op:
            case "INT_XOR" | "BOOL_XOR":
                return list(map(xor, a, b))
            case "INT_NEGATE" | "BOOL_NEGATE":
                return negated(a)
            case "INT_AND" | "BOOL_AND":
                return self._both(a, b)
            case "INT_OR" | "BOOL_OR" if op == "INT_OR" or min(a + b) < 2:
                return negated(self._both(negated(a), negated(b)))
            case "INT_ADD" | "INT_CARRY" if not any(map(min, a, b)):
                return list(map(xor, a, b)) if op == "INT_ADD" else [0]
            case "INT_ADD" | "INT_CARRY" if a == b:
                return [0, *a] if op == "INT_ADD" else a[-1:]
            case "INT_SUB" if not any(b):
                return a
            case "INT_LEFT" | "INT_RIGHT" | "INT_SRIGHT" if (n := number_of(b)) is not None:
                n = min(n, count)
                if op == "INT_LEFT":
                    return [0] * n + a
                return (a + [0] * n if op == "INT_RIGHT" else self.extend(a, count + n))[n:]
            case "INT_SEXT":
                return self.extend(a, count)
            case "INT_SLESS" if not any(b):
                return a[-1:]
            case "INT_EQUAL" | "INT_NOTEQUAL":
                unequal = set(map(xor, a, b)) - {0}
                if 1 in unequal or len(unequal) < 2:
                    return [min(unequal, default=0) ^ (op == "INT_EQUAL")]
            case "SELECT" if a[0] < 2:
                return operands[2 - a[0]]
            case "SELECT" if set(differences := list(map(xor, operands[1], b))) <= {0, 1}:
                return [bit ^ a[0] * differs for bit, differs in zip(b, differences, strict=True)]
            case "BYTE_AT" if (n := number_of(b)) is not None:
                return sized(a[8 * n :], 8)
        return None

    def extend(self, bits: Bits, count: int) -> Bits:
        """Repeats the sign."""
        return bits + bits[-1:] * (count - len(bits))
