"""The main loop of AES-GCM on AArch64's crypto extension; src/gcm/hardware.inc has the method.

Compilers do not interleave its two halves well. Counter blocks are made by the integer
unit, on the stack, so that they cost the vector unit nothing.
"""

from collections.abc import Iterator

from .. import GenerationError
from ..asm import AARCH64, OUT, Function, Mem, Reg, Tuning, assembly_file, build
from .gcm_neon import Neon

LANES = 8
COMMON_ROUNDS = 9
TAPS = 0xC2 << 56

# Offsets in hardware.inc's hash_key of z H^8, and of the sum of its halves.
POWER_AT = 16
FOLDED_AT = 16 * (LANES + 1) + 8


class Loop:
    """The steps of one batch."""

    def __init__(self, n: Neon) -> None:
        self.n, self.k = n, n.k

    def multiply(self, a: Reg, b: Reg, lane: int) -> Reg:
        name, shape = ("pmull2", "2d") if lane else ("pmull", "1d")
        return self.k.vec(f"{name} {OUT}.1q, {a}.{shape}, {b}.{shape}")

    def round(self, x: Reg, key: Reg) -> None:
        """As one unit, since cores fuse the pair only if it is adjacent."""
        self.k.emit(f"aese {x.rw}.16b, {key}.16b\naesmc {x.rw}.16b, {x.rw}.16b")

    def count(self, blocks: Mem, counter: Reg) -> None:
        k = self.k
        with k.step("counters"):
            for i in range(LANES):
                k.store(blocks.part(16 * i + 12, 4), k.gpr(f"rev {OUT:w}, {counter:w}"))
                k.emit(f"add {counter.out:w}, {counter:w}, #1")

    def hash(self, y: Reg, hashed: Reg, key: Reg, taps: Reg) -> Iterator[None]:
        """Updates y, pausing wherever rounds of AES may go. A lane 0 is a high word."""
        n = self.n
        sums: dict[str, Reg] = {}

        def add(name: str, term: Reg) -> None:
            sums[name] = n.xor(sums[name], term) if name in sums else term

        for first in range(0, LANES, 2):
            pair = []
            for i in (first, first + 1):
                x = n.reverse(n.load(hashed, 16 * i), 64, 8)
                pair.append(x if i else n.xor(x, y))
                power = n.load(key, POWER_AT + 16 * i)
                for lane, name in enumerate(("high", "low")):
                    yield
                    add(name, self.multiply(pair[-1], power, lane))
            halves = n.xor(*n.transpose(pair[0], pair[1], 64))
            folded = self.k.vec(f"ldur {OUT:q}, {self.k.at(key, FOLDED_AT + 8 * first, 16)}")
            for lane in range(2):
                yield
                add("both", self.multiply(halves, folded, lane))
        low, high = sums["low"], sums["high"]
        middle = n.xor(low, high, n.extract(low, low, 8), sums["both"], self.multiply(low, taps, 0))
        yield
        top = n.xor(high, self.multiply(middle, taps, 0))
        yield
        self.k.assign(y, n.xor(n.extract(top, top, 8), middle))


def interleaved() -> Function:
    n = Neon(
        AARCH64,
        "void ncv_gcm_pmull_batches(uint8_t *out, const uint8_t *in, const uint8_t *hashed, "
        "size_t batches, const uint8_t counter[16], uint8_t y[16], const aes_schedule *cipher, "
        "const void *hasher)",
        "Encrypts batches >= 1 of eight blocks in counter mode, and hashes as many from `hashed` "
        "into y. A batch is hashed before its counterpart is stored.",
    )
    k, step = n.k, Loop(n)
    k.cores = ["cortex-a53", "cortex-a76"]
    out, text, hashed, batches, first_block, state, round_keys, hasher = k.args
    blocks = k.stack(16 * LANES)
    block = n.load(first_block)
    for i in range(LANES):
        k.store(blocks.part(16 * i, 16), block)
    counter = k.gpr(f"rev {OUT:w}, {k.load(k.at(first_block, 12, 4)):w}")
    step.count(blocks, counter)
    x = [k.load(blocks.part(16 * i, 16), k.vec()) for i in range(LANES)]
    y = n.reverse(n.load(state), 64, 8)
    taps = k.vec(f"dup {OUT}.2d, {k.gpr(f'mov {OUT}, #{TAPS:#x}')}")

    # Longer keys run their extra rounds first, so that the rest is one straight block.
    extra = k.gpr(f"sub {OUT}, {k.load(k.at(round_keys, 16 * 15, 8))}, #{COMMON_ROUNDS + 1}")
    last_keys = k.gpr(f"add {OUT}, {round_keys}, {extra}, lsl #4")
    first_key = n.load(last_keys)  # held, so that a batch can start at once
    top, more, common = k.label(), k.label(), k.label()
    k.place(top)
    keys = k.copy(round_keys)
    k.branch(f"cbz {extra}, {common}", common)
    k.place(more)
    with k.step("extra rounds"):
        for key in (n.load(keys), n.load(keys, 16)):
            for lane in x:
                step.round(lane, key)
        n.advance(keys, 32)
        k.emit(f"cmp {keys}, {last_keys}")
        k.branch(f"b.ne {more}", more)

    k.place(common)
    step.count(blocks, counter)
    hashing = step.hash(y, hashed, hasher, taps)
    for number in range(COMMON_ROUNDS):
        key = n.load(last_keys, 16 * number) if number else first_key
        for i, lane in enumerate(x):
            with k.step("AES"):
                step.round(lane, key)
            if number and i % 2 == 0:
                with k.step("GHASH"):
                    next(hashing, None)
    for _ in hashing:
        raise GenerationError("the hash needs more places among the rounds")
    with k.step("last round"):
        key, final = (n.load(last_keys, 16 * (COMMON_ROUNDS + i)) for i in range(2))
        masked = [n.xor(n.load(text, 16 * i), final) for i in range(LANES)]
        for i, lane in enumerate(x):
            k.emit(f"aese {lane.rw}.16b, {key}.16b")
            k.store(k.at(out, 16 * i, 16), n.xor(lane, masked[i]))
            k.load(blocks.part(16 * i, 16), lane)
        for pointer in (out, text, hashed):
            n.advance(pointer, 16 * LANES)
        k.emit(f"sub {batches.out}, {batches}, #1")
        k.branch(f"cbnz {batches}, {top}", top)
    n.store_bytes(state, n.reverse(y, 64, 8))
    return build(k, [Tuning(horizon=24, stretch=3)])


def source() -> str:
    return assembly_file(__name__, "AES-GCM on the AES and PMULL instructions.", interleaved())


FILES = {"gcm_pmull_aarch64.S": source}
