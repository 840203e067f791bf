"""Seeded X25519 vectors, and field and ladder vectors on extreme limbs."""

import itertools
from functools import partial

from oracle.x25519 import BASE, P, x25519

SMALL_ORDER = (
    0,
    1,
    P - 1,
    P,
    P + 1,
    0x00B8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0,
    0x57119FD0DD4E22D8868E1C58C45C44045BEF839C55B1D0B1248C50A3BC959C5F,
)
EDGE_SECRETS = [bytes([byte]) * 32 for byte in (0x00, 0xFF, 0x55, 0xAA)]


def encode(value):
    return value.to_bytes(32, "little")


def agreement(rng):
    cases = [(rng.randbytes(32), encode(u | top)) for u in SMALL_ORDER for top in (0, 2**255)]
    cases += [(rng.randbytes(32), encode(u)) for u in (2, P - 2, P + 2, 2**255 - 1, 2**256 - 1)]
    cases += [(k, rng.randbytes(32)) for k in EDGE_SECRETS]
    cases += [(rng.randbytes(32), rng.randbytes(32)) for _ in range(16)]
    for k, u in cases:
        out = x25519(k, u)
        yield "X25519", {"k": k, "u": u, "out": out, "ok": any(out)}


def public(rng):
    for k in EDGE_SECRETS + [rng.randbytes(32) for _ in range(16)]:
        yield "X25519", {"k": k, "out": x25519(k, BASE)}


class Unsaturated:
    """Limbs of at most 65/64 of their radix when carried, and 193/64 when loose."""

    def __init__(self, count, size):
        self.offsets = [-(-255 * i // count) for i in range(count + 1)]
        self.size = size

    def split(self, value):
        limbs = [value % 2**high >> low for low, high in itertools.pairwise(self.offsets)]
        limbs[-1] = value >> self.offsets[-2]
        return limbs

    def choices(self, loose):
        radices = [2 ** (high - low) for low, high in itertools.pairwise(self.offsets)]
        return [(0, 1, r - 1, r, r // 64 * (193 if loose else 65)) for r in radices]

    def edges(self, loose):
        values = (0, 1, P - 1, P, P + 1, 2**255 - 1, 2**255)
        return [*map(self.split, values), [max(limb) for limb in self.choices(loose)]]

    def draw(self, rng, loose):
        return [rng.choice(limb) for limb in self.choices(loose)]

    def value(self, limbs):
        return sum(limb << offset for limb, offset in zip(limbs, self.offsets, strict=False))

    def elements(self, rng, kinds):
        """An element for each of `kinds`: every pair of edges in turn, then drawn limbs."""
        edges = [self.edges(loose)[::-1] for loose in kinds]
        for pair in itertools.product(range(max(map(len, edges))), repeat=2):
            yield [some[pair[i % 2] % len(some)] for i, some in enumerate(edges)]
        for _ in range(200):
            yield [self.draw(rng, loose) for loose in kinds]

    def raw(self, limbs):
        return b"".join(limb.to_bytes(self.size, "little") for limb in limbs)


class Saturated(Unsaturated):
    """Words of `bits`: at most 2^255 + 2^(274 - bits) when carried, and anything when loose."""

    def __init__(self, bits):
        self.offsets, self.size, self.bits = range(0, 257, bits), bits // 8, bits

    def edges(self, loose):
        top = 256 - self.bits
        values = (0, 1, P - 1, P, P + 1, 2**255 - 1, 2**255)
        values += (2**255 + 2**top - 1, 2**255 + 2 ** (top + 18))
        values += (2**255 + 2 ** (top - 1),)  # Times all ones, a row's last carry overflows.
        return [*map(self.split, values + (2 * P - 1, 2 * P, 2**256 - 1) * loose)]

    def draw(self, rng, loose):
        half = 2 ** (self.bits - 1)
        limbs = [rng.choice((0, 1, half, 2 * half - 1)) for _ in self.offsets[1:]]
        return limbs if loose else [*limbs[:-1], rng.choice((0, 1, half // 2, half - 1))]


RADICES = {
    "radix25": Unsaturated(10, 4),
    "radix51": Unsaturated(5, 8),
    "radix32": Saturated(32),
    "radix64": Saturated(64),
}


def long_carries(radix, rng):
    """Ladder states with CB + DA = 2^192. In full words that sum wraps, and then its 38 carries
    through three words, which no extreme input makes it do."""
    for _ in range(4):
        x1, a, b, cb = (rng.randrange(1, limit) for limit in (P, P, P, 2**192))
        c, d = cb * pow(b, -1, P), (2**192 - cb) * pow(a, -1, P)
        halves = [n * pow(2, -1, P) % P for n in (a + b, a - b, c + d, c - d)]
        yield [radix.split(value) for value in (x1, *halves)]


def records(radix, name, rng):
    carried, loose, results = OPERATIONS[name]
    cases = radix.elements(rng, [False] * len(carried) + [True] * len(loose))
    for elements in (*cases, *(long_carries(radix, rng) if name == "steps" else ())):
        record = dict(zip(carried + loose, map(radix.raw, elements), strict=True))
        for key, value in results(*map(radix.value, elements)).items():
            record[key] = encode(value % P)
        yield name, record


def ladder_step(x1, x2, z2, x3, z3):
    """From the doubling and differential addition laws, not from the ladder's own formulas."""
    results = {
        "x5": 4 * (x2 * x3 - z2 * z3) ** 2,
        "z5": 4 * x1 * (x2 * z3 - z2 * x3) ** 2,
    }
    for move, (x, z) in enumerate(((x2, z2), (x3, z3))):
        results[f"x4_{move}"] = (x * x - z * z) ** 2
        results[f"z4_{move}"] = 4 * x * z * (x * x + 486662 * x * z + z * z)
    return results


def point_add(*elements):
    x, y, z, t, plus, minus, dxy = elements
    a, b, c = (y - x) * minus, (y + x) * plus, t * dxy
    e, f, g, h = b - a, z - c, z + c, b + a
    return {"x3": e * f, "y3": g * h, "z3": f * g, "t3": e * h}


# The carried inputs, the loose inputs and the results.
OPERATIONS = {
    "sums": (["a", "b"], [], lambda a, b: {"reduced": a, "add": a + b, "sub": a - b}),
    "products": ([], ["a", "b"], lambda a, b: {"mul": a * b, "sqr": a * a}),
    "steps": (["x1", "x2", "z2", "x3", "z3"], [], ladder_step),
    "additions": (["x", "y", "z", "t"], ["plus", "minus", "dxy"], point_add),
}

FILES = {"x25519_agreement.txt": agreement, "x25519_public.txt": public} | {
    f"x25519_{title}_{name}.txt": partial(records, radix, name)
    for title, radix in RADICES.items()
    for name in OPERATIONS
}
