"""GHASH, in the mirrored field of src/gcm/field.h, and the AES that runs beside it."""

from itertools import pairwise

from ..bits import Layout
from ..carryless import Polynomial, Residue
from ..catalog import proves
from ..proof import Holding, Place, Proof, Unset, u32
from ..terms import Value, constant, join
from ..vectors import aes_mix, aes_substitute

F = 1 << 128 | 1 << 127 | 1 << 126 | 1 << 121 | 1
OVER_Z128 = Residue(F >> 1, F) ** 128  # F = 1 + z (F >> 1)

BLOCK = Polynomial(16, F, 128, tuple(range(15, -1, -1)))  # big-endian
HIGH_WORD_FIRST = Polynomial(16, F, 128, (*range(8, 16), *range(8)))
BYTES = Layout(16)


def horner(y: Residue, key: Residue, *blocks: Residue) -> list[Residue]:
    for block in blocks:
        y = (y + block) * key * OVER_Z128
    return [y]


def dot(y: Residue, *operands: Residue) -> list[Residue]:
    """(y + X1) K1 + X2 K2 + ..., from the keys and then the blocks."""
    keys, blocks = operands[: len(operands) // 2], operands[len(operands) // 2 :]
    return [sum((k * x for k, x in zip(keys, blocks, strict=True)), y * keys[0]) * OVER_Z128]


@proves("ncv_ghash_neon_blocks")
def each_block(p: Proof) -> None:
    for count in (1, 2, 3):
        y, key, blocks = p.one(BLOCK), p.one(BLOCK), p.struct(*[BLOCK] * count)
        p.call(y, key, blocks[0], count, writes=[y]).ensure([y], horner, y, key, *blocks)


@proves("ncv_ghash_neon_sum")
def few_blocks(p: Proof) -> None:
    for count in (1, 2, 3):
        y, keys, blocks = p.one(BLOCK), p.struct(*[BLOCK] * count), p.struct(*[BLOCK] * count)
        p.call(y, keys[0], blocks[0], count, writes=[y]).ensure([y], dot, y, *keys, *blocks)


def squared(x: Residue) -> list[Residue]:
    return [x * x * OVER_Z128]


@proves("ncv_ghash_neon_powers")
def powers(p: Proof) -> None:
    """Each power from the lower ones, as the kernel stored them."""
    for pairs in (1, 3):
        *higher, key = p.struct(*[Unset(BLOCK)] * 2 * pairs, BLOCK)
        run = p.call(key, pairs, writes=higher)
        place = dict(enumerate([key, *reversed(higher)], 1))
        for n in range(1, pairs + 1):
            run.ensure([place[2 * n]], squared, run.after(place[n]))
            run.ensure([place[2 * n + 1]], horner, run.after(place[2 * n]), key, zero_block(p))


def zero_block(p: Proof) -> Place:
    return p.one(Holding(BLOCK, constant(0, 16)))


def sliced(p: Proof, lanes: int, groups: int) -> None:
    """The table's format is whatever the one kernel writes and the other understands."""
    keys, rows = [], []
    for _ in range(groups):
        row, powers = p.one(Unset(Layout(81 * lanes))), p.struct(*[BLOCK] * lanes)
        run = p.call(row, powers[0], writes=[row], name="ncv_ghash_neon_table")
        keys += powers
        rows.append(run.after(row).held)
    y, _ = p.struct(BLOCK, Holding(Layout(48), constant(0, 48)))
    table, blocks = p.struct(*rows), p.struct(*[BLOCK] * len(keys))
    scratch = p.one(Unset(Layout(36 * len(keys))))
    arguments = y, table[0], blocks[0], groups, scratch
    run = p.call(*arguments, writes=[y, scratch], name="ncv_ghash_neon_groups")
    run.ensure([y], dot, y, *keys, *blocks)


@proves("ncv_ghash_neon_table")
def table(p: Proof) -> None:
    sliced(p, 16 if p.arch.name == "aarch64" else 8, 1)


@proves("ncv_ghash_neon_groups")
def many_blocks(p: Proof) -> None:
    sliced(p, 16 if p.arch.name == "aarch64" else 8, 2)


def xor(p: Proof, a: Value, b: Value) -> Value:
    return p.graph.apply("INT_XOR", len(a), a, b)


def aes(p: Proof, keys: list[Place], state: Value) -> Value:
    """FIPS 197, section 5.1, with the processor's own steps."""
    for key in keys[:-2]:
        state = aes_mix(p.graph, aes_substitute(p.graph, state, key.value))
    return xor(p, aes_substitute(p.graph, state, keys[-2].value), keys[-1].value)


class Message:
    """A gcm_key as src/gcm/ghash_hardware.inc fills it, and a gcm_state whose counter will wrap."""

    FIRST, NEXT, LENGTHS = 2**32 - 11, 6, (0x1_2345_6789, 0xF_8765_4321)

    def __init__(self, p: Proof, rounds: int, mask_known: bool = False) -> None:
        self.p, self.nonce = p, p.arbitrary(Layout(12))
        powers = [p.arbitrary(HIGH_WORD_FIRST) for _ in range(9)]
        folds = [*(xor(p, power[:8], power[8:]) for power in powers), constant(0, 8)]
        self.key = p.struct(
            *[BYTES] * 16,
            Holding(BYTES, constant(rounds, 16)),
            *(Holding(HIGH_WORD_FIRST, power) for power in powers),
            Holding(Layout(144), join(a + b for a, b in pairwise(folds))),
        )
        self.round_keys, self.powers = self.key[1 : rounds + 2], self.key[17:26]
        counts = join(constant(n, 8) for n in self.LENGTHS) + constant(self.NEXT, 4)
        self.state = p.struct(
            Holding(BYTES, self.counter(0)),
            BLOCK,
            Holding(BLOCK, self.pad(0)) if mask_known else BLOCK,
            BLOCK,
            Holding(Layout(20), counts),
            Holding(Layout(1), constant(mask_known, 1)),
        )
        _, self.y, self.mask, self.partial, _, self.has_mask = self.state

    def counter(self, distance: int) -> Value:
        return self.nonce + constant((self.FIRST + distance) % 2**32, 4)[::-1]

    def pad(self, distance: int) -> Value:
        return aes(self.p, self.round_keys, self.counter(distance))

    def crypted(self, text: list[Place]) -> list[Value]:
        pads = (self.pad(self.NEXT + i)[: x.layout.size] for i, x in enumerate(text))
        return [xor(self.p, x.value, pad) for x, pad in zip(text, pads, strict=True)]


def by_eights(y: Residue, *operands: Residue) -> list[Residue]:
    for at in range(8, len(operands), 8):
        (y,) = dot(y, *operands[:8], *operands[at : at + 8])
    return [y]


@proves("ncv_gcm_pmull_seal*", "ncv_gcm_pmull_open*")
def batches(p: Proof) -> None:
    """Each key size that the kernel takes, with one to three batches, apart and in place."""
    bits = p.name[-3:]
    sizes = [int(bits) // 32 + 6] * 2 if bits.isdigit() else [10, 12, 14]
    for count, rounds in enumerate(sizes, 1):
        m, text = Message(p, rounds), p.struct(*[BLOCK] * 8 * count)
        out = text if count > 1 else p.struct(*[Unset(BLOCK)] * len(text))
        run = p.call(out[0], m.state[0], m.key[0], text[0], count, writes=[*out, m.y])
        run.copies(out, m.crypted(text))
        ciphertext = map(run.after, out) if "seal" in p.name else text
        run.ensure([m.y], by_eights, m.y, *m.powers[1:], *ciphertext)


def tag(mask: Residue, y: Residue, *operands: Residue) -> list[Residue]:
    return [dot(y, *operands)[0] + mask]


def piece(p: Proof, m: Message, length: int, task: int) -> None:
    sealing, last, (whole, used) = task & 1, task & 2, divmod(length, 16)
    text = p.struct(*[BLOCK] * whole, Layout(used))
    out = text if length % 3 else p.struct(*(Unset(x.layout) for x in text))
    writes = [*out, m.y, m.mask, m.partial, m.has_mask]
    run = p.call(out[0], m.state[0], m.key[0], text[0], length, u32(task), writes=writes)
    count = whole + bool(used)
    run.copies(out[:count], m.crypted(text[:count]))
    if length or last:
        run.copies([m.mask, m.has_mask], [m.pad(0), constant(1, 1)])

    *blocks, end = map(run.after, out) if sealing else text
    if last:
        lengths = join(constant(8 * n, 8)[::-1] for n in m.LENGTHS)
        for value in [end.value + constant(0, 16 - used)] * bool(used) + [lengths]:
            blocks.append(p.one(Holding(BLOCK, value)))
        run.ensure([m.y], tag, run.after(m.mask), m.y, *m.powers[-len(blocks) :], *blocks)
        return
    if used:
        run.copies([m.partial], [end.value + m.pad(m.NEXT + whole)[used:]])
    if blocks:
        run.ensure([m.y], dot, m.y, *m.powers[-whole:], *blocks)
    else:
        run.copies([m.y], [m.y])


@proves("ncv_gcm_pmull_short")
def short_text(p: Proof) -> None:
    """Each number of whole blocks and of further bytes, among the tasks and the key sizes."""
    for i in range(16):
        piece(p, Message(p, 10 + 2 * (i % 3)), 16 * (i // 2) + (7 * i + 1) % 16, i % 4)
    for task in range(4):
        for length in (0, 64):
            piece(p, Message(p, 10, mask_known=task == 2), length, task)
