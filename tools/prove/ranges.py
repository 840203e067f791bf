"""Bounds of linear forms, by z3 in linear arithmetic. A product is only a bounded unknown.

A question takes in the near ancestors of its form first, and farther ones if those do not suffice.
Its integers are relaxed to rationals, but for those with a handful of values.
"""

from functools import cache
from itertools import pairwise, product

import z3  # type: ignore[import-untyped]

from .circuit import ONE, Atom, Circuit, Form, Kind, combine, interval

DEPTHS = (6, 14, 32, 80)
RESOURCE_LIMIT = 2_000_000  # z3's own count of steps, which is the same on a busy machine
FEW_VALUES = 4
MOST_SUMMANDS = 5


def _number(n: int) -> str:
    return str(n) if n >= 0 else f"(- {-n})"


def _folded(form: Form) -> Form:
    return combine(*((c, {ONE: a.lo} if a.lo == a.hi else {a: 1}) for a, c in form.items()))


@cache
def _unsatisfiable(question: str) -> bool:
    """Kernels repeat their operations, and so the questions."""
    solver = z3.SimpleSolver()
    solver.set("rlimit", RESOURCE_LIMIT)
    solver.from_string(question)
    return bool(solver.check() == z3.unsat)


class Ranges:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.relations: dict[Atom, Form] = {}  # forms that are zero, by their newest atom
        self.products = {atom.parents for atom in circuit.atoms if atom.kind is Kind.PRODUCT}
        self.factors = {factor for pair in self.products for factor in pair}
        self.read_from: dict[Atom, list[Atom]] = {}
        for factor in (atom for atom in circuit.atoms if atom in self.factors):
            for parent in factor.parents:
                self.read_from.setdefault(parent, []).append(factor)
        self.expansions: dict[Atom, Form | None] = {}

    def proves(self, form: Form, lo: int, hi: int) -> bool:
        least, most = interval(form)
        return (most <= hi or self._at_most(form, hi)) and (
            least >= lo or self._at_most(combine((-1, form)), -lo)
        )

    def _at_most(self, form: Form, most: int) -> bool:
        known = dict.fromkeys(atom for atom in form if atom.lo < atom.hi)
        edge, depth, zeros = list(known), 0, []
        for limit in DEPTHS:
            while edge and depth < limit:
                found = [zero for atom in edge for zero in self._equations(atom)]
                parents = [atom.parents[0] for atom in edge if atom.kind is Kind.QUOTIENT]
                parents += [atom for zero in found for atom in zero]
                edge = [a for a in dict.fromkeys(parents) if a not in known and a.lo < a.hi]
                known.update(dict.fromkeys(edge))
                zeros += found
                depth += 1
            if _unsatisfiable(self._question(list(known), zeros, form, most)):
                return True
            if not edge:
                break
        return False

    def _equations(self, atom: Atom) -> list[Form]:
        """The forms that are zero by the definition of `atom`."""
        if atom in self.relations:
            return [self.relations[atom]]
        form = self._expansion(atom) if atom.kind is Kind.PRODUCT else atom.form
        return [combine((1, form), (-1, {atom: 1}))] if form else []

    def _expansion(self, atom: Atom) -> Form | None:
        """Karatsuba's (x + y)(u + v) as monomials, so that xu and yv can cancel."""
        if atom not in self.expansions:
            left, right = (self._summands(factor) for factor in atom.parents)
            pairs = list(product(left, right))
            short = 1 < len(pairs) <= MOST_SUMMANDS**2
            useful = short and any({(x, u), (u, x)} & self.products for x, u in pairs)
            terms = ((left[x] * right[u], {self.circuit.product(x, u): 1}) for x, u in pairs)
            self.expansions[atom] = combine(*terms) if useful else None
        return self.expansions[atom]

    def _summands(self, factor: Atom) -> Form:
        """In terms of other factors and of carries, if that is short."""
        form = factor.form
        while 0 < len(form) <= 2 * MOST_SUMMANDS:
            form = combine(*((c, {self._alias(a, factor): 1}) for a, c in _folded(form).items()))
            sums = [a for a in form if a.kind is Kind.SUM and a not in self.factors]
            if not sums:
                return form if len(form) <= MOST_SUMMANDS else {factor: 1}
            form = combine(*((c, a.form if a in sums else {a: 1}) for a, c in form.items()))
        return {factor: 1}

    def _alias(self, atom: Atom, but: Atom) -> Atom:
        """A factor may be the low word of `atom`, which has since turned out to be all of it."""
        others = (factor for factor in self.read_from.get(atom, []) if factor is not but)
        return next((factor for factor in others if _folded(factor.form) == {atom: 1}), atom)

    @staticmethod
    def _question(atoms: list[Atom], zeros: list[Form], form: Form, most: int) -> str:
        """SMT-LIB for a state in which `form` exceeds `most`."""
        names = {atom: f"v{i}" for i, atom in enumerate(atoms)}

        def linear(form: Form) -> str:
            terms = (f"(* {_number(c)} {names.get(a) or _number(a.lo)})" for a, c in form.items())
            return f"(+ 0 {' '.join(terms)})"

        facts = [f"(>= {linear(form)} {_number(most + 1)})"]
        facts += [f"(= 0 {linear(zero)})" for zero in zeros]
        cuts: dict[Atom, list[tuple[int, Atom]]] = {}
        for atom, name in names.items():
            facts.append(f"(<= {_number(atom.lo)} {name} {_number(atom.hi)})")
            for n in range(atom.lo, atom.hi) if atom.hi - atom.lo < FEW_VALUES else []:
                facts.append(f"(or (<= {name} {_number(n)}) (>= {name} {_number(n + 1)}))")
            if atom.kind is Kind.QUOTIENT and atom.parents[0] in names:
                cuts.setdefault(atom.parents[0], [(0, atom.parents[0])]).append((atom.shift, atom))
        for quotients in cuts.values():
            for (j, low), (k, high) in pairwise(sorted(quotients, key=lambda cut: cut[0])):
                facts.append(f"(<= 0 {linear({low: 1, high: -1 << k - j})} {2 ** (k - j) - 1})")
        declarations = "".join(f"(declare-const {name} Real)" for name in names.values())
        return declarations + "".join(f"(assert {fact})" for fact in facts)
