"""GHASH's field in NEON registers, and block-by-block hashing on Câmara's multiplier.

A block is read as a big-endian integer, which mirrors the field: the modulus becomes
F = z^128 + z^127 + z^126 + z^121 + 1, products are divided by z^128, and keys are stored times z.
"""

from ..asm import OUT, Arch, Function, Reg, build
from .gcm_neon import Neon

TAPS = (1, 2, 7)


def mirror(n: Neon, x: Reg) -> Reg:
    """Reverses the sixteen bytes."""
    x = n.reverse(x, 64, 8)
    return n.extract(x, x, 8)


def add_middle(n: Neon, low: Reg, middle: Reg, high: Reg) -> tuple[Reg, Reg]:
    """(high : low) + middle z^64."""
    if n.a64:
        zero = n.splat(0)
        return n.xor(low, n.extract(zero, middle, 8)), n.xor(high, n.extract(middle, zero, 8))
    low, high = n.k.copy(low), n.k.copy(high)
    n.k.emit(f"veor {low.hi.out}, {low.hi}, {middle.lo}")
    n.k.emit(f"veor {high.lo.out}, {high.lo}, {middle.hi}")
    return low, high


def reduce(n: Neon, low: Reg, high: Reg) -> Reg:
    """(high : low) / z^128 mod F, by adding the multiple of F that clears `low`."""
    with n.k.step("reduce"):
        low, high = add_middle(n, low, n.xor(*(n.left(low, 64 - tap, 64) for tap in TAPS)), high)
        return n.xor(high, low, *(n.right(low, tap, 64) for tap in TAPS))


class Multiplier:
    """64 x 64-bit products from eight 8-bit ones (Câmara, Gouvêa, López and Dahab, Algorithm 6).

    The products of bytes that lie d places apart come from operands rotated by d. Those that the
    rotation wrapped round, the top d of eight, belong 64 bits lower.
    """

    def __init__(self, n: Neon) -> None:
        self.n, self.k = n, n.k
        masks = [((1 << 64 - 16 * d) - 1).to_bytes(8, "little") for d in (1, 2, 3, 4)]
        if n.a64:
            turns = [[i & 8 | (i + d) & 7 for i in range(16)] for d in (1, 2, 3, 4)]
            constants = n.constants([*turns, *masks])
            *self.turns, first, second = (n.load(constants, 16 * i) for i in range(6))
            self.masks = [first, second]
        else:
            values = (int.from_bytes(mask, "little") for mask in masks[:3])
            self.masks = [self.k.dreg(f"vmov.i64 {OUT}, #{v:#x}", remat=True) for v in values]

    def turned(self, x: Reg, half: int, d: int) -> Reg:
        """A register whose product operand is half `half` of x, rotated by d bytes."""
        if self.n.a64:
            return self.n.look_up(x, self.turns[d - 1])
        return self.k.dreg(f"vext.8 {OUT}, {x.half(half)}, {x.half(half)}, #{d}")

    def bytewise(self, a: Reg, b: Reg, half: int) -> Reg:
        if self.n.a64:
            name, shape = ("pmull2", "16b") if half else ("pmull", "8b")
            return self.k.vec(f"{name} {OUT}.8h, {a}.{shape}, {b}.{shape}")
        left, right = (x.half(half) if x.size == 2 else x for x in (a, b))
        return self.k.vec(f"vmull.p8 {OUT}, {left}, {right}")

    def unwrap(self, sums: list[Reg]) -> list[Reg]:
        n, k = self.n, self.k
        if n.a64:  # two at a time, since halves of registers have no names
            result: list[Reg] = []
            for i, mask in enumerate(self.masks):
                low, high = n.transpose(sums[2 * i], sums[2 * i + 1], 64)
                kept = n.logic("and", high, mask)
                result += n.transpose(n.xor(low, high, kept), kept, 64)
            return result
        for d, t in enumerate(sums):
            k.emit(f"veor {t.lo.out}, {t.lo}, {t.hi}")
            if d < len(self.masks):
                k.emit(f"vand {t.hi.out}, {t.hi}, {self.masks[d]}")
                k.emit(f"veor {t.lo.out}, {t.lo}, {t.hi}")
            else:
                k.emit(f"vmov.i64 {t.hi.out}, #0")
        return sums

    def operand(self, x: Reg, half: int, count: int) -> list[Reg]:
        """x and its first `count` rotations. On AArch64 they serve for both halves."""
        return [x, *(self.turned(x, half, d) for d in range(1, count + 1))]

    def product(self, a: list[Reg], b: list[Reg], half: int) -> Reg:
        """Of an `operand` with three rotations and one with four."""
        n = self.n
        sums = [
            n.xor(self.bytewise(a[0], b[d], half), self.bytewise(a[d], b[0], half))
            for d in (1, 2, 3)
        ]
        sums = self.unwrap([*sums, self.bytewise(a[0], b[4], half)])
        shifted = (n.extract(t, t, 15 - i) for i, t in enumerate(sums))
        return n.xor(self.bytewise(a[0], b[0], half), *shifted)


def each_block(arch: Arch) -> Function:
    n = Neon(
        arch,
        "void ncv_ghash_neon_blocks(uint8_t y[16], const uint8_t key[16], const uint8_t *blocks, "
        "size_t count)",
        "y = (y + X) H for each of count >= 1 blocks X. `key` is z H, big-endian.",
    )
    k = n.k
    state, key, blocks, count = k.args
    m = Multiplier(n)

    def operands(x: Reg, rotations: int) -> list[list[Reg]]:
        """Karatsuba's three: the low half, the high half, their sum."""
        low = m.operand(x, 0, rotations)
        if n.a64:
            return [low, low, m.operand(n.xor(x, n.extract(x, x, 8)), 0, rotations)]
        both = k.vec()
        k.emit(f"veor {both.lo.out}, {x.lo}, {x.hi}")
        return [low, m.operand(x, 1, rotations), m.operand(both, 0, rotations)]

    y = mirror(n, n.load_bytes(state))
    h = operands(mirror(n, n.load_bytes(key)), 4)
    with k.loop(count):
        x = operands(n.xor(y, mirror(n, n.load_bytes(blocks))), 3)
        n.advance(blocks, 16)
        with k.step("multiply"):
            low, high, middle = (m.product(x[i], h[i], i % 2) for i in range(3))
            low, high = add_middle(n, low, n.xor(low, high, middle), high)
        k.assign(y, reduce(n, low, high))
    n.store_bytes(state, mirror(n, y))
    return build(k)
