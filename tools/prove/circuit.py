"""A circuit of integers, each with an interval: inputs, linear forms, products and quotients."""

from collections.abc import Callable, Hashable
from enum import Enum, auto


class Kind(Enum):
    INPUT = auto()
    SUM = auto()  # of `form`
    PRODUCT = auto()  # of two `parents`
    QUOTIENT = auto()  # its parent over 2^shift, rounded down; carries and high halves are such


class Atom:
    __slots__ = ("bits", "form", "hi", "index", "kind", "lo", "parents", "shift", "where")

    def __init__(self, kind: Kind, index: int, lo: int, hi: int, where: int) -> None:
        self.kind, self.index, self.lo, self.hi, self.where = kind, index, lo, hi, where
        self.form: Form = {}
        self.parents: tuple[Atom, ...] = ()
        self.shift = 0
        self.bits: list[int] = []

    @property
    def width(self) -> int:
        """From this bit on, all are the sign."""
        return max(self.hi, ~self.lo, 0).bit_length()

    def narrow(self, lo: int, hi: int) -> None:
        self.lo, self.hi = max(self.lo, lo), min(self.hi, hi)
        assert self.lo <= self.hi

    def implied(self) -> tuple[int, int]:
        """The interval that follows from those of the parents."""
        if self.kind is Kind.SUM:
            return interval(self.form)
        if self.kind is Kind.PRODUCT:
            a, b = self.parents
            corners = a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi
            return min(corners), max(corners)
        if self.kind is Kind.QUOTIENT:
            return self.parents[0].lo >> self.shift, self.parents[0].hi >> self.shift
        return self.lo, self.hi


# A linear form has a coefficient for each atom. Its constant is the coefficient of ONE.
Form = dict[Atom, int]
ONE = Atom(Kind.INPUT, -1, 1, 1, 0)


def combine(*terms: tuple[int, Form]) -> Form:
    result: Form = {}
    for factor, form in terms:
        for atom, c in form.items():
            result[atom] = result.get(atom, 0) + factor * c
    return {atom: c for atom, c in result.items() if c}


def interval(form: Form) -> tuple[int, int]:
    lo = hi = 0
    for atom, c in form.items():
        lo += c * (atom.lo if c > 0 else atom.hi)
        hi += c * (atom.hi if c > 0 else atom.lo)
    return lo, hi


def value(form: Form, values: dict[Atom, int]) -> int:
    return sum([c * values[atom] for atom, c in form.items()])


class Circuit:
    """Atoms come after their parents, and equal ones are one."""

    def __init__(self) -> None:
        self.atoms: list[Atom] = []
        self.made: dict[Hashable, Atom] = {}
        self.where = 0

    def input(self, lo: int, hi: int) -> Atom:
        self.atoms.append(Atom(Kind.INPUT, len(self.atoms), lo, hi, self.where))
        return self.atoms[-1]

    def _atom(
        self, key: Hashable, kind: Kind, parents: tuple[Atom, ...], form: Form, k: int
    ) -> Atom:
        if key not in self.made:
            atom = self.made[key] = self.input(0, 0)
            atom.kind, atom.parents, atom.form, atom.shift = kind, parents, form, k
            atom.lo, atom.hi = atom.implied()
        return self.made[key]

    def name(self, form: Form) -> Atom:
        if len(form) == 1 and 1 in form.values() and ONE not in form:
            return next(iter(form))
        parents = tuple(atom for atom in form if atom is not ONE)
        return self._atom(frozenset(form.items()), Kind.SUM, parents, form, 0)

    def product(self, a: Atom, b: Atom) -> Atom:
        if ONE in (a, b):
            return b if a is ONE else a
        pair = (a, b) if a.index < b.index else (b, a)
        return self._atom(pair, Kind.PRODUCT, pair, {}, 0)

    def quotient(self, atom: Atom, shift: int) -> Form:
        if atom.kind is Kind.QUOTIENT and shift and atom.lo >> shift != atom.hi >> shift:
            return self.quotient(atom.parents[0], atom.shift + shift)
        shift = min(shift, atom.width)
        if atom.lo >> shift == atom.hi >> shift:
            return combine((atom.lo >> shift, {ONE: 1}))
        return {self._atom((atom, shift), Kind.QUOTIENT, (atom,), {}, shift) if shift else atom: 1}

    def run(self, inputs: Callable[[Atom], int]) -> dict[Atom, int]:
        """The value of every atom."""
        values = {ONE: 1}
        for atom in self.atoms:
            if atom.kind is Kind.SUM:
                values[atom] = value(atom.form, values)
            elif atom.kind is Kind.PRODUCT:
                values[atom] = values[atom.parents[0]] * values[atom.parents[1]]
            elif atom.kind is Kind.QUOTIENT:
                values[atom] = values[atom.parents[0]] >> atom.shift
            else:
                values[atom] = inputs(atom)
        return values
