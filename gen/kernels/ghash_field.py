"""GHASH's field in NEON registers, and hashing of short input on Câmara's multiplier.

A block is read as a big-endian integer, which mirrors the field: the modulus becomes
F = z^128 + z^127 + z^126 + z^121 + 1, products are divided by z^128, and keys are stored times z.
"""

from collections.abc import Callable
from itertools import product

from ..asm import OUT, Arch, Function, Reg, Value, build
from .gcm_neon import Neon

TAPS = (1, 2, 7)
PARTS, DIAGONALS = range(3), range(5)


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


class Operands:
    """Karatsuba's three parts of a block: its first half, its second half and their sum.

    A part's rotations are made on first use, which keeps few of them in registers.
    """

    def __init__(self, multiplier: "Multiplier", x: Reg) -> None:
        self.m, self.x = multiplier, x
        self.made: dict[tuple[int, int], Value] = {}

    def turned(self, part: int, d: int) -> Value:
        """A part rotated by d bytes. On AArch64 both halves share a register."""
        if self.m.n.a64 and part == 1:
            part = 0
        if (part, d) not in self.made:
            self.made[part, d] = self._rotate(part, d) if d else self._split(part)
        return self.made[part, d]

    def _split(self, part: int) -> Value:
        n, k, x = self.m.n, self.m.k, self.x
        if part < 2:
            return x if n.a64 else x.half(part)
        if n.a64:
            return k.vec(f"eor {OUT}.8b, {x}.8b, {n.extract(x, x, 8)}.8b")
        return k.dreg(f"veor {OUT}, {x.lo}, {x.hi}")

    def _rotate(self, part: int, d: int) -> Value:
        n, k, x = self.m.n, self.m.k, self.turned(part, 0)
        if not n.a64:
            return k.dreg(f"vext.8 {OUT}, {x}, {x}, #{d}")
        if part == 2:
            return k.vec(f"ext {OUT}.8b, {x}.8b, {x}.8b, #{d}")
        return n.look_up(self.x, self.m.turns[d - 1])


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

    def bytewise(self, a: Value, b: Value, part: int) -> Reg:
        if self.n.a64:
            name, shape = ("pmull2", "16b") if part == 1 else ("pmull", "8b")
            return self.k.vec(f"{name} {OUT}.8h, {a}.{shape}, {b}.{shape}")
        return self.k.vec(f"vmull.p8 {OUT}, {a}, {b}")

    def diagonal(self, a: Operands, b: Operands, part: int, d: int) -> Reg:
        """The products of bytes d places apart."""
        turns = [(0, d), (d, 0)] if 0 < d < 4 else [(0, d)]
        terms = (self.bytewise(a.turned(part, i), b.turned(part, j), part) for i, j in turns)
        return self.n.xor(*terms)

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

    def join(self, diagonals: list[Reg]) -> Reg:
        """The product from its five diagonals, or a sum of products from the sums of theirs."""
        shifted = (self.n.extract(t, t, 15 - i) for i, t in enumerate(self.unwrap(diagonals[1:])))
        return self.n.xor(diagonals[0], *shifted)


def finish(n: Neon, low: Reg, high: Reg, middle: Reg) -> Reg:
    """The field element from Karatsuba's three products."""
    return reduce(n, *add_middle(n, low, n.xor(low, high, middle), high))


def times_key(m: Multiplier, key: Reg) -> Callable[[Reg], Reg]:
    """Prepares the element `key`, outside any loop, and returns the multiplication by it."""
    n, h = m.n, Operands(m, key)
    for part, d in product(PARTS, DIAGONALS):
        h.turned(part, d)

    def multiply(element: Reg) -> Reg:
        x = Operands(m, element)
        with n.k.step("multiply"):
            products = [m.join([m.diagonal(x, h, part, d) for d in DIAGONALS]) for part in PARTS]
        return finish(n, *products)

    return multiply


def each_block(arch: Arch) -> Function:
    n = Neon(
        arch,
        "void ncv_ghash_neon_blocks(uint8_t y[16], const uint8_t key[16], const uint8_t *blocks, "
        "size_t count)",
        "y = (y + X) H for each of count >= 1 blocks X. `key` is z H, big-endian.",
    )
    k = n.k
    state, key, blocks, count = k.args
    y = mirror(n, n.load_bytes(state))
    multiply = times_key(Multiplier(n), mirror(n, n.load_bytes(key)))
    with k.loop(count):
        x = n.xor(y, mirror(n, n.load_bytes(blocks)))
        n.advance(blocks, 16)
        k.assign(y, multiply(x))
    n.store_bytes(state, mirror(n, y))
    return build(k)


def powers(arch: Arch) -> Function:
    n = Neon(
        arch,
        "void ncv_ghash_neon_powers(uint8_t *last, size_t pairs)",
        "From z H at `last`, writes z H^2 and so on to the pairs >= 1 pairs of blocks before it.",
    )
    k = n.k
    place, pairs = k.args
    root, m = k.copy(place), Multiplier(n)
    multiply = times_key(m, mirror(n, n.load_bytes(place)))
    with k.loop(pairs):
        with k.step("square"):  # Bytes square by themselves.
            x = Operands(m, mirror(n, n.load_bytes(root)))
            even = reduce(n, *(m.bytewise(x.turned(i, 0), x.turned(i, 0), i) for i in range(2)))
        k.emit(f"sub {root.out}, {root}, #16")
        for power in (even, multiply(even)):
            k.emit(f"sub {place.out}, {place}, #16")
            n.store_bytes(place, mirror(n, power))
    return build(k)


def few_blocks(arch: Arch) -> Function:
    """Joining diagonals and reducing cost as much as multiplying, and are done once for all."""
    n = Neon(
        arch,
        "void ncv_ghash_neon_sum(uint8_t y[16], const uint8_t *keys, const uint8_t *blocks, "
        "size_t count)",
        "y = (y + X1) K1 + X2 K2 + ... over count >= 1 blocks X and big-endian keys K.\n"
        "`keys` is aligned to 8 bytes.",
    )
    k = n.k
    state, keys, blocks, count = k.args
    m = Multiplier(n)
    products: list[Reg] = []
    # ARMv7's registers do not hold the fifteen sums at once.
    for parts in [list(PARTS)] if n.a64 else [[part] for part in PARTS]:
        sums = {part: [k.copy(n.splat(0)) for _ in DIAGONALS] for part in parts}
        key, block, carried = k.copy(keys), k.copy(blocks), k.copy(n.load_bytes(state))
        with k.loop(k.copy(count)), k.step("multiply"):
            x = Operands(m, n.reverse(n.xor(carried, n.load_bytes(block)), 64, 8))
            h = Operands(m, n.reverse(n.load(key), 64, 8))
            k.assign(carried, n.splat(0))  # the hash so far joins the first block only
            for d, part in product(DIAGONALS, parts):
                n.add_to(sums[part][d], m.diagonal(x, h, part, d))
            n.advance(key, 16)
            n.advance(block, 16)
        with k.step("join"):
            products += [m.join(sums[part]) for part in parts]
    high, low, middle = products  # the halves were left in big-endian order
    n.store_bytes(state, mirror(n, finish(n, low, high, middle)))
    return build(k)
