"""The ARMv7 field kernels of Câmara, Gouvêa, López and Dahab, section 3, and their baselines.

Unlike the library's, elements are fully reduced. All products of a field share one reduction.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import combinations, pairwise, product

from gen.asm import ARMV7, OUT, Kernel, Reg
from gen.kernels.gf2m.batch import MultiplierV7, Sums
from gen.kernels.gf2m.field import Poly, add, times
from gen.kernels.gf2m.karatsuba import Formula
from gen.kernels.gf2m.kernels import TAPS
from gen.kernels.gf2m.product import Interpolation
from gen.kernels.gf2m.words import Half, NeonV7, Words, halves, pairs

CORES = ["cortex-a9", "cortex-a8"]
B251_TAPS = (0, 1, 2, 7, 8, 9, 13)  # b = 0x2387


class FiveWords(Formula):
    """The 13 products of Montgomery, "Five, six, and seven-term Karatsuba-like formulae"."""

    def __init__(self) -> None:
        self.factors = [0b00001, 0b00010, 0b00011, 0b10000, 0b01000, 0b11000, 0b10001]
        self.factors += [0b11011, 0b11111, 0b11101, 0b10111, 0b01101, 0b10110]
        self.steps = {}
        sums = [self._products_giving(degree) for degree in range(9)]
        while shared := Counter(pair for s in sums for pair in combinations(sorted(s), 2)):
            x, y = shared.most_common(1)[0][0]
            sums = [s - {x, y} | {self._add(x, y)} if {x, y} <= s else s for s in sums]
        self.coefficients = [s.pop() for s in sums]

    def _products_giving(self, degree: int) -> set[int]:
        """Gaussian elimination, on bit masks of the terms a_i b_j."""

        def terms(wanted: Callable[[int, int], int]) -> int:
            return sum(1 << 5 * i + j for i, j in product(range(5), repeat=2) if wanted(i, j))

        rows = [terms(lambda i, j: f >> i & f >> j & 1) for f in self.factors]  # noqa: B023
        rows = [row << 13 | 1 << i for i, row in enumerate(rows)]
        rows.append(terms(lambda i, j: i + j == degree) << 13)
        for i in range(13):
            rows[i + 1 :] = [min(row, row ^ rows[i]) for row in rows[i + 1 :]]
        return {1 << i for i in range(13) if rows[-1] >> i & 1}


class Field:
    """One kernel, whose first argument receives the result."""

    def __init__(self, m: int, name: str, operands: str, more: str = "") -> None:
        inputs = "".join(f", const vec *{operand}" for operand in operands)
        self.k = Kernel(ARMV7, f"void camara_{name}_{m}(vec *r{inputs}{more})", CORES)
        self.neon, self.m, self.count = NeonV7(self.k), m, -(-m // 64)

    def load(self) -> Words:
        return self.neon.load(self.k.args[1], self.count)

    def store(self, words: Words) -> Kernel:
        self.neon.store(self.k.args[0], words + [None] * (self.count % 2))
        return self.k

    def _times_byte(self, a: Poly, byte: int) -> Poly:
        """The paper's 8 x 64-bit multiplier."""
        k, neon = self.k, self.neon
        factor = k.dreg(f"vmov.i8 {OUT}, #{byte}", remat=True)
        parts = [k.vec(f"vmull.p8 {OUT}, {neon.d(word)}, {factor}") for word in a.words if word]
        if a.bits <= 8:
            return Poly.of(halves(*parts), a.bits + 7)
        for low, high in zip(parts[::2], parts[1::2], strict=True):
            k.emit(f"vuzp.8 {low.rw}, {high.rw}")  # the products' low bytes, and their high bytes
        carries = [k.vec(f"vmov.i8 {OUT}, #0", remat=True), *parts[1::2]]
        moved = [k.vec(f"vext.8 {OUT}, {x}, {y}, #15") for x, y in pairwise(carries)]
        top = neon.shr([Half(carries[-1], 1)], 56)
        return Poly.of(neon.xor(halves(*parts[::2]), halves(*moved) + top), a.bits + 7)

    def _times_r(self, a: Poly, shift: int) -> Poly:
        """a z^shift r(z), in the way that section 3.2 gives for this field."""
        if self.m == 251 and not 8 < a.bits <= 64:
            return self._times_byte(a, sum(1 << tap for tap in TAPS[251]))
        if self.m == 283:
            return times(self.neon, times(self.neon, a, (0, 5)), (shift, shift + 7))
        return times(self.neon, a, [shift + tap for tap in TAPS[self.m]])

    def reduce(self, words: Words, bits: int = 0) -> Words:
        neon, n, spare = self.neon, self.count, -self.m % 64
        c = Poly.of(words, bits or 2 * self.m - 1)
        with self.k.step("reduce"):
            if self.m != 251:  # Shifts can fold whole words.
                c = add(neon, Poly.of(c.words[:n]), self._times_r(c.above(n), spare))
            while c.bits > self.m:
                high = neon.or_shr(neon.shl(c.words[n:], spare), c.words[n - 1 :], 64 - spare)
                low = c.words[: n - 1] + neon.shr(neon.shl(c.words[n - 1 : n], spare), spare)
                folded = self._times_r(Poly.of(high, c.bits - self.m), 0)
                c = add(neon, Poly.of(low, self.m), folded)
        return c.words

    def square(self, a: Words) -> Words:
        return self.reduce(halves(*(self.neon.spread(word) for word in a if word)))


class Knv(MultiplierV7):
    """Algorithm 6 under Karatsuba. A row is a word of each operand."""

    def __init__(self, neon: NeonV7) -> None:
        super().__init__(neon)
        self._masks: dict[int, Reg] = {}

    def mask(self, bits: int) -> Reg:
        """As in the paper, these stay in registers."""
        if bits not in self._masks:
            self._masks[bits] = super().mask(bits)
        return self._masks[bits]

    def _row(self, starts: Sequence[int], i: int) -> Reg:
        k = self.k
        rows = (k.load_halves(*(k.at(p, 8 * (s + i), 8) for p in k.args[1:])) for s in starts)
        return reduce(self.neon.add, rows)

    def product(self, formula: Formula, *starts: int) -> Words:
        """Each operand is the sum of its pieces that begin at the words `starts`."""
        rows = Sums(self.neon, partial(self._row, starts))
        sums = Interpolation(self.neon, formula)
        for i, factor in enumerate(formula.factors):
            sums.known[1 << i] = self.camara(rows(factor))
            sums.advance(finish=i == len(formula.factors) - 1)
        regs = [sums.known[coefficient] for coefficient in formula.coefficients]
        return self.neon.xor(halves(*regs[::2]), [None, *halves(*regs[1::2])])

    def nine_words(self) -> Words:
        """Finishing each product of thirds before the next keeps the spills few."""
        xor, third = self.neon.xor, Formula(3, [3])
        cross = [self.product(third, *starts) for starts in combinations((0, 3, 6), 2)]
        diagonal: Words = []
        for start in (0, 3, 6):
            diagonal = diagonal[:start] + xor(diagonal[start:], self.product(third, start))
        d = [diagonal[i : i + 3] for i in range(0, 12, 3)]
        low, high = xor(d[0], d[1]), xor(d[2], d[3])
        return [
            *d[0],
            *xor(low, cross[0][:3]),
            *xor(low, d[2], cross[0][3:], cross[1][:3]),
            *xor(high, d[1], cross[1][3:], cross[2][:3]),
            *xor(high, cross[2][3:]),
            *d[3],
        ]


def knv(m: int) -> Kernel:
    """9, 13 or 36 products of words."""
    field = Field(m, "knv", "ab")
    multiplier = Knv(field.neon)
    if m == 571:
        return field.store(field.reduce(multiplier.nine_words()))
    formula = FiveWords() if m == 283 else Formula(4, [2, 2])
    return field.store(field.reduce(multiplier.product(formula, 0)))


def vmull_square(m: int) -> Kernel:
    field = Field(m, "vmull_square", "a")
    return field.store(field.square(field.load()))


def vmull_square_n(m: int) -> Kernel:
    """Squares in registers, for Itoh and Tsujii's inversion."""
    field = Field(m, "vmull_square_n", "a", ", unsigned n")
    a = field.load()
    state = [word.reg for word in a[::2] if word]
    with field.k.loop(field.k.args[2]):
        for reg, pair in zip(state, pairs(field.square(a)), strict=True):
            field.neon.assign(reg, pair)
    return field.store(a)


def times_b251() -> Kernel:
    field = Field(251, "times_b", "a")
    c = times(field.neon, Poly.of(field.load(), 251), B251_TAPS)
    return field.store(field.reduce(c.words, c.bits))


def table_square(m: int) -> Kernel:
    """Looks up the square of each byte, in general registers."""
    field = Field(m, "table_square", "a")
    k, count = field.k, -(-m // 32)
    squares = (int(f"{byte:b}", 4).to_bytes(4, "little") for byte in range(256))
    table, spread = k.constant(b"".join(squares)), k.stack(8 * count)
    for i in range(count):
        word = k.load(k.at(k.args[1], 4 * i, 4))
        indexes = [k.gpr(f"uxtb {OUT}, {word}" + f", ror #{8 * j}" * (j > 0)) for j in range(4)]
        found = [k.gpr(f"ldr {OUT}, [{table}, {j}, lsl #2]", k.at(table, 0, 1024)) for j in indexes]
        for j in (0, 2):
            both = k.gpr(f"orr {OUT}, {found[j]}, {found[j + 1]}, lsl #16")
            k.store(spread.part(8 * i + 2 * j, 4), both)
    regs = [k.vec() for _ in range(0, count, 2)]
    for i in range(count):
        k.emit(f"vldr {regs[i // 2].half(i % 2).out}, {spread.part(8 * i, 8)}")
    return field.store(field.reduce(halves(*regs)))


class Comb(Field):
    """López and Dahab's multiplier with 4-bit windows. One pass takes the high nibbles and one the
    low, so that all shifts but one are by a byte, which is a vext."""

    def __init__(self, m: int) -> None:
        super().__init__(m, "comb", "ab", ", vec *table")
        self.log_stride = (8 * self.count - 1).bit_length()

    def fill_table(self) -> None:
        """The 16 multiples of a, two words at a time."""
        k, neon, a = self.k, self.neon, self.load()
        stride = k.gpr(f"mov {OUT}, #{1 << self.log_stride}")
        for i in range(0, self.count, 2):
            column = a[i : i + 2]
            below = neon.aligned([None, *a][i : i + len(column)])
            entries: list[Words] = [[None] * len(column)]
            for bit in range(4):
                moved = neon.or_shr(neon.shl(column, bit), below, 64 - bit) if bit else column
                entries += [neon.xor(entry, moved) for entry in entries]
            cursor = k.gpr(f"add {OUT}, {k.args[3]}, #{8 * i}")
            for entry in entries:
                reg = neon.join((entry[0], entry[1])) if entry[1:] else neon.lower(entry[0])
                value, align = (reg.whole, 128) if entry[1:] else (reg.lo, 64)
                k.emit(f"vst1.64 {{{value}}}, [{cursor.rw}:{align}], {stride}")

    def _add_entry(self, total: list[Reg], at: int, entry: Reg) -> None:
        k = self.k
        for i in range(0, self.count, 4):
            if i + 1 == self.count:
                words = [k.load(k.at(entry, 0, 8), k.dreg()).whole]
            else:
                x, y, more = k.vec(), k.vec(), i + 4 < self.count
                address = f"[{entry.rw}:128]!" if more else f"[{entry}:128]"
                k.emit(f"vld1.64 {{{x.out}, {y.out}}}, {address}", k.at(entry, 0, 32))
                words = [x.lo, x.hi, y.lo, y.hi] if at % 2 else [x.whole, y.whole]
            place = at + i
            for word in words:
                to = (
                    total[place // 2].whole if word.size == 2 else total[place // 2].half(place % 2)
                )
                k.emit(f"veor {to.out}, {to}, {word}")
                place += word.size

    def one_pass(self, low_bit: int) -> Words:
        k = self.k
        total = [k.vec(f"vmov.i8 {OUT}, #0") for _ in range(self.count)]
        cursor = k.gpr(f"add {OUT}, {k.args[2]}, #7")
        with k.loop(k.gpr(f"mov {OUT}, #8")):
            for i in range(self.count - 1, 0, -1):
                k.emit(f"vext.8 {total[i].out}, {total[i - 1]}, {total[i]}, #15")
            k.emit(f"vext.8 {total[0].hi.out}, {total[0].lo}, {total[0].hi}, #7")
            k.emit(f"vshl.i64 {total[0].lo.out}, {total[0].lo}, #8")
            for i in range(self.count):
                byte = k.gpr(f"ldrb {OUT}, {k.at(cursor, 8 * i, 1)}")
                digit = k.gpr(f"and {OUT}, {byte}, #{15 << low_bit}")
                entry = k.gpr(f"add {OUT}, {k.args[3]}, {digit}, lsl #{self.log_stride - low_bit}")
                self._add_entry(total, i, entry)
            k.emit(f"sub {cursor.out}, {cursor}, #1")
        return halves(*total)


def comb(m: int) -> Kernel:
    field = Comb(m)
    field.fill_table()
    high = times(field.neon, Poly.of(field.one_pass(4), 2 * m - 5), (4,)).words
    return field.store(field.reduce(field.neon.xor(high, field.one_pass(0))))
