"""Constants for the recodings in Z[tau], and the proof of the regular recoding's length."""

import cmath
import itertools
import math
from dataclasses import dataclass
from functools import cached_property, partial

from gen import GenerationError
from gen.ctable import definition, initializer, words
from gen.tables.binary import MAX_ALPHA, MAX_WINDOW, members
from oracle import koblitz
from oracle.bincurve import Curve

Element = tuple[int, int]  # r0 + r1 tau
Step = tuple[int, int, int, int]  # the members of ncv_tau_step

LIMB_BITS = 30
GUARD_BITS = 18  # of the quotient, beyond the field's size
DIRECTIONS = [cmath.exp(2j * math.pi * i / 96) for i in range(96)]
MARGIN = 1e-6  # far above the rounding errors of the floats below


@dataclass
class Ring:
    """Z[tau] for one curve."""

    curve: Curve

    @cached_property
    def mu(self) -> int:
        return 1 if self.curve.a else -1

    def times(self, x: Element, y: Element) -> Element:
        r0, r1 = koblitz.times(self.mu, x, y)
        return r0, r1

    def alphas(self, width: int) -> list[Element]:
        """For each odd u below 2^(width - 1), the element of least norm that is u modulo tau^width.
        The search goes beyond what the C code has room for, so that `digit_set` can refuse."""
        box = range(-2 * MAX_ALPHA, 2 * MAX_ALPHA + 1)
        least: dict[int, Element] = {}
        for x in sorted(itertools.product(box, box), key=partial(koblitz.norm, self.mu)):
            least.setdefault((x[0] + x[1] * self.root) % 2**width, x)
        return [least[u] for u in range(1, 2 ** (width - 1), 2)]

    @cached_property
    def gamma(self) -> Element:
        """tau + tau^2 + ... + tau^m, of norm 2n."""
        total = (0, 0)
        for _ in range(self.curve.F.m):
            total = self.times((0, 1), (total[0] + 1, total[1]))
        if koblitz.norm(self.mu, total) != 2 * self.curve.n:
            raise GenerationError(f"n is not the order of {self.curve.name}'s subgroup")
        return total

    @cached_property
    def quotient_shift(self) -> int:
        return -(-(self.curve.F.m + GUARD_BITS) // 64)

    def reciprocals(self) -> list[int]:
        """The coordinates of 2^(64 quotient_shift) / gamma, rounded."""
        (g0, g1), n = self.gamma, self.curve.n
        return [((c << 64 * self.quotient_shift) + n) // (2 * n) for c in (g0 + self.mu * g1, -g1)]

    def embed(self, x: Element) -> complex:
        return x[0] + x[1] * complex(self.mu, math.sqrt(7)) / 2

    def remainders_are_digits(self, width: int, steps: int) -> bool:
        """Whether, for every scalar, what is left after `steps` digits is itself a digit.

        The remainder is (r - the sum of alpha_i base^i) / base^steps, where r is gamma times a
        point of a square. That lies in a convex set whose extent in each direction is a sum over
        the terms. Each odd element that is not a digit must lie beyond it in some direction.
        """
        base: complex = self.embed((0, 1)) ** (width - 1)
        digits = [sign * self.embed(alpha) for alpha in self.alphas(width) for sign in (1, -1)]
        # Rounding, and the reciprocals' error of 1/2 times a scalar below 2n.
        half_side = 0.5 + self.curve.n / 2 ** (64 * self.quotient_shift)
        sides = [
            self.embed(self.times(self.gamma, unit)) / base**steps for unit in ((1, 0), (0, 1))
        ]

        def extent(direction: complex) -> float:
            square: float = half_side * sum(abs((side / direction).real) for side in sides)
            return square + sum(
                max((digit / base**i / direction).real for digit in digits)
                for i in range(1, steps + 1)
            )

        extents = {direction: extent(direction) for direction in DIRECTIONS}
        reach = math.ceil(2 * max(extents.values())) + 1
        allowed = {(sign * a0, sign * a1) for a0, a1 in self.alphas(width) for sign in (1, -1)}
        return reach < 64 and all(
            x in allowed
            or any((self.embed(x) / way).real > limit + MARGIN for way, limit in extents.items())
            for x in itertools.product(range(-reach | 1, reach + 1, 2), range(-reach, reach + 1))
        )

    def regular_digits(self, width: int) -> int:
        least = (self.curve.F.m - width) // (width - 1)
        for steps in range(least, least + 4):
            if self.remainders_are_digits(width, steps):
                return steps + 1
        raise GenerationError(f"no bound on the recoding of {self.curve.name} at width {width}")

    def table_steps(self, width: int) -> list[Step]:
        """One addition for each entry after the first, with as few Frobenius maps as possible."""
        wanted = {alpha: i for i, alpha in enumerate(self.alphas(width)) if i}
        known, steps = {1: (1, 0), -1: (-1, 0)}, list[Step]()
        while wanted:
            powers = enumerate(itertools.accumulate([(0, 1)] * 4, self.times), 1)
            for (power, factor), shifted, added in itertools.product(powers, known, known):
                (s0, s1), (a0, a1) = self.times(factor, known[shifted]), known[added]
                if entry := wanted.pop((s0 + a0, s1 + a1), 0):
                    known[2 * entry + 1] = s0 + a0, s1 + a1
                    known[-2 * entry - 1] = -s0 - a0, -s1 - a1
                    steps.append((entry, power, shifted, added))
                    break
            else:
                raise GenerationError(f"no addition chain for width {width}")
        return steps

    def unit(self, bits: int, divisions: int) -> Element:
        """2^bits / tau^divisions, which is exact if `bits` is at least `divisions`."""
        r0, r1 = 1 << bits, 0
        for _ in range(divisions):
            r0, r1 = koblitz.divide_by_tau(self.mu, (r0, r1))
        return r0, r1

    @cached_property
    def root(self) -> int:
        """The even solution of t^2 = mu t - 2 modulo 2^32. Each round gains at least one bit."""
        t = 0
        for _ in range(32):
            t = self.mu * (t * t + 2) % 2**32
        return t

    def digit_set(self, name: str, width: int, places: int) -> str:
        """A batch is whole digits of `places` divisions each. 2^30 is a multiple of tau^30, so the
        lowest limbs decide every digit that starts at least `width` places below that, even when
        the batch serves a NAF, whose digits can start anywhere."""
        if max(abs(part) for alpha in self.alphas(width) for part in alpha) > MAX_ALPHA:
            raise GenerationError(f"a digit of width {width} exceeds NCV_MAX_ALPHA")
        batch = (LIMB_BITS - width + 1) // places * places
        return f"{{{width}, {name}, {batch}, {self.factor(self.unit(LIMB_BITS, batch))}}}"

    def factor(self, u: Element) -> str:
        """An ncv_tau_factor."""
        rows = list(zip(u, self.times(u, (0, 1)), strict=True))
        return f"{{{initializer(rows, 0, 1)}, {(u[0] + u[1] * self.root) % 2**32:#x}}}"

    def signed_alphas(self, width: int) -> list[Element]:
        positive = self.alphas(width)
        return positive + [(-a0, -a1) for a0, a1 in reversed(positive)]

    @cached_property
    def cut(self) -> int:
        """Near the middle of a NAF."""
        return int(self.curve.F.m + 8) // 16 * 8


def _packed(values: list[int]) -> list[int]:
    if not all(-8 <= value < 8 for value in values):
        raise GenerationError("a digit does not fit its nibble")
    return words(sum((value + 8) << 4 * i for i, value in enumerate(values)), 2, 32)


def _window(ring: Ring, width: int) -> str:
    """The C text that defines `WINDOW_<width>`."""
    alphas = ring.alphas(width)
    body = members(
        set=ring.digit_set(f"ALPHA_{width}", width, width - 1),
        regular_digits=ring.regular_digits(width),
        packed_alpha=initializer([_packed([alpha[i] for alpha in alphas]) for i in (0, 1)], 32, 1),
        steps=f"STEPS_{width}",
    )
    return "\n".join(
        [
            definition(f"static const int8_t ALPHA_{width}[][2]", ring.signed_alphas(width), 0),
            definition(f"static const ncv_tau_step STEPS_{width}[]", ring.table_steps(width), 0),
            f"static const ncv_tau_window WINDOW_{width} = {body};\n",
        ]
    )


def windows(ring: Ring, window: int) -> str:
    """The C text that `definitions` builds on, whatever the size of the fixed tables."""
    units = [ring.factor(ring.unit(i, i)) for i in range(LIMB_BITS)]
    sets = [_window(ring, width) for width in sorted({window, MAX_WINDOW})]
    return "\n".join([definition("static const ncv_tau_factor UNITS[]", units), *sets])


def definitions(ring: Ring, window: int, fixed_width: int) -> str:
    """The C text that defines `KOBLITZ`."""
    half_bits = -(-ring.curve.F.m // 2) + 8  # |r| < 2 sqrt(2n), with room to spare
    count, reciprocals = -(-half_bits // 64), ring.reciprocals()
    reciprocal_words = -(-max(abs(c).bit_length() for c in reciprocals) // 64)
    multiples = [
        [words((-part if c > 0 else part) % 2 ** (64 * count), count) for part in multiple]
        for c, multiple in zip(
            reciprocals, (ring.gamma, ring.times((0, 1), ring.gamma)), strict=True
        )
    ]
    body = members(
        words=count,
        limbs=-(-half_bits // LIMB_BITS),
        quotient_shift=ring.quotient_shift,
        reciprocal_words=reciprocal_words,
        reciprocal=initializer([words(abs(c), reciprocal_words) for c in reciprocals], 64, 1),
        multiple=initializer(multiples, 64, 1),
        root=hex(ring.root),
        units="UNITS",
        window=f"&WINDOW_{window}",
        widest=f"&WINDOW_{MAX_WINDOW}",
        fixed=ring.digit_set("FIXED_ALPHA", fixed_width, 1),
        cut=ring.cut,
    )
    alphas = definition("static const int8_t FIXED_ALPHA[][2]", ring.signed_alphas(fixed_width), 0)
    return f"{alphas}\nstatic const ncv_koblitz KOBLITZ = {body};\n"
