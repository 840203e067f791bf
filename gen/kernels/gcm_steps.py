"""The steps of AES-GCM on ARMv8's AES and PMULL instructions, for 64-bit and 32-bit programs.

src/gcm/ghash_hardware.inc has the method and the key. Lane 0 of an element is its high word.
"""

from collections.abc import Iterator, Sequence

from .. import GenerationError
from ..asm import OUT, Function, Label, Reg
from .gcm_neon import Neon

LANES = 8
COMMON_ROUNDS = 9  # those that every key size has before its last
TAPS = 0xC2 << 56

# Offsets in gcm_key and gcm_state; src/gcm/pmull.c checks them.
ROUND_KEYS, ROUNDS, POWERS_END, FOLDED = 16, 256, 416, 144
J0, Y, MASK, PARTIAL, LENGTHS, NEXT, HAS_MASK = 0, 16, 32, 48, 64, 80, 84
BATCH_POWERS = POWERS_END - 16 * LANES

Sums = dict[str, Reg]  # of Karatsuba's three products
Pauses = Iterator[None]  # work that pauses wherever rounds of AES may go


class Steps(Neon):
    def word(self, pointer: Reg, offset: int) -> Reg:
        """Loads 32 bits."""
        return self.k.load(self.k.at(pointer, offset, 4))

    def w(self, x: object) -> str:
        """The 32-bit name of a general register."""
        return format(x, "w" * self.a64)

    def read(self, pointer: Reg, index: int) -> Reg:
        """A block of text, which is never loaded again in place of a spill. They go in order."""
        if self.a64:
            return self.k.vec(f"ldr {OUT:q}, {self.k.at(pointer, 16 * index, 16)}")
        return self.k.vec(f"vld1.8 {{{OUT}}}, [{pointer.rw}]!")

    def write(self, pointer: Reg, index: int, block: Reg) -> None:
        if self.a64:
            self.store_bytes(pointer, block, 16 * index)
        else:
            self.k.emit(f"vst1.8 {{{block}}}, [{pointer.rw}]!")

    def pass_over(self, count: int, *pointers: Reg) -> None:
        """Follows `read` or `write` of that many blocks."""
        for pointer in pointers if self.a64 else ():
            self.advance(pointer, 16 * count)

    # AES

    def first_counter(self, state: Reg) -> Reg:
        k, w = self.k, self.w
        start = k.gpr(f"rev {w(OUT)}, {w(self.word(state, J0 + 12))}")
        return k.gpr(f"add {w(OUT)}, {w(start)}, {w(self.word(state, NEXT))}")

    def count(self, counter: Reg) -> Reg:
        """The last word of the next counter block."""
        k, w = self.k, self.w
        word = k.gpr(f"rev {w(OUT)}, {w(counter)}")
        k.emit(f"add {w(counter.out)}, {w(counter)}, #1")
        return word

    def counter_block(self, j0: Reg, counter: Reg) -> Reg:
        x, word = self.k.copy(j0), self.count(counter)
        self.k.emit(f"ins {x.rw}.s[3], {word:w}" if self.a64 else f"vmov.32 {x.hi.rw}[1], {word}")
        return x

    def round(self, x: Reg, key: Reg, *, last: bool = False) -> None:
        """As one unit, since cores fuse the pair only if it is adjacent."""
        if self.a64:
            lines = [f"aese {x.rw}.16b, {key}.16b", f"aesmc {x.rw}.16b, {x.rw}.16b"]
        else:
            lines = [f"aese.8 {x.rw}, {key}", f"aesmc.8 {x.rw}, {x.rw}"]
        with self.k.step("AES"):
            self.k.emit("\n".join(lines[: 2 - last]))

    def common_keys(self, key: Reg) -> Reg:
        """Longer keys run their extra rounds first, so that the rest is one straight block. This
        is `key` plus the length of their round keys."""
        k = self.k
        extra = k.gpr(f"sub {self.w(OUT)}, {self.w(self.word(key, ROUNDS))}, #{COMMON_ROUNDS + 1}")
        return k.gpr(f"add {OUT}, {key}, {extra}, lsl #4")

    def ask_for_extra_rounds(self, key: Reg, common: Reg) -> tuple[Label, Label]:
        """Goes to the labels' `extra_rounds` and back, if the key has any."""
        there, back = self.k.label(), self.k.label()
        self.k.emit(f"cmp {key}, {common}")
        self.branch("ne", there)
        self.k.place(back)
        return there, back

    def extra_rounds(self, x: list[Reg], key: Reg, common: Reg, way: tuple[Label, Label]) -> None:
        k, again = self.k, self.k.label()
        k.place(way[0])
        keys = k.copy(key)
        k.place(again)
        for round_key in [self.load(keys, ROUND_KEYS + 16 * i) for i in range(2)]:
            for lane in x:
                self.round(lane, round_key)
        self.advance(keys, 32)
        k.emit(f"cmp {keys}, {common}")
        self.branch("ne", again)
        k.jump(way[1])

    def common_rounds(self, x: list[Reg], common: Reg) -> Pauses:
        """All that is left but adding the `last_key`."""
        for number in range(COMMON_ROUNDS + 1):
            key = self.load(common, ROUND_KEYS + 16 * number)
            for lane in x:
                self.round(lane, key, last=number == COMMON_ROUNDS)
                yield

    def last_key(self, common: Reg) -> Reg:
        return self.load(common, ROUND_KEYS + 16 * (COMMON_ROUNDS + 1))

    # GHASH

    def mirror(self, x: Reg) -> Reg:
        return self.reverse(x, 64, 8)

    def multiply(self, a: Reg, b: Reg, lane: int) -> Reg:
        if not self.a64:
            return self.k.vec(f"vmull.p64 {OUT}, {a.half(lane)}, {b.half(lane)}")
        name, shape = ("pmull2", "2d") if lane else ("pmull", "1d")
        return self.k.vec(f"{name} {OUT}.1q, {a}.{shape}, {b}.{shape}")

    def fold(self, x: Sequence[Reg]) -> Reg:
        """The sum of each element's words, in a lane for each of the one or two."""
        if self.a64 and len(x) == 1:
            return self.xor(x[0], self.extract(x[0], x[0], 8))
        if self.a64:
            return self.xor(*self.transpose(x[0], x[1], 64))
        result = self.k.vec()
        for lane, element in enumerate(x):
            self.k.emit(f"veor {result.half(lane).out}, {element.lo}, {element.hi}")
        return result

    def powers(self, pointer: Reg, offset: int, count: int) -> list[Reg]:
        """One or two powers of H, and their `fold`."""
        offsets = [*range(offset, offset + 16 * count, 16), offset + FOLDED]
        return [self.load(pointer, at) for at in offsets]

    def add_products(
        self, sums: Sums, x: Sequence[Reg], powers: Sequence[Reg], folded: Reg | None = None
    ) -> Pauses:
        """Of one or two elements. Sums are updated in place, or begun."""

        def add(name: str, a: Reg, b: Reg, lane: int) -> None:
            with self.k.step("GHASH"):
                product = self.multiply(a, b, lane)
                if sums.setdefault(name, product) is not product:
                    self.add_to(sums[name], product)

        for element, power in zip(x, powers, strict=False):
            for lane, name in enumerate(("high", "low")):
                yield
                add(name, element, power, lane)
        folded = folded or self.fold(x)
        for lane in range(len(x)):
            yield
            add("both", folded, powers[-1], lane)

    def reduce(self, y: Reg, sums: Sums) -> Pauses:
        """Sets y. Twice it adds the multiple of F that clears the lowest word."""
        k, low, high = self.k, sums["low"], sums["high"]
        if self.a64:
            taps = k.vec(f"fmov {OUT:d}, {k.gpr(f'mov {OUT}, #{TAPS:#x}', remat=True)}")
        else:
            taps = k.vec()
            k.emit(f"vmov.i8 {taps.lo.out}, #{TAPS >> 56}")
            k.emit(f"vshl.i64 {taps.lo.out}, {taps.lo}, #56")
        yield
        with k.step("reduce"):
            terms = low, high, self.extract(low, low, 8), sums["both"], self.multiply(low, taps, 0)
            middle = self.xor(*terms)
        yield
        with k.step("reduce"):
            top = self.xor(high, self.multiply(middle, taps, 0))
            k.assign(y, self.xor(self.extract(top, top, 8), middle))


def without_spills(function: Function) -> Function:
    """For a kernel after which no stack is wiped. It saves only its caller's registers."""
    if function.spills:
        raise GenerationError(f"{function.kernel.name} would leave secrets on the stack")
    return function


def finish(work: Pauses) -> None:
    for _ in work:
        pass


def interleave(first: Pauses, second: Pauses, pace: float) -> None:
    """Runs both, with `pace` steps of the second for each of the first."""
    taken = 0
    for step, _ in enumerate(first, 1):
        while taken < step * pace:
            next(second, None)
            taken += 1
    finish(second)
