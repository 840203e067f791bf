"""The constants of SHA-1, SHA-2 (FIPS 180-4) and Keccak-p[1600, 12], from their definitions."""

from dataclasses import dataclass

from gen.ctable import c_file, definition, initializer
from oracle import k12

PRIMES = [p for p in range(2, 410) if all(p % q for q in range(2, p))]
IPAD, OPAD = 0x36, 0x5C


def root_bits(value: int, degree: int, bits: int) -> int:
    """The `degree`-th root of `value`, times 2^bits, rounded down."""
    root = 0
    for bit in reversed(range(bits + 8)):
        if (root | 1 << bit) ** degree <= value << degree * bits:
            root |= 1 << bit
    return root


def fractions(primes: list[int], degree: int, bits: int) -> list[int]:
    return [root_bits(p, degree, bits) % (1 << bits) for p in primes]


def rotate_right(x: int, count: int, bits: int) -> int:
    return (x >> count | x << bits - count) % (1 << bits)


@dataclass(frozen=True)
class Sha2:
    """A compression function. Its rotations are those of sigma0, sigma1, Sigma0 and Sigma1."""

    bits: int
    rounds: int
    rotations: tuple[tuple[int, int, int], ...]

    def constants(self) -> list[int]:
        return fractions(PRIMES[: self.rounds], 3, self.bits)

    def mix(self, which: int, x: int) -> int:
        i, j, k = self.rotations[which]
        last = x >> k if which < 2 else rotate_right(x, k, self.bits)
        return rotate_right(x, i, self.bits) ^ rotate_right(x, j, self.bits) ^ last

    def absorb_pad(self, state: list[int], pad: int) -> list[int]:
        """Compresses one block of the byte `pad`."""
        size = 1 << self.bits
        w = [(size - 1) // 255 * pad] * 16
        a, b, c, d, e, f, g, h = state
        for t, constant in enumerate(self.constants()):
            w.append((w[-16] + self.mix(0, w[-15]) + w[-7] + self.mix(1, w[-2])) % size)
            t1 = h + self.mix(3, e) + (e & f ^ ~e & g) + constant + w[t]
            t2 = self.mix(2, a) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = (t1 + t2) % size, a, b, c, (d + t1) % size, e, f, g
        return [(x + y) % size for x, y in zip(state, (a, b, c, d, e, f, g, h), strict=True)]


SHA256 = Sha2(32, 64, ((7, 18, 3), (17, 19, 10), (2, 13, 22), (6, 11, 25)))
SHA512 = Sha2(64, 80, ((1, 8, 7), (19, 61, 6), (28, 34, 39), (14, 18, 41)))
SHA1_INITIAL = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0]


def sha1_constants() -> list[int]:
    return [root_bits(value, 2, 30) for value in (2, 3, 5, 10)]


def sha1_absorb_pad(state: list[int], pad: int) -> list[int]:
    constants = sha1_constants()
    w = [0x01010101 * pad] * 16
    a, b, c, d, e = state
    for t in range(80):
        w.append(rotate_right(w[-3] ^ w[-8] ^ w[-14] ^ w[-16], 31, 32))
        mixed = (b & c ^ ~b & d, b ^ c ^ d, b & c ^ b & d ^ c & d, b ^ c ^ d)[t // 20]
        total = rotate_right(a, 27, 32) + mixed + e + constants[t // 20] + w[t]
        a, b, c, d, e = total % 2**32, a, rotate_right(b, 2, 32), c, d
    return [(x + y) % 2**32 for x, y in zip(state, (a, b, c, d, e), strict=True)]


def states_macro(name: str, bits: int, initial: list[int], padded: list[list[int]]) -> str:
    """The last two members of an `ncv_md`."""
    first, inner, outer = (f"{{.w{bits} = {initializer(s, bits, 1)}}}" for s in [initial, *padded])
    text = f"#define {name}_STATES\n    .initial = {first},\n    .zero_key = {{{inner},\n"
    return f"{text}    {outer}}}".replace("\n", " \\\n")


def sha2_file(core: Sha2, initials: dict[str, list[int]]) -> str:
    name = f"SHA{8 * core.bits}"
    declaration = f"static const uint{core.bits}_t {name}_K[{core.rounds}]"
    macros = (
        states_macro(variant, core.bits, state, [core.absorb_pad(state, p) for p in (IPAD, OPAD)])
        for variant, state in initials.items()
    )
    description = f"Round constants and starting states of {' and '.join(initials)}."
    table = definition(declaration, core.constants(), core.bits)
    return c_file(__name__, description, "#include <stdint.h>", table, *macros)


def sha256_file() -> str:
    short = [word % 2**32 for word in fractions(PRIMES[8:16], 2, 64)]
    return sha2_file(SHA256, {"SHA224": short, "SHA256": fractions(PRIMES[:8], 2, 32)})


def sha512_file() -> str:
    short = fractions(PRIMES[8:16], 2, 64)
    return sha2_file(SHA512, {"SHA384": short, "SHA512": fractions(PRIMES[:8], 2, 64)})


def sha1_file() -> str:
    padded = [sha1_absorb_pad(SHA1_INITIAL, pad) for pad in (IPAD, OPAD)]
    return c_file(
        __name__,
        "Round constants and starting states of SHA1.",
        "#include <stdint.h>",
        definition("static const uint32_t SHA1_K[4]", sha1_constants(), 32),
        states_macro("SHA1", 32, SHA1_INITIAL, padded),
    )


def keccak_file() -> str:
    rho = [k12.ROTATIONS[x, y] for y in range(5) for x in range(5)]
    return c_file(
        __name__,
        "Round constants of Keccak-p[1600, 12], and the rotation of lane x + 5 y.",
        "#include <stdint.h>",
        definition("static const uint64_t KECCAK_IOTA[12]", k12.ROUND_CONSTANTS),
        definition("static const uint8_t KECCAK_RHO[25]", rho, 0),
    )


FILES = {
    "sha1_constants.h": sha1_file,
    "sha256_constants.h": sha256_file,
    "sha512_constants.h": sha512_file,
    "keccak_constants.h": keccak_file,
}
