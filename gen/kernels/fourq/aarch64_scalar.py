"""GF(p^2) in AArch64's general registers, from memory to memory, with 32-bit products only."""

from ...asm import OUT, Interval, Mem, Reg
from .neon import in_memory
from .radix26 import BITS, COLUMN_ORDER, LIMBS, WRAP, Radix26, accumulator, carried, limb
from .unit import Element

Limbs = list[Reg]


class Scalar(Radix26):
    def _load(self, a: Element) -> tuple[Limbs, Limbs]:
        home = in_memory(self.k, a)
        parts = [(self.k.gpr(), self.k.gpr()) for _ in range(LIMBS)]
        for i, (re, im) in enumerate(parts):
            self.k.emit(f"ldp {re.out:w}, {im.out:w}, {home.part(8 * i, 8)}")
            re.bound = im.bound = a.bounds[i]
        return [re for re, _ in parts], [im for _, im in parts]

    def _load_part(self, a: Element, part: int) -> Limbs:
        home = in_memory(self.k, a)
        limbs = [self.k.load(home.part(8 * i + 4 * part, 4)) for i in range(LIMBS)]
        for reg, bound in zip(limbs, a.bounds, strict=True):
            reg.bound = bound
        return limbs

    def _linear(self, name: str, a: Limbs, b: Limbs) -> Limbs:
        result = []
        for x, y in zip(a, b, strict=True):
            result.append(self.k.gpr(f"{name} {OUT:w}, {x:w}, {y:w}"))
            result[-1].bound = limb(x.bound + y.bound if name == "add" else x.bound - y.bound)
        return result

    def _mul_add(self, start: Limbs | None, a: Limbs, b: Limbs, *, sign: int = 1) -> Limbs:
        """start + a b, or start - a b. Row by row, so that five chains hide the latency."""
        totals = dict(enumerate(start or []))
        for i, x in enumerate(a):
            wrapped = self.k.gpr(f"lsl {OUT:w}, {x:w}, #3")
            for n in COLUMN_ORDER:
                y, old = b[n - i], totals.get(n)
                factor, scale = (x, 1) if i <= n else (wrapped, WRAP)
                name = "smull" if not old else "smaddl" if sign > 0 else "smsubl"
                totals[n] = self.k.gpr(f"{name} {OUT}, {factor:w}, {y:w}" + f", {old}" * bool(old))
                term = limb(x.bound * scale) * y.bound * sign
                totals[n].bound = accumulator(old.bound + term if old else term)
        return [totals[n] for n in range(LIMBS)]

    def _carry(self, columns: Limbs, home: Mem, part: int) -> list[Interval]:
        k, limbs = self.k, list(columns)
        with k.step("carry"):
            for i in (*COLUMN_ORDER, 3):
                above = (i + 1) % LIMBS
                limbs[above] = k.gpr(f"add {OUT}, {limbs[above]}, {limbs[i]}, asr #{BITS[i]}")
                limbs[i] = k.gpr(f"and {OUT}, {limbs[i]}, #{2 ** BITS[i] - 1:#x}")
            for i, reg in enumerate(limbs):
                k.store(home.part(8 * i + 4 * part, 4), reg)
        return carried([column.bound for column in columns])

    def add(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        raise NotImplementedError("NEON adds in three instructions")

    sub = add

    def mul(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        """Three products: (x + y i)(u + v i) = t - y (u + v) + (t + x (v - u)) i, t = (x + y) u.
        `to` must be neither operand."""
        home = to or self.k.stack(self.size)
        total = self._linear("add", *self._load(a))
        u, v = self._load(b)
        t = self._mul_add(None, u, total)
        re = self._mul_add(t, self._load_part(a, 1), self._linear("add", u, v), sign=-1)
        real = self._carry(re, home, 0)
        u, v = self._load(b)
        im = self._mul_add(t, self._load_part(a, 0), self._linear("sub", v, u))
        return Element([x | y for x, y in zip(real, self._carry(im, home, 1), strict=True)], home)

    def dot(self, r: Element, a: Element, u: Element, v: Element, sign: Reg) -> list[Interval]:
        """re(r) = re(a) re(u) + sign im(a) re(v), where `sign` is 1 or -1."""
        total = self._mul_add(None, self._load_part(a, 0), self._load_part(u, 0))
        signed = [self.k.gpr(f"mul {OUT:w}, {y:w}, {sign:w}") for y in self._load_part(a, 1)]
        for reg, bound in zip(signed, a.bounds, strict=True):
            reg.bound = bound | -bound
        total = self._mul_add(total, signed, self._load_part(v, 0))
        return self._carry(total, in_memory(self.k, r), 0)

    def sqr(self, a: Element, to: Mem | None = None) -> Element:
        """Two products: (x + y i)^2 = (x - y)(x + y) + x (2 y) i."""
        home = to or self.k.stack(self.size)
        x, y = self._load(a)
        re = self._mul_add(None, self._linear("sub", x, y), self._linear("add", x, y))
        im = self._mul_add(None, x, self._linear("add", y, y))
        real, imaginary = self._carry(re, home, 0), self._carry(im, home, 1)
        return Element([x | y for x, y in zip(real, imaginary, strict=True)], home)
