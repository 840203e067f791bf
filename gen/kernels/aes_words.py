"""Bitsliced AES on four blocks in AArch64's general registers, which NEON would leave idle.

Word i holds bit i of every byte, at position 16 row + 4 column + block. Rows lag as they do in
aes_sliced.py. A rotation costs nothing, as it waits for the next instruction's shifted operand.
"""

from functools import partial, reduce
from typing import NamedTuple

from ..asm import AARCH64, OUT, Function, Reg, Tuning, build
from . import aes_sbox
from .aes_permute import Permuted
from .aes_sliced import TRANSPOSITION, WORDS_AT, WORDS_BYTES, mix_columns
from .gcm_neon import Neon

EACH_ROW = 0x0001_0001_0001_0001


class Rotated(NamedTuple):
    """A register, still to be rotated right."""

    reg: Reg
    by: int = 0

    def right(self, by: int) -> "Rotated":
        return Rotated(self.reg, (self.by + by) % 64)


def byte_order(lag: int) -> list[int]:
    """Where each byte of a block is in the vector that `Words.blocks` makes."""
    places = ((row, (column + lag * row) % 4) for column in range(4) for row in range(4))
    return [8 * (column % 2) + 2 * row + column // 2 for row, column in places]


class Words:
    """The steps of the cipher, each on a list of eight words."""

    def __init__(self, neon: Neon) -> None:
        self.n, self.k = neon, neon.k

    def logic(self, name: str, *sources: Reg | str) -> Reg:
        return self.k.gpr(f"{name} {OUT}, " + ", ".join(f"{source}" for source in sources))

    def xor(self, *terms: Rotated) -> Rotated:
        def two(a: Rotated, b: Rotated) -> Rotated:
            a, b = (b, a) if b.by < a.by else (a, b)
            shift = [f"ror #{b.by - a.by}"] if b.by != a.by else []
            return Rotated(self.logic("eor", a.reg, b.reg, *shift), a.by)

        return reduce(two, terms)

    def sub_bytes(self, x: list[Reg]) -> list[Reg]:
        def select(mask: Reg, if_set: Reg, if_clear: Reg) -> Reg:
            kept = self.logic("bic", if_clear, mask)
            return self.logic("orr", self.logic("and", if_set, mask), kept)

        operations = {gate: partial(self.logic, name) for gate, name in aes_sbox.ON_ARM.items()}
        with self.k.step("scalar SubBytes"):
            return aes_sbox.evaluate(x, {**operations, "?:": select}, recompute=False)

    def neighbours(self, x: Reg, rows: int, lag: int) -> Rotated:
        """As `neighbours` in aes_sliced.py."""
        columns = rows * lag % 4
        if columns % 2 == 0:
            return Rotated(self.logic("rev16", x) if columns else x, 16 * rows)
        wraps = EACH_ROW * ((1 << 4 * columns) - 1)
        low, high = (self.logic("and", x, f"#{mask:#x}") for mask in (wraps, wraps ^ 2**64 - 1))
        return self.xor(Rotated(low), Rotated(high, 16)).right(16 * (rows - 1) + 4 * columns)

    def mix_columns(self, x: list[Reg], lag: int) -> list[Reg]:
        def sums(word: Rotated) -> tuple[Rotated, Rotated]:
            below = self.neighbours(word.reg, 1, lag)
            t = self.xor(word, below)  # Like every sum with an unrotated term, it is unrotated.
            return t, self.xor(below, self.neighbours(t.reg, 2, lag))

        with self.k.step(f"scalar MixColumns {lag}"):
            return [word.reg for word in mix_columns([*map(Rotated, x)], sums, self.xor)]

    def add(self, x: list[Reg], planes: Reg) -> list[Reg]:
        """Adds the words of a sliced round key."""
        k = self.k
        with k.step("scalar AddRoundKey"):
            places = (k.at(planes, WORDS_AT + 8 * i, 8) for i in range(8))
            return [self.logic("eor", w, k.load(at)) for w, at in zip(x, places, strict=True)]

    def round(self, x: list[Reg], lag: int, planes: Reg) -> list[Reg]:
        """From one round's MixColumns to the next one's SubBytes."""
        return self.sub_bytes(self.add(self.mix_columns(x, lag), planes))

    def transpose(self, x: list[Reg]) -> list[Reg]:
        """In each byte position, bit i of word j trades places with bit j of word i."""
        x = list(x)
        for distance, pattern in TRANSPOSITION:
            mask = f"#{0x0101 * EACH_ROW * pattern:#x}"
            for i in (i for i in range(8) if not i & distance):
                a, b = x[i], x[i + distance]
                change = self.logic("and", self.logic("eor", b, a, f"lsr #{distance}"), mask)
                x[i] = self.logic("eor", a, change, f"lsl #{distance}")
                x[i + distance] = self.logic("eor", b, change)
        return x

    def slice(self, blocks: list[Reg]) -> list[Reg]:
        n, k = self.n, self.k
        with k.step("scalar slice"):
            order = n.load(n.constants([map(byte_order(0).index, range(16))]))
            ordered = [n.look_up(block, order) for block in blocks]
            halves = (k.gpr(f"umov {OUT}, {x}.d[{i}]") for i in range(2) for x in ordered)
            return self.transpose(list(halves))

    def orders(self) -> Reg:
        """A pointer to the `byte_order` without a lag, and then with a lag of 2."""
        return self.k.copy(self.n.constants([byte_order(0), byte_order(2)]))

    def blocks(self, x: list[Reg], order: Reg) -> list[Reg]:
        """Four vectors. `order` points to the `byte_order` for the present lag."""
        n = self.n
        with self.k.step("scalar unslice"):
            x, places = self.transpose(x), n.load(order)
            return [n.look_up(n.from_words(x[i], x[i + 4]), places) for i in range(4)]


def five_blocks() -> Function:
    """A short message and its tag's mask: four blocks here, and one by permutations in NEON."""
    n = Neon(
        AARCH64,
        "void ncv_aes_neon_blocks5(uint8_t out[80], const uint8_t in[80], "
        "const uint8_t *round_keys, size_t rounds, const uint8_t *sliced_keys)",
        "As ncv_aes_neon_blocks1. It takes the round keys in both forms.",
    )
    k = n.k
    out, blocks, keys, rounds, planes = k.args
    scalar, vector = Words(n), Permuted(n, keys)
    order, (top, catch_up, last) = scalar.orders(), (k.label() for _ in range(3))
    *four, fifth = (n.load(blocks, 16 * i) for i in range(5))
    words = scalar.sub_bytes(scalar.add(scalar.slice(four), planes))
    block = vector.substitute(n.xor(fifth, vector.next_key()))

    def run(*lags: int) -> None:
        x, w = block, words
        for lag in lags:
            n.advance(planes, WORDS_AT + WORDS_BYTES)
            w, x = scalar.round(w, lag, planes), vector.substitute(vector.mix(x, vector.next_key()))
        for register, value in zip([block, *words], [x, *w], strict=True):
            k.assign(register, value)

    # As in aes_sliced.py, ten or fourteen rounds end with a lag of 2, and twelve with none.
    k.place(top)
    run(1)
    n.leave_after(rounds, 2, catch_up)
    run(2, 3)
    n.leave_after(rounds, 2, last)
    run(0)
    k.jump(top)
    k.place(catch_up)
    n.advance(order, 16)
    k.place(last)
    key = vector.next_key()
    for i, x in enumerate([*scalar.blocks(words, order), block]):
        n.store_bytes(out, n.xor(x, key), 16 * i)
    return build(k, [Tuning(horizon=24, vector_first=True)])
