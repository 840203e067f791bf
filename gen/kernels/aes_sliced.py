"""Bitsliced AES on eight blocks (Käsper and Schwabe), without ShiftRows (Adomnicai and Peyrin).

Plane i holds bit i of every byte; the eight bits of each of its bytes belong to the eight blocks.
After round n, row r lags n r columns behind, so MixColumns has four forms, by n mod 4.
AArch64 keeps a block's bytes in their order. ARMv7, whose table look-ups are dear, keeps rows 0
and 2 in the low half and rows 1 and 3 in the high half, as vld2 leaves them.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ..asm import Arch, Function, Reg, Tuning, build
from . import aes_sbox
from .gcm_neon import Neon

T = TypeVar("T")

PLANE_BYTES = 16
WORDS_AT = 8 * PLANE_BYTES  # On AArch64, a round key's planes are followed by aes_words.py's.
WORDS_BYTES = 64
TRANSPOSITION = ((1, 0x55), (2, 0x33), (4, 0x0F))  # distances, and the bits that stay
TUNINGS = [Tuning(slack=0, horizon=12)]  # on ARMv7 the S-box needs every register


def neighbours(rows: int, lag: int) -> list[int]:
    """For each byte of a block, the one of the same true column that is `rows` further down."""
    return [4 * ((c + rows * lag) % 4) + (r + rows) % 4 for c in range(4) for r in range(4)]


# AArch64's byte permutations: next row for each lag, the row after for odd lags, two ShiftRows.
PERMUTATIONS = [
    *(neighbours(1, lag) for lag in range(4)),
    neighbours(2, 1),
    [4 * ((c + 2 * r) % 4) + r for c in range(4) for r in range(4)],
]


def mix_columns(x: list[T], sums: Callable[[T], tuple[T, T]], xor: Callable[..., T]) -> list[T]:
    """With t[r] = x[r] + x[r + 1], row r becomes 2 t[r] + x[r + 1] + t[r + 2].

    `sums` gives a plane's t, and the sum of the last two terms.
    """
    overflow, top = sums(x[7])
    result, lower = [], overflow
    for i in range(7):
        t, rest = sums(x[i])
        extra = [overflow] if i in (1, 3, 4) else []  # z^8 = z^4 + z^3 + z + 1
        result.append(xor(rest, lower, *extra))
        lower = t
    return [*result, xor(top, lower)]


class Sliced:
    """The steps of the cipher, each on a list of eight planes."""

    def __init__(self, neon: Neon, keys: Reg) -> None:
        self.n, self.k, self.keys = neon, neon.k, keys
        self.permutations = neon.constants(PERMUTATIONS)
        self.key_bytes = WORDS_AT + WORDS_BYTES * neon.a64

    def transpose(self, x: list[Reg]) -> list[Reg]:
        """In each byte position, bit i of register j trades places with bit j of register i."""
        n, x = self.n, list(x)
        for distance, pattern in TRANSPOSITION:
            mask = n.splat(pattern)
            for i in (i for i in range(8) if not i & distance):
                a, b = x[i], x[i + distance]
                up, down = n.left(b, distance, 8), n.right(a, distance, 8)
                x[i], x[i + distance] = n.insert("bif", a, up, mask), n.insert("bit", b, down, mask)
        return x

    def sub_bytes(self, x: list[Reg]) -> list[Reg]:
        n = self.n

        def select(mask: Reg, if_set: Reg, if_clear: Reg) -> Reg:
            return n.insert("bit", if_clear, if_set, mask)

        operations = {gate: partial(n.logic, name) for gate, name in aes_sbox.ON_ARM.items()}
        with self.k.step("SubBytes"):
            return aes_sbox.evaluate(x, {**operations, "?:": select}, recompute=not n.a64)

    def next_row(self, x: Reg, lag: int) -> Reg:
        """The ARMv7 form of the permutation `neighbours(1, lag)`."""
        k, result = self.k, self.k.vec()
        k.emit(f"vrev16.8 {result.hi.out}, {x.lo}")
        if lag:
            k.emit(f"vext.8 {result.lo.out}, {x.hi}, {x.hi}, #{2 * lag}")
            k.emit(f"vext.8 {result.hi.out}, {result.hi}, {result.hi}, #{2 * lag}")
        else:
            k.emit(f"vmov {result.lo.out}, {x.hi}")
        return result

    def mix_columns(self, x: list[Reg], lag: int) -> list[Reg]:
        n = self.n
        if n.a64:
            one_down, two_down = (n.load(self.permutations, 16 * i) for i in (lag, 4))

        def sums(plane: Reg) -> tuple[Reg, Reg]:
            below = n.look_up(plane, one_down) if n.a64 else self.next_row(plane, lag)
            t = n.xor(plane, below)
            if n.a64:
                opposite = n.look_up(t, two_down) if lag % 2 else n.reverse(t, 32, 16)
            else:
                opposite = n.reverse(n.reverse(t, 64, 32) if lag % 2 else t, 16, 8)
            return t, n.xor(below, opposite)

        with self.k.step(f"MixColumns {lag}"):
            return mix_columns(x, sums, n.xor)

    def add_round_key(self, x: list[Reg]) -> list[Reg]:
        n = self.n
        with self.k.step("AddRoundKey"):
            x = [n.xor(plane, n.load(self.keys, PLANE_BYTES * i)) for i, plane in enumerate(x)]
            n.advance(self.keys, self.key_bytes)
        return x

    def round(self, x: list[Reg], lag: int) -> list[Reg]:
        return self.add_round_key(self.mix_columns(self.sub_bytes(x), lag))

    def catch_up(self, x: list[Reg]) -> None:
        """Two ShiftRows, in place."""
        order = self.n.load(self.permutations, 16 * 5) if self.n.a64 else None
        for plane in x:
            if order:
                self.k.emit(f"tbl {plane.out}.16b, {{{plane}.16b}}, {order}.16b")
            else:
                self.k.emit(f"vrev64.32 {plane.hi.out}, {plane.hi}")

    def load_block(self, pointer: Reg, index: int) -> Reg:
        """Blocks must be loaded in order."""
        if self.n.a64:
            return self.n.load(pointer, 16 * index)
        block = self.k.vec()
        self.k.emit(f"vld2.8 {{{block.out}}}, [{pointer.rw}]!")
        return block

    def store_block(self, pointer: Reg, index: int, block: Reg) -> None:
        if self.n.a64:
            self.k.store(self.k.at(pointer, 16 * index, 16), block)
        else:
            self.k.emit(f"vst2.8 {{{block}}}, [{pointer.rw}]!")

    def begin(self, blocks: Reg) -> list[Reg]:
        with self.k.step("slice"):
            x = self.transpose([self.load_block(blocks, i) for i in range(8)])
        return self.add_round_key(x)

    def end(self, out: Reg, text: Reg, x: list[Reg], more: list[Reg]) -> None:
        """Adds the last round key, which is not sliced, and the text; to `more` blocks as well."""
        n = self.n
        with self.k.step("unslice"):
            pads, key = self.transpose(x) + more, n.load(self.keys)
            for i in range(0, len(pads), 4):  # Loads wait for earlier stores, which they may alias.
                four = [n.xor(self.load_block(text, j), key, pads[j]) for j in range(i, i + 4)]
                for j, block in enumerate(four):
                    self.store_block(out, i + j, block)


def eight_blocks(arch: Arch) -> Function:
    n = Neon(
        arch,
        "void ncv_aes_neon_xor8(uint8_t out[128], const uint8_t in[128], "
        "const uint8_t blocks[128], const uint8_t *keys, size_t rounds)",
        "out = in ^ AES(blocks). `keys` holds the sliced round keys, and is aligned to 8 bytes.",
    )
    k = n.k
    out, text, blocks, keys, rounds = k.args
    aes = Sliced(n, keys)
    top, catch_up, last = (k.label() for _ in range(3))
    state = [k.copy(plane) for plane in aes.begin(blocks)]

    def update(x: list[Reg]) -> None:
        for register, plane in zip(state, x, strict=True):
            k.assign(register, plane)

    # Before the last round there have been 9 or 13 rounds, or else 11.
    k.place(top)
    update(aes.round(state, 1))
    n.leave_after(rounds, 2, catch_up)
    update(aes.round(state, 2))
    update(aes.round(state, 3))
    n.leave_after(rounds, 2, last)
    update(aes.round(state, 0))
    k.jump(top)

    # The last round would leave a lag of 2. SubBytes does not mind that it is removed early.
    k.place(catch_up)
    with k.step("ShiftRows"):
        aes.catch_up(state)
    k.place(last)
    aes.end(out, text, aes.sub_bytes(state), [])
    return build(k, TUNINGS)
