"""The text of AES-GCM after its last whole batch, and the tag, without a secret on the stack.

It follows src/gcm/short.inc: four blocks and the tag's mask go through AES at a time.
"""

from ..asm import OUT, Arch, Function, Label, Reg, Tuning, build
from .gcm_steps import (
    HAS_MASK,
    J0,
    LENGTHS,
    MASK,
    PARTIAL,
    POWERS_END,
    Steps,
    Sums,
    Y,
    finish,
    without_spills,
)

ENCRYPT, LAST = 1, 2  # bits of gcm_task


class Short:
    def __init__(self, n: Steps) -> None:
        self.n, self.k = n, n.k
        k, w = n.k, n.w
        self.out, self.state, self.key, self.text, self.length, self.task = k.args
        self.sums: Sums = {}
        self.y = n.mirror(n.load(self.state, Y))  # until a block has taken it along
        self.sealing = self.mask_of(self.flag(ENCRYPT))

        # The last piece also hashes an unfinished block, and the lengths.
        last = self.flag(LAST)
        padded = k.gpr(f"add {w(OUT)}, {w(self.length)}, {w(last)}, lsr #27")
        self.hashed = k.gpr(f"and {OUT}, {padded}, #0xf0")
        self.power = k.gpr(f"sub {OUT}, {self.key}, {self.hashed}")
        lengths = n.logic("and", n.left(n.load(self.state, LENGTHS), 3, 64), self.mask_of(last))
        finish(n.add_products(self.sums, [lengths], n.powers(self.key, POWERS_END - 16, 1)))

    def flag(self, bit: int) -> Reg:
        """A bit of the task, as a 32-bit mask."""
        w = self.n.w
        return self.k.gpr(f"sbfx {w(OUT)}, {w(self.task)}, #{bit.bit_length() - 1}, #1")

    def mask_of(self, flag: Reg) -> Reg:
        return self.k.vec(f"dup {OUT}.4s, {flag:w}" if self.n.a64 else f"vdup.32 {OUT}, {flag}")

    def hash(self, blocks: list[Reg]) -> None:
        n = self.n
        first, *others = map(n.mirror, blocks)
        powers = n.powers(self.power, POWERS_END, len(blocks))
        finish(n.add_products(self.sums, [n.xor(first, self.y), *others], powers))
        self.k.emit(f"movi {self.y.out:d}, #0" if n.a64 else f"vmov.i8 {self.y.out}, #0")
        n.advance(self.power, 16 * len(blocks))

    def take(self, pads: list[Reg]) -> None:
        """One or two whole blocks."""
        n = self.n
        given = [n.read(self.text, i) for i in range(len(pads))]
        made = [n.xor(block, pad) for block, pad in zip(given, pads, strict=True)]
        for i, block in enumerate(made):
            n.write(self.out, i, block)
        self.hash([n.insert("bit", *both, self.sealing) for both in zip(given, made, strict=True)])
        n.pass_over(len(pads), self.out, self.text)
        self.k.emit(f"subs {self.length.out}, {self.length}, #{16 * len(pads)}")

    def move_bytes(self, other: Reg, *, inward: bool) -> None:
        """Copies 1 to 15 bytes to or from the state's partial block, without a branch: a piece
        that the length lacks is copied onto itself."""
        n, k = self.n, self.k
        partial = k.gpr(f"add {OUT}, {self.state}, #{PARTIAL}")
        for size, suffix in ((8, ""), (4, ""), (2, "h"), (1, "b")):
            at = k.gpr(f"and {OUT}, {self.length}, #{0x1F & -2 * size}")
            k.emit(f"tst {self.length}, #{size}")
            if n.a64:
                base = k.gpr(f"csel {OUT}, {other}, {partial}, ne")
            else:
                base = k.copy(partial)
                k.emit(f"movne {base.rw}, {other}")
            source, target = (base, partial) if inward else (partial, base)
            view = "x" if size == 8 else "w"
            for offset in [at] if n.a64 or size < 8 else [at, k.gpr(f"add {OUT}, {at}, #4")]:
                piece = k.gpr(f"ldr{suffix} {OUT:{view * n.a64}}, [{source}, {offset}]")
                k.emit(f"str{suffix} {piece:{view * n.a64}}, [{target}, {offset}]")

    def take_bytes(self, pad: Reg) -> Reg:
        """Leaves the ciphertext and then key stream in the partial block; gives it with zeros."""
        n, k = self.n, self.k
        partial = k.at(self.state, PARTIAL, 16)
        k.store(partial, n.splat(0))
        self.move_bytes(self.text, inward=True)
        given = k.load(partial, k.vec())
        made = n.xor(given, pad)
        k.store(partial, made)
        self.move_bytes(self.out, inward=False)
        ones = k.gpr(f"sub {OUT}, {n.constants([[255] * 16, [0] * 16])}, {self.length}")
        used = n.load_bytes(k.gpr(f"add {OUT}, {ones}, #16"))
        ciphertext = n.insert("bit", given, made, self.sealing)
        k.store(partial, n.insert("bit", made, ciphertext, used))
        return n.logic("and", ciphertext, used)


def short_text(arch: Arch) -> Function:
    n = Steps(
        arch,
        "size_t ncv_gcm_pmull_short(uint8_t *out, gcm_state *state, const gcm_key *key, "
        "const uint8_t *in, size_t len, gcm_task task)",
        "As `crypt` in src/gcm/backend.h, for less than eight blocks.",
    )
    k, s = n.k, Short(n)
    k.cores = ["cortex-a53", "cortex-a76"] if n.a64 else ["cortex-a53-aarch32"]
    four, empty, after_pair, end, after_block, tag, done = (k.label() for _ in range(7))

    def branch_on(test: str, condition: str, label: Label) -> None:
        k.emit(test)
        n.branch(condition, label)

    counter, common = n.first_counter(s.state), n.common_keys(s.key)
    branch_on(f"cmp {s.length}, #0", "eq", empty)

    k.place(four)
    j0 = n.load(s.state, J0)
    x = [*(n.counter_block(j0, counter) for _ in range(4)), k.copy(j0)]
    k.emit(f"strb {n.w(k.gpr(f'mov {OUT}, #1'))}, {k.at(s.state, HAS_MASK, 1).out}")
    detour = n.ask_for_extra_rounds(s.key, common)
    finish(n.common_rounds(x, common))
    last_key = n.last_key(common)
    for lane in x:
        n.add_to(lane, last_key)
    k.store(k.at(s.state, MASK, 16), x[4])
    branch_on(f"cmp {s.length}, #32", "lo", end)
    s.take(x[:2])
    branch_on(f"cmp {s.length}, #32", "lo", after_pair)
    s.take(x[2:4])
    n.branch("ne", four)

    k.place(tag)
    branch_on(f"cmp {s.hashed}, #0", "eq", done)
    y = k.vec()
    finish(n.reduce(y, s.sums))
    mask = n.logic("and", n.load(s.state, MASK), s.mask_of(s.flag(LAST)))
    k.store(k.at(s.state, Y, 16), n.xor(n.mirror(y), mask))
    k.jump(done)

    n.extra_rounds(x, s.key, common, detour)

    k.place(after_pair)
    k.assign(x[0], x[2])
    k.assign(x[1], x[3])
    k.place(end)
    branch_on(f"cmp {s.length}, #16", "lo", after_block)
    s.take(x[:1])
    k.assign(x[0], x[1])
    k.place(after_block)
    branch_on(f"cmp {s.length}, #0", "eq", tag)
    ciphertext = s.take_bytes(x[0])
    branch_on(f"tst {n.w(s.task)}, #{LAST}", "eq", tag)
    s.hash([ciphertext])
    k.jump(tag)

    # With no text, y goes along with the lengths, and only the mask may need AES.
    k.place(empty)
    branch_on(f"tst {n.w(s.task)}, #{LAST}", "eq", done)
    s.hash([n.splat(0)])
    has_mask = k.gpr(f"ldrb {n.w(OUT)}, {k.at(s.state, HAS_MASK, 1)}")
    branch_on(f"cmp {has_mask}, #0", "eq", four)
    k.jump(tag)

    k.place(done)
    k.returns(k.gpr(f"mov {OUT}, #0"))
    return without_spills(build(k, [Tuning(horizon=24, stretch=2, vector_first=True)]))
