"""The domain of prime fields: every bit is "bit i of the integer x", for an atom x of a circuit.

Bits j to k - 1 of x read as the number Q(x, j) - 2^(k - j) Q(x, k), where Q(x, k) is the quotient
of x by 2^k. So a carry that is passed on cancels, and one that is lost stays in the result.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from . import congruence
from .bits import (
    Bits,
    Domain,
    Element,
    Formula,
    Layout,
    bits_of,
    negated,
    number_of,
    random_numbers,
)
from .circuit import ONE, Atom, Circuit, Form, Kind, combine, interval
from .terms import Graph, signed

UNIT: Form = {ONE: 1}


@dataclass(frozen=True)
class Limbs(Layout):
    """The sum of limb i times 2^weights[i], modulo a prime. A negative bound makes a limb signed.

    Each limb has `lanes` interleaved parts, for as many separate values. With `algebra`, they make
    up only `count` values, each an algebra(*parts) that has these as its `parts`.
    """

    modulus: int
    weights: tuple[int, ...]
    bounds: tuple[tuple[int, int], ...]
    lanes: int = 1
    algebra: Callable[..., Any] | None = None
    count: int = 1

    def domain(self) -> Callable[[Graph], Domain]:
        return partial(Integers, self.modulus)

    @property
    def limb_bits(self) -> int:
        return 8 * self.size // (self.lanes * len(self.weights))

    def arbitrary(self, domain: "Integers") -> Bits:
        atoms = [domain.circuit.input(*bound) for bound in self.bounds for _ in range(self.lanes)]
        return [bit for atom in atoms for bit in domain.bits_of(atom, self.limb_bits)]


class Integers(Domain):
    def __init__(self, modulus: int, graph: Graph) -> None:
        super().__init__(graph)
        self.modulus, self.circuit = modulus, Circuit()
        self.owners: dict[int, Atom] = {}  # of each bit but its negation, which is odd
        self.words: dict[Atom, Bits] = {}  # the bits that an atom was read from
        self.claims: list[congruence.Claim] = []

    def unknown(self, count: int) -> Bits:
        return [number << 1 for number in random_numbers(count, 160)]

    def bits_of(self, atom: Atom, count: int) -> Bits:
        if atom in self.words:
            return (self.words[atom] + [0] * count)[:count]
        needed = min(count, atom.width) if atom.lo >= 0 else count
        if len(atom.bits) < needed:
            more = self.unknown(needed - len(atom.bits))
            self.owners.update(dict.fromkeys(more, atom))
            atom.bits += more
        return atom.bits[:needed] + [0] * (count - needed)

    def _locate(self, bit: int) -> tuple[Atom, int]:
        bit &= ~1
        if bit not in self.owners:
            self.owners[bit] = self.circuit.input(0, 1)
            self.owners[bit].bits = [bit]
        return self.owners[bit], self.owners[bit].bits.index(bit)

    def _run(self, bits: Bits, start: int) -> tuple[Atom, int, int]:
        """The atom, first index and length of the consecutive bits of one atom from `start`."""
        atom, first = self._locate(bits[start])
        own, flip, length = atom.bits[first : first + len(bits) - start], bits[start] & 1, 1
        if own == bits[start : start + len(own)]:
            return atom, first, len(own)
        while length < len(own) and own[length] ^ flip == bits[start + length]:
            length += 1
        return atom, first, length

    def number(self, bits: Bits, *, sign: bool | None = False) -> Form:
        """Unsigned or signed. If `sign` is None, whichever is simpler."""
        circuit, count = self.circuit, len(bits)
        terms: list[tuple[int, Form]] = []
        at = 0
        while at < count:
            if bits[at] < 2:
                if bits[at]:
                    terms.append((1 << at, UNIT))
                at += 1
                continue
            atom, first, length = self._run(bits, at)
            form, top = circuit.quotient(atom, first), (1 << length) - 1
            if atom in form and len(atom.form) == 1:  # so that 20 x - x is 19 x
                form = atom.form
            fits = atom.lo < 0 and first + length > atom.width and at + length == count
            if fits and sign is not False:
                sign, top = False, -1
            else:
                above = circuit.quotient(atom, first + length)
                form = combine((1, form), (-1 << length, above))
                if above.keys() - {ONE} and form:
                    word = circuit.name(form)
                    word.narrow(0, top)
                    if not word.bits:
                        self.words[word] = atom.bits[first : first + length]
                    form = {word: 1}
            terms += [(top << at, UNIT), (-1 << at, form)] if bits[at] & 1 else [(1 << at, form)]
            at += length
        if sign:
            terms.append((-1 << count, self.number(bits[-1:])))
        return combine(*terms)

    def extend(self, bits: Bits, count: int) -> Bits:
        if bits[-1] < 2:
            return super().extend(bits, count)
        more, (atom, index) = count - len(bits), self._locate(bits[-1])
        if atom.lo < 0 and index >= atom.width:
            signs = self.bits_of(atom, index + 1 + more)[index + 1 :]
            return bits + (negated(signs) if bits[-1] & 1 else signs)
        return bits + self._low_bits(combine((-1, self.number(bits[-1:]))), more)

    def _reduced(self, form: Form, count: int) -> tuple[Form, int]:
        """As form + multiple 2^count, so that forms with the same low bits share quotients."""
        constant = form.get(ONE, 0)
        multiple = constant - signed(constant % (1 << count), count) >> count
        return combine((1, form), (-multiple << count, UNIT)), multiple

    def _low_bits(self, form: Form, count: int) -> Bits:
        lo, hi = interval(form)
        if lo == hi:
            return bits_of(lo, count)
        form, _ = self._reduced(form, count)
        if count == 64 and len(form) > 1:  # perhaps two limbs in one register
            upper = {atom: c >> 32 for atom, c in form.items() if not c % 2**32 or atom is ONE}
            lower = combine((1, form), (-1 << 32, upper))
            lo, hi = interval(lower)
            if lo >= 0 and hi < 2**32 and upper.keys() - {ONE}:
                return self._low_bits(lower, 32) + self._low_bits(combine((1, upper)), 32)
        return self.bits_of(self.circuit.name(form), count)

    def _above(self, form: Form, count: int) -> Form:
        """The quotient by 2^count."""
        lo, hi = interval(form)
        if lo >> count == hi >> count:
            return combine((lo >> count, UNIT))
        form, multiple = self._reduced(form, count)
        return combine((1, self.circuit.quotient(self.circuit.name(form), count)), (multiple, UNIT))

    def _is_new(self, atom: Atom) -> bool:
        return atom.kind is Kind.SUM and atom.where == self.where

    def _operand(self, bits: Bits, any_sum: bool = False) -> Form:
        """Any number with these low bits.

        A sum that the same instruction has made stays whole, so that an addition with carry in is
        one sum of three, with one carry out.
        """
        if bits[0] > 1 and not bits[0] & 1:
            atom, _ = self._locate(bits[0])
            whole = self._is_new(atom) or (any_sum and atom.kind is Kind.SUM)
            if whole and bits == self.bits_of(atom, len(bits)):
                return atom.form
        return self.number(bits, sign=None)

    def _flag(self, form: Form) -> Bits:
        """For a form that can only be 0 or 1."""
        lo, hi = interval(form)
        if max(lo, 0) == min(hi, 1):
            return [max(lo, 0)]
        atom = self.circuit.name(form)
        atom.narrow(0, 1)
        return self.bits_of(atom, 1)

    def _carry(self, a: Bits, b: Bits, sign: int) -> Bits:
        """Of a + b, or the borrow of a - b."""
        x, y, count = self._operand(a), self._operand(b), len(a)
        total = self._above(combine((1, x), (sign, y)), count)
        x, y = self._above(x, count), self._above(y, count)
        return self._flag(combine((sign, total), (-sign, x), (-1, y)))

    def _multiply(self, a: Bits, b: Bits) -> Form:
        for factor, other in ((a, b), (b, a)):
            if (c := number_of(factor)) is not None:
                small = signed(c, len(a))  # a large factor stays unsigned, as for the high half
                c = small if small.bit_length() <= len(a) // 2 else c
                return combine((c, self.number(other, sign=None)))
        x, y = (self._factor(bits) for bits in (a, b))
        return {self.circuit.product(x, y): 1}

    def _factor(self, bits: Bits) -> Atom:
        """A whole word stays unsigned, so that the two halves of a product meet in one atom."""
        form = self.number(bits, sign=None)
        whole = len(bits) == 64 and interval(form)[1] >= 2**32
        return self.circuit.name(self.number(bits) if whole else form)

    def arithmetic(self, op: str, count: int, operands: list[Bits]) -> Bits | None:
        self.circuit.where = self.where
        a, b = operands[0], operands[-1]
        match op:
            case "INT_ADD" | "INT_SUB":
                x, y = self._operand(a), self._operand(b)
                return self._low_bits(combine((1, x), (1 if op == "INT_ADD" else -1, y)), count)
            case "INT_2COMP":
                return self._low_bits(combine((-1, self._operand(a))), count)
            case "INT_MULT":
                return self._low_bits(self._multiply(a, b), count)
            case "INT_CARRY":
                return self._carry(a, b, 1)
            case "INT_LESS":
                return self._carry(a, b, -1)
            case "INT_LESSEQUAL":
                return negated(self._carry(b, a, -1))
            case "SELECT":  # as of a conditional increment
                for first, second in ((False, False), (True, False), (False, True)):
                    x, y = self._operand(operands[1], first), self._operand(b, second)
                    lo, hi = interval(combine((1, x), (-1, y)))
                    if lo == hi:
                        return self._low_bits(combine((1, y), (lo, self.number(a[:1]))), count)
            case "BOOL_OR":
                flags = [self.circuit.name(self.number(flag[:1])) for flag in (a, b)]
                total = combine(*((1, f.form if self._is_new(f) else {f: 1}) for f in flags))
                return self._flag(combine((1, total), (-1, self._above(total, 1))))
        return None

    def _read(self, element: Element) -> congruence.Operand:
        layout, size = element.layout, element.layout.limb_bits
        self.circuit.where = element.where
        limbs = [element.bits[at : at + size] for at in range(0, len(element.bits), size)]
        parts, bounded = [], []
        for lane in range(layout.lanes):
            own = zip(limbs[lane :: layout.lanes], layout.bounds, strict=True)
            forms = [(self.number(bits, sign=lo < 0), lo, hi) for bits, (lo, hi) in own]
            weighted = zip(layout.weights, forms, strict=True)
            parts.append(combine(*((1 << weight, form) for weight, (form, _, _) in weighted)))
            bounded += forms
        return congruence.Operand(parts, bounded, layout.algebra, layout.count, element.where)

    def claim(self, results: list[Element], formula: Formula, inputs: list[Element]) -> None:
        claim = congruence.Claim([*map(self._read, results)], formula, [*map(self._read, inputs)])
        self.claims.append(claim)

    def conclude(self) -> None:
        if self.claims:
            congruence.prove(self.circuit, self.modulus, self.claims)
