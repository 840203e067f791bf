"""Bitsliced counter mode that begins after the second round's SubBytes.

The first round sends the counter's last byte to one column. So, while the other bytes stay, twelve
bytes of that state are fixed, and four depend on the last byte alone. `columns` works out those
four for 32 counters at once, into a table of 256; `passes` takes them from there.

A pass is eight blocks in NEON and, on AArch64, the next four in general registers.
"""

from ..asm import OUT, Arch, Function, Reg, Tuning, build
from .aes_sliced import PLANE_BYTES, TUNINGS, Sliced
from .aes_words import Words
from .gcm_neon import Neon

# Each plane of the table has eight vectors, each of four columns, each for eight counters.
TABLE_PLANE = 8 * PLANE_BYTES
NOWHERE = 0x80  # an index that looks up zero


def columns(arch: Arch) -> Function:
    n = Neon(
        arch,
        "void ncv_aes_neon_columns(uint8_t *table, const uint8_t blocks[128], const uint8_t *keys)",
        "Writes one vector of each plane of the table: a round without ShiftRows, and SubBytes. "
        "`table` and the two sliced round keys are aligned to 8 bytes.",
    )
    table, blocks, keys = n.k.args
    aes = Sliced(n, keys)
    for i, plane in enumerate(aes.sub_bytes(aes.round(aes.begin(blocks), 0))):
        n.k.store(n.k.at(table, TABLE_PLANE * i, PLANE_BYTES), plane)
    return build(n.k, TUNINGS)


def look_up_eight(n: Neon, table: Reg, place: Reg) -> list[Reg]:
    """ARMv7: planes with one column of the table on the diagonal, where a lag has moved it."""
    k = n.k
    vector = k.gpr(f"add {OUT}, {table}, {k.gpr(f'and {OUT}, {place}, #0xe0')}, lsr #1")
    column = k.vec(f"vdup.8 {OUT}, {k.gpr(f'ubfx {OUT}, {place}, #2, #3')}")
    places = [(2 * (i % 2) + i // 8, i % 8 // 2) for i in range(16)]
    diagonal = n.constants([[row // 2 if row == c else NOWHERE for row, c in places]])
    index = k.vec(f"vadd.i8 {OUT}, {n.load(diagonal)}, {column}")
    planes = [k.vec() for _ in range(8)]
    for i, plane in enumerate(planes):
        for half in range(2):
            rows = k.load(k.at(vector, TABLE_PLANE * i + 8 * half, 8), k.dreg())
            k.emit(f"vtbl.8 {plane.half(half).out}, {{{rows}}}, {index.half(half)}")
    return planes


def look_up_twelve(n: Neon, table: Reg, place: Reg) -> tuple[list[Reg], list[Reg]]:
    """AArch64: the same, and words. The twelve counters lie in two columns, from bit 0 or 4."""
    k = n.k
    starts = place, k.gpr(f"add {OUT}, {place}, #8")
    two = [k.gpr(f"add {OUT}, {table}, {k.gpr(f'and {OUT}, {p}, #0xf8')}, lsr #1") for p in starts]
    first_bit = k.gpr(f"and {OUT}, {place}, #4")
    to_planes = k.vec(f"dup {OUT}.4h, {k.gpr(f'neg {OUT}, {first_bit}'):w}")
    rows = b"".join((4 * row - 8).to_bytes(2, "little", signed=True) for row in range(4))
    constants = n.constants([[NOWHERE if i % 5 else 2 * i // 5 for i in range(16)], rows])
    diagonal = n.load(constants)
    to_words = k.vec(f"add {OUT}.4h, {k.load(k.at(constants, 16, 8), k.vec())}.4h, {to_planes}.4h")
    mask = k.load(k.at(k.constant(sum(15 << 20 * r for r in range(4)).to_bytes(8, "little")), 0, 8))
    planes, words = [], []
    for i in range(8):
        a, b = (k.load(k.at(column, TABLE_PLANE * i, 4), k.vec()) for column in two)
        both = k.vec(f"zip1 {OUT}.8b, {a}.8b, {b}.8b")  # sixteen counters in each row
        first, last = (k.vec(f"ushl {OUT}.4h, {both}.4h, {by}.4h") for by in (to_planes, to_words))
        planes.append(n.look_up(first, diagonal))
        words.append(k.gpr(f"and {OUT}, {k.gpr(f'fmov {OUT}, {last:d}')}, {mask}"))
    return planes, words


def passes(arch: Arch) -> Function:
    n = Neon(
        arch,
        "size_t ncv_aes_neon_passes(uint8_t *out, const uint8_t *in, size_t len, "
        "const uint8_t *fixed, const uint8_t *table, size_t place, const uint8_t *keys, "
        "size_t rounds)",
        "Adds key stream to the whole passes in `len` bytes, at least one, and returns how many "
        "bytes are left. It reads the table from the counter `place` modulo 256, which counts "
        "whole passes. `fixed` holds the rest of the state, sliced like the second round key, at "
        "which `keys` begins. Whatever is sliced is aligned to 8 bytes.",
    )
    k, blocks = n.k, 12 if n.a64 else 8
    out, text, length, fixed, table, place, second_key, all_rounds = k.args
    each_pass, top, last = (k.label() for _ in range(3))

    k.place(each_pass)
    keys, rounds = k.copy(second_key), k.gpr(f"sub {OUT}, {all_rounds}, #2")
    aes, scalar = Sliced(n, keys), Words(n)
    with k.step("look up"):
        if n.a64:
            planes, words = look_up_twelve(n, table, place)
            words = scalar.add(words, fixed)
            order = scalar.orders()
        else:
            planes, words = look_up_eight(n, table, place), []
        planes = [n.xor(x, n.load(fixed, PLANE_BYTES * i)) for i, x in enumerate(planes)]

    def two_rounds(lag: int) -> None:
        """Each from its MixColumns to the next one's SubBytes."""
        x, w = planes, words
        for now in (lag, lag + 1):
            if w:
                w = scalar.round(w, now, keys)
            x = aes.sub_bytes(aes.add_round_key(aes.mix_columns(x, now)))
        for register, value in zip(planes + words, x + w, strict=True):
            k.assign(register, value)

    # Ten or fourteen rounds end with a lag of 2, and twelve with none.
    k.place(top)
    two_rounds(2)
    n.leave_after(rounds, 2, last)
    two_rounds(0)
    k.emit(f"subs {rounds.out}, {rounds}, #2")
    n.branch("ne", top)
    with k.step("ShiftRows"):
        aes.catch_up(planes)
        if n.a64:
            n.advance(order, 16)

    k.place(last)
    aes.end(out, text, planes, scalar.blocks(words, order) if n.a64 else [])
    with k.step("next pass"):
        for pointer in (out, text) if n.a64 else ():  # ARMv7's accesses advance them.
            n.advance(pointer, 16 * blocks)
        n.advance(place, blocks)
        k.emit(f"sub {length.out}, {length}, #{16 * blocks}")
        k.emit(f"cmp {length}, #{16 * blocks}")
        n.branch("hs", each_pass)
    k.returns(length)
    return build(k, [Tuning(horizon=16, vector_first=True)] if n.a64 else TUNINGS)
