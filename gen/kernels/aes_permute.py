"""AES on one block with byte permutations for the S-box (Hamburg), for keys and short messages.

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
from ..asm import Arch, Function, Reg, build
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
    """Runs the look-ups of `sub_bytes` on every byte."""
    low, high, invert, scale, first, second = (row + [0] * 240 for row in tables())
    for x in range(256):
        i, k = divmod(low[x & 15] ^ high[x >> 4], 16)
        p, q = (invert[invert[one] ^ scale[k]] ^ one ^ k for one in (i, i ^ k))
        if first[p] ^ second[q] != sbox(x):
            raise GenerationError(f"the S-box tables are wrong at {x:#04x}")


def sub_bytes(n: Neon, x: Reg, table: list[Reg], nibble: Reg) -> Reg:
    """S(x) ^ 0x63 in each lane; the constant is in the round keys."""
    low, high, invert, scale, first, second = table
    x = n.xor(n.look_up(low, n.logic("and", x, nibble)), n.look_up(high, n.right(x, 4, 8)))
    i, k = n.right(x, 4, 8), n.logic("and", x, nibble)
    j, a_over_k = n.xor(i, k), n.look_up(scale, k)
    p = n.xor(n.look_up(invert, n.xor(n.look_up(invert, i), a_over_k)), j)
    q = n.xor(n.look_up(invert, n.xor(n.look_up(invert, j), a_over_k)), i)
    return n.xor(n.look_up(first, p), n.look_up(second, q))


def one_block(arch: Arch) -> Function:
    check()
    n = Neon(
        arch,
        "void ncv_aes_neon_block(uint8_t out[16], const uint8_t in[16], "
        "const uint8_t *round_keys, size_t rounds)",
        "out = AES(in). The round keys are aligned to 8 bytes, and all but the first have 0x63 "
        "added to each byte.",
    )
    k = n.k
    out, block, keys, rounds = k.args
    constants = n.constants([*tables(), SHIFT_ROWS, NEXT_ROW])
    *table, shift_rows, next_row = (n.load(constants, 16 * i) for i in range(8))
    nibble, modulus = n.splat(0x0F), n.splat(0x1B)
    state = n.xor(n.load_bytes(block), n.load(keys))
    top, done = k.label(), k.label()

    k.place(top)
    with k.step("SubBytes, ShiftRows"):
        x = n.look_up(sub_bytes(n, state, table, nibble), shift_rows)
        n.advance(keys, 16)
        key = n.load(keys)
        n.leave_after(rounds, 1, done)
    with k.step("MixColumns"):
        below = n.look_up(x, next_row)
        t = n.xor(x, below)
        overflow = n.logic("and", n.right(t, 7, 8, "s"), modulus)
        k.assign(state, n.xor(below, key, n.left(t, 1, 8), n.reverse(t, 32, 16), overflow))
        k.branch(f"b {top}", top)
    k.place(done)
    n.store_bytes(out, n.xor(x, key))
    return build(k)
