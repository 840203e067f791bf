"""GHASH, in the mirrored field of src/gcm/field.h, and the AES that runs beside it."""

from ..bits import Layout
from ..carryless import Polynomial, Residue
from ..catalog import proves
from ..proof import Holding, Place, Proof, Unset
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


def hash_key(p: Proof) -> list[Place]:
    """That of src/gcm/hardware.inc: nine powers, and the sum of each one's halves."""
    powers = [p.arbitrary(HIGH_WORD_FIRST) for _ in range(9)]
    folded = join(xor(p, power[:8], power[8:]) for power in powers)
    held = (Holding(HIGH_WORD_FIRST, power) for power in powers)
    return p.struct(*held, Holding(Layout(72), folded), Layout(8))


@proves("ncv_gcm_pmull_batches")
def batches(p: Proof) -> None:
    """Each key size, with one to three batches and a counter that wraps."""
    hasher, first = hash_key(p), 2**32 - 11

    def hashed(y: Residue, *operands: Residue) -> list[Residue]:
        for at in range(8, len(operands), 8):
            (y,) = dot(y, *operands[:8], *operands[at : at + 8])
        return [y]

    for count, rounds in enumerate((10, 12, 14), 1):
        keys = p.struct(*[BYTES] * 15, Holding(Layout(8), constant(rounds, 8)))
        nonce, y, text = p.arbitrary(Layout(12)), p.one(BLOCK), p.struct(*[BLOCK] * 8 * count)
        counters = [nonce + constant(first + i, 4)[::-1] for i in range(8 * count)]
        pads = [aes(p, keys[: rounds + 1], counter) for counter in counters]
        counter = p.one(Holding(BYTES, counters[0]))
        for out in (p.struct(*[Unset(BLOCK)] * len(text)), text):
            for blocks in (p.struct(*[BLOCK] * len(text)), text):
                arguments = out[0], text[0], blocks[0], count, counter, y, keys[0], hasher[0]
                run = p.call(*arguments, writes=[*out, y])
                run.copies(out, [xor(p, x.value, pad) for x, pad in zip(text, pads, strict=True)])
                run.ensure([y], hashed, y, *hasher[1:9], *blocks)
