"""AES on a few blocks with byte permutations for the S-box (Hamburg), for keys and short messages.

Write a byte as i t + j/t, with i and j in GF(16) and t of norm 1. With k = i + j and
a = t^2 + 1/t^2, its norm is N = k^2 + a i j, and

    1 / (1/i + a/k) + j = N / (k + a i),    1 / (1/j + a/k) + i = N / (k + a j).

The byte's inverse, (i/t + j t) / N, is linear in the inverses of these two. Each division is one
look-up in a register. 1/0 is an index out of range, whose look-up gives 0.
"""

from functools import cache, reduce
from operator import xor

from oracle.gf2m import Field

from .. import GenerationError
from ..asm import Arch, Function, Reg, Tuning, build
from .aes_sbox import sbox
from .gcm_neon import Neon

INFINITY = 0x80
SHIFT_ROWS = [5 * i % 16 for i in range(16)]
NEXT_ROW = [i & 12 | (i + 1) & 3 for i in range(16)]


@cache
def tables() -> list[list[int]]:
    """Low and high nibble to (i, k); 1/x; a/x; the two halves of the result."""
    field = Field([8, 4, 3, 1, 0])
    mul, inv = field.mul, field.inv

    def power(x: int, exponent: int) -> int:
        return reduce(mul, [x] * exponent, 1)

    t = next(x for x in range(2, 256) if power(x, 17) == 1)
    a = power(t ^ inv(t), 2)  # generates GF(16), so its powers are a basis
    element = [reduce(xor, (power(a, b) for b in range(4) if n >> b & 1), 0) for n in range(16)]
    split = {
        mul(element[i], t) ^ mul(element[i ^ k], inv(t)): i << 4 | k
        for i in range(16)
        for k in range(16)
    }
    # u (k + a i) + v (k + a j) = i/t + j t
    u = mul(mul(inv(t), 1 ^ a) ^ t, inv(mul(a, a)))
    v = inv(t) ^ mul(u, 1 ^ a)
    return [
        [split[n] for n in range(16)],
        [split[n << 4] for n in range(16)],
        *([element.index(mul(c, inv(x))) if x else INFINITY for x in element] for c in (1, a)),
        # sbox(x/c) is the S-box's linear map of c/x.
        *([sbox(mul(x, inv(c))) for x in element] for c in (u, v)),
    ]


def check() -> None:
    """Runs the look-ups of `Permuted.substitute` on every byte."""
    low, high, invert, scale, first, second = (row + [0] * 240 for row in tables())
    for x in range(256):
        i, k = divmod(low[x & 15] ^ high[x >> 4], 16)
        p, q = (invert[invert[one] ^ scale[k]] ^ one ^ k for one in (i, i ^ k))
        if first[p] ^ second[q] != sbox(x):
            raise GenerationError(f"the S-box tables are wrong at {x:#04x}")


class Permuted:
    """The steps of the cipher, each on one block. Round keys but the first have 0x63 added."""

    def __init__(self, n: Neon, keys: Reg) -> None:
        check()
        self.n, self.keys = n, keys
        constants = n.constants([*tables(), SHIFT_ROWS, NEXT_ROW])
        *self.table, self.shift_rows, self.next_row = (n.load(constants, 16 * i) for i in range(8))
        self.nibble, self.modulus = n.splat(0x0F), n.splat(0x1B)

    def next_key(self) -> Reg:
        key = self.n.load(self.keys)
        self.n.advance(self.keys, 16)
        return key

    def substitute(self, x: Reg) -> Reg:
        """SubBytes without its constant, and ShiftRows."""
        n, (low, high, invert, scale, first, second) = self.n, self.table
        with n.k.step("SubBytes, ShiftRows"):
            nibbles = n.logic("and", x, self.nibble), n.right(x, 4, 8)
            x = n.xor(n.look_up(low, nibbles[0]), n.look_up(high, nibbles[1]))
            i, k = n.right(x, 4, 8), n.logic("and", x, self.nibble)
            j, a_over_k = n.xor(i, k), n.look_up(scale, k)
            p = n.xor(n.look_up(invert, n.xor(n.look_up(invert, i), a_over_k)), j)
            q = n.xor(n.look_up(invert, n.xor(n.look_up(invert, j), a_over_k)), i)
            return n.look_up(n.xor(n.look_up(first, p), n.look_up(second, q)), self.shift_rows)

    def mix(self, x: Reg, key: Reg) -> Reg:
        n = self.n
        with n.k.step("MixColumns, AddRoundKey"):
            below = n.look_up(x, self.next_row)
            t = n.xor(x, below)
            overflow = n.logic("and", n.right(t, 7, 8, "s"), self.modulus)
            return n.xor(below, key, n.left(t, 1, 8), n.reverse(t, 32, 16), overflow)


def few_blocks(arch: Arch, count: int) -> Function:
    n = Neon(
        arch,
        f"void ncv_aes_neon_blocks{count}(uint8_t out[{16 * count}], "
        f"const uint8_t in[{16 * count}], const uint8_t *round_keys, size_t rounds)",
        "out = AES(in). The round keys are aligned to 8 bytes, and all but the first have 0x63 "
        "added to each byte.",
    )
    k = n.k
    out, blocks, keys, rounds = k.args
    aes = Permuted(n, keys)
    first_key = aes.next_key()
    states = [n.xor(n.load_bytes(blocks, 16 * i), first_key) for i in range(count)]
    top, done = k.label(), k.label()

    k.place(top)
    shifted, key = [aes.substitute(state) for state in states], aes.next_key()
    n.leave_after(rounds, 1, done)
    for state, x in zip(states, shifted, strict=True):
        k.assign(state, aes.mix(x, key))
    k.jump(top)
    k.place(done)
    for i, x in enumerate(shifted):
        n.store_bytes(out, n.xor(x, key), 16 * i)
    return build(k, [Tuning(horizon=64, stretch=3)])
