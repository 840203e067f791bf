"""GHASH of many blocks with one reduction, a block to each lane of the 8-bit multiplier.

A group is 8 blocks on ARMv7 and 16 on AArch64. A block is a polynomial of 16 bytes, and four
levels of Karatsuba turn its product with a power of H into 81 byte products. Those are summed over
all blocks before anything is interpolated. The two outer levels give nine pieces of four bytes;
one piece at a time is multiplied, so that its nine sums stay in registers.
"""

from collections.abc import Callable, Sequence

from ..asm import OUT, Arch, Function, Reg, Value, build
from .gcm_neon import Neon
from .ghash_field import mirror, reduce

PIECES = 9


def evaluate(x: Sequence[Reg], add: Callable[[Reg, Reg], Reg]) -> list[Reg]:
    """Karatsuba's operands for a polynomial of 2^n terms: low half, high half, their sum."""
    if len(x) == 1:
        return list(x)
    low, high = x[: len(x) // 2], x[len(x) // 2 :]
    both = [add(a, b) for a, b in zip(low, high, strict=True)]
    return [value for part in (low, high, both) for value in evaluate(part, add)]


def interpolate(n: Neon, products: Sequence[Reg]) -> list[Reg]:
    """The seven terms of the product of two four-term polynomials, from its nine products."""
    low, high, both = (
        [a, n.xor(a, b, c), b] for a, b, c in (products[i : i + 3] for i in (0, 3, 6))
    )
    shared = n.xor(low[2], high[0])
    middle = (shared, low[0]), (low[1], high[1]), (shared, high[2])
    return [*low[:2], *(n.xor(*m, b) for m, b in zip(middle, both, strict=True)), *high[1:]]


def fold(n: Neon, terms: Sequence[Reg], bits: int) -> list[Reg]:
    """Halves the number of lanes and of registers: term 2i + 1 ends up just above term 2i."""
    pairs = zip(terms[::2], terms[1::2], strict=True)
    return [n.xor(*n.transpose(a, b, bits)) for a, b in pairs]


class Group:
    """The layout of a group. Four rows, each a byte of every block, fill `width` registers."""

    def __init__(self, n: Neon) -> None:
        self.n, self.k = n, n.k
        self.lanes = 16 if n.a64 else 8
        self.width = self.lanes // 4
        self.piece_bytes = 4 * self.lanes  # of a sliced group
        self.key_bytes = 9 * self.lanes  # of a piece in the table

    def load(self, pointer: Reg) -> list[Reg]:
        """A quarter of a group. Row p gets bytes p, p + 4, p + 8 and p + 12 of each block."""
        x = [self.k.vec() for _ in range(self.width)]
        if self.n.a64:
            names = ", ".join(f"{r.out}.16b" for r in x)
            self.k.emit(f"ld4 {{{names}}}, [{pointer.rw}], #64")
        else:
            self.k.emit(f"vld4.8 {{{x[0].out}, {x[1].out}}}, [{pointer.rw}]!")
        return x

    def pieces(self, quarters: Sequence[Reg]) -> list[Reg]:
        """One register of each of the nine pieces, from that register of four `load`s."""
        n = self.n
        (a, b), (c, d) = (n.transpose(quarters[i], quarters[i + 1], 8) for i in (0, 2))
        (a, c), (b, d) = n.transpose(a, c, 16), n.transpose(b, d, 16)
        return evaluate([d, c, b, a], n.xor)  # blocks are big-endian

    def operands(self, piece: Sequence[Reg]) -> list[Value]:
        """The nine rows that a piece is multiplied by."""
        if self.n.a64:
            return list(evaluate(piece[::-1], self.n.xor))
        rows: list[Value] = []
        for pair in evaluate(piece[::-1], self.n.xor):
            rows += [pair.hi, pair.lo, self.k.dreg(f"veor {OUT}, {pair.lo}, {pair.hi}")]
        return rows

    def multiply(self, row: Value, table: Reg, index: int) -> list[Reg]:
        k = self.k
        key = k.load(k.at(table, self.lanes * index, self.lanes), k.dreg())
        if self.n.a64:
            forms = ("pmull", "8b"), ("pmull2", "16b")
            return [k.vec(f"{name} {OUT}.8h, {row}.{s}, {key}.{s}") for name, s in forms]
        return [k.vec(f"vmull.p8 {OUT}, {row}, {key}")]


def table(arch: Arch) -> Function:
    n = Neon(
        arch,
        "void ncv_ghash_neon_table(uint8_t *table, const uint8_t *powers)",
        "Slices one group of keys, 81 bytes for each. `table` is aligned to 8 bytes.",
    )
    k, group = n.k, Group(n)
    out, powers = k.args
    quarters = [group.load(powers) for _ in range(4)]
    columns = [group.pieces(column) for column in zip(*quarters, strict=True)]
    for i, piece in enumerate(zip(*columns, strict=True)):
        for j, row in enumerate(group.operands(piece)):
            k.store(k.at(out, group.key_bytes * i + group.lanes * j, group.lanes), row)
    return build(k)


def slice_groups(group: Group, scratch: Reg, state: Reg, blocks: Reg, groups: Reg) -> None:
    n, k = group.n, group.k
    to, carried = k.copy(scratch), group.load(k.copy(state))
    with k.loop(k.copy(groups)), k.step("slice"):
        first = [n.xor(x, y) for x, y in zip(group.load(blocks), carried, strict=True)]
        for y in carried:  # the hash so far joins the first block only
            k.assign(y, n.splat(0))
        quarters = [first, *(group.load(blocks) for _ in range(3))]
        for j, column in enumerate(zip(*quarters, strict=True)):
            for i, x in enumerate(group.pieces(column)):
                k.store(k.at(to, group.piece_bytes * i + 16 * j, 16), x)
        n.advance(to, PIECES * group.piece_bytes)


def multiply_pieces(group: Group, scratch: Reg, keys: Reg, groups: Reg) -> None:
    """Leaves each piece's 64-bit product, as a sum of two lanes, in place of its first row."""
    n, k = group.n, group.k
    piece = k.copy(scratch)
    with k.loop(k.gpr(f"mov {OUT}, #{PIECES}")):
        data, key = k.copy(piece), k.copy(keys)
        sums = [k.copy(n.splat(0)) for _ in range(9)]
        with k.loop(k.copy(groups)), k.step("multiply"):
            rows = group.operands([n.load(data, 16 * j) for j in range(group.width)])
            for i, row in enumerate(rows):
                for product in group.multiply(row, key, i):
                    n.add_to(sums[i], product)
            n.advance(data, PIECES * group.piece_bytes)
            n.advance(key, PIECES * group.key_bytes)
        with k.step("sum lanes"):
            terms = [*interpolate(n, sums), n.splat(0)]
            even, odd = (fold(n, fold(n, terms[i::2], 16), 32)[0] for i in range(2))
            k.store(k.at(piece, 0, 16), n.xor(even, n.left(odd, 8, 64)))
            n.advance(piece, group.piece_bytes)
            n.advance(keys, group.key_bytes)


def many_blocks(arch: Arch) -> Function:
    n = Neon(
        arch,
        "void ncv_ghash_neon_groups(uint8_t y[64], const uint8_t *table, const uint8_t *blocks, "
        "size_t groups, uint8_t *scratch)",
        "y = (y + X1) K1 + X2 K2 + ... over groups >= 1 groups of blocks X and sliced keys K.\n"
        "y is followed by zeros. `scratch` has 36 bytes for each block and, like `table`, is "
        "aligned to 8 bytes.",
    )
    k, group = n.k, Group(n)
    state, keys, blocks, groups, scratch = k.args
    slice_groups(group, scratch, state, blocks, groups)
    multiply_pieces(group, scratch, keys, groups)
    with k.step("join pieces"):
        zero = n.splat(0)
        products = [n.load(scratch, group.piece_bytes * i) for i in range(PIECES)]
        terms = [*interpolate(n, products), n.splat(0)]
        even, odd = (fold(n, terms[i::2], 64) for i in range(2))
        low = n.xor(even[0], n.extract(zero, odd[0], 12))
        high = n.xor(even[1], n.extract(odd[0], odd[1], 12))
    n.store_bytes(state, mirror(n, reduce(n, low, high)))
    return build(k)
