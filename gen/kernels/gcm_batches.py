"""The loops of AES-GCM over batches of eight blocks, on ARMv8's AES and PMULL instructions."""

from collections.abc import Iterable

from ..asm import AARCH64, OUT, Arch, Function, Reg, Tuning, build
from .gcm_steps import (
    BATCH_POWERS,
    J0,
    LANES,
    ROUND_KEYS,
    Pauses,
    Steps,
    Sums,
    Y,
    finish,
    interleave,
    without_spills,
)

PACE = 0.42  # A batch has 34 steps of text and hash for its 80 of AES.


def loop_kernel(arch: Arch, suffix: str, sealing: bool, cores: list[str]) -> Steps:
    verb, doc = ("seal", "Encrypts") if sealing else ("open", "Decrypts")
    n = Steps(
        arch,
        f"void ncv_gcm_pmull_{verb}{suffix}(uint8_t *out, gcm_state *state, const gcm_key *key, "
        "const uint8_t *in, size_t batches)",
        f"{doc} batches >= 1 of eight blocks from the state's next counter, and hashes them into "
        "its y. Each byte is read once.",
    )
    n.k.cores = cores
    n.k.disjoint(n.k.args[2])
    return n


def in_vectors(arch: Arch, sealing: bool, tunings: Iterable[Tuning]) -> Function:
    """Eight lanes, for any key. The integer unit makes the counter blocks, on the stack.

    Cores that reorder have a second vector unit to fill, so on AArch64 AES runs a batch ahead of
    the text and its hash. ARMv7 has registers only for one thing after the other.
    """
    n = loop_kernel(arch, "", sealing, ["cortex-a76" if arch is AARCH64 else "cortex-a53-aarch32"])
    k = n.k
    out, state, key, text, batches = k.args
    blocks, j0, counter = k.stack(16 * LANES), n.load(state, J0), n.first_counter(state)
    places = [blocks.part(16 * i, 16) for i in range(LANES)]
    for place in places:
        k.store(place, j0)
    x = [n.counter_block(j0, counter) for _ in places]
    y, common = n.mirror(n.load(state, Y)), n.common_keys(key)
    pads = [k.vec() for _ in x]
    detours = []

    def encrypt(beside: Pauses) -> None:
        detours.append(n.ask_for_extra_rounds(key, common))
        for place in places:
            k.store(place.part(12, 4), n.count(counter))
        interleave(n.common_rounds(x, common), beside, PACE)
        last_key = n.last_key(common)
        for pad, lane in zip(pads, x, strict=True):
            k.assign(pad, n.xor(lane, last_key))

    def take_batch() -> Pauses:
        sums: Sums = {}
        for first in range(0, LANES, 2):
            pair = []
            for i, given in [(i, n.read(text, i)) for i in (first, first + 1)]:
                made = n.xor(given, pads[i])
                n.write(out, i, made)
                pair.append(n.mirror(made if sealing else given))
                yield
            pair[0] = pair[0] if first else n.xor(pair[0], y)
            yield from n.add_products(sums, pair, n.powers(key, BATCH_POWERS + 16 * first, 2))
        yield from n.reduce(y, sums)
        n.pass_over(LANES, out, text)

    def go_on() -> None:
        for place, lane in zip(places, x, strict=True):
            k.load(place, lane)
        k.emit(f"subs {batches.out}, {batches}, #1")

    top, last, done = k.label(), k.label(), k.label()
    if n.a64:
        encrypt(iter(()))
        go_on()
        n.branch("eq", last)
        k.place(top)
        encrypt(take_batch())
    else:
        k.place(top)
        encrypt(iter(()))
        finish(take_batch())
    go_on()
    n.branch("ne", top)
    if n.a64:
        k.place(last)
        finish(take_batch())
    k.store(k.at(state, Y, 16), n.mirror(y))
    with k.step("wipe"):  # A hashed IV makes the counter blocks secret.
        zero = n.splat(0)
        for place in places:
            k.store(place, zero)
    k.jump(done)
    for way in detours:
        n.extra_rounds(x, key, common, way)
    k.place(done)
    return without_spills(build(k, list(tunings)))


def in_words(rounds: int, sealing: bool, tunings: Iterable[Tuning]) -> Function:
    """For in-order AArch64 cores, where a vector load stops all else. Keys and powers stay in
    registers, which leaves room for two lanes, and the text goes through general registers."""
    n = loop_kernel(AARCH64, str(32 * (rounds - 6)), sealing, ["cortex-a53"])
    k = n.k
    out, state, key, text, batches = k.args
    keys = [n.load(key, ROUND_KEYS + 16 * i) for i in range(rounds)]
    last_key = [k.load(k.at(key, ROUND_KEYS + 16 * rounds + 8 * i, 8)) for i in range(2)]
    powers = [n.powers(key, BATCH_POWERS + 16 * i, 2) for i in range(0, LANES, 2)]
    y = n.mirror(n.load(state, Y))

    # With each lane's bytes reversed, the last one counts.
    counter, one = n.reverse(n.load(state, J0), 32, 8), k.copy(n.splat(0))
    k.emit(f"ins {counter.rw}.s[3], {n.first_counter(state):w}")
    k.emit(f"ins {one.rw}.s[3], {k.gpr(f'mov {OUT}, #1'):w}")

    def xor(a: Reg, b: Reg) -> Reg:
        return k.gpr(f"eor {OUT}, {a}, {b}")

    def encrypt(pads: list[list[Reg]]) -> Pauses:
        """Sets the words of the next two blocks of key stream, but for the last round key."""
        x = []
        for _ in pads:
            x.append(n.reverse(counter, 32, 8))
            k.emit(f"add {counter.out}.4s, {counter}.4s, {one}.4s")
        for round_key in keys:
            for lane in x:
                n.round(lane, round_key, last=round_key is keys[-1])
            yield
        for lane, (first, second) in zip(x, pads, strict=True):
            k.emit(f"fmov {first.out}, {lane:d}")
            k.emit(f"umov {second.out}, {lane}.d[1]")

    def crypt(index: int, pad: list[Reg]) -> list[Reg]:
        """Writes a block, and gives the words of its ciphertext as an element."""
        given = [k.gpr(f"ldr {OUT}, {k.at(text, 16 * index + 8 * i, 8)}") for i in range(2)]
        made = [xor(xor(*terms), p) for *terms, p in zip(given, last_key, pad, strict=True)]
        k.emit(f"stp {made[0]}, {made[1]}, {k.at(out, 16 * index, 16).out}")
        return [k.gpr(f"rev {OUT}, {word}") for word in (made if sealing else given)]

    def take_pair(sums: Sums, pair: int, words: list[list[Reg]]) -> Pauses:
        yield
        a, b = (n.from_words(*element) for element in words)
        folded = n.from_words(*(xor(*element) for element in words)) if pair else None
        yield from n.add_products(sums, [a if pair else n.xor(a, y), b], powers[pair], folded)
        if pair == len(powers) - 1:
            yield from n.reduce(y, sums)

    # AES runs a pair ahead, so that the hash always has rounds beside it.
    pads = [[k.gpr(), k.gpr()] for _ in range(2)]
    finish(encrypt(pads))
    top = k.label()
    k.place(top)
    sums: Sums = {}
    for pair in range(LANES // 2):
        with k.step("text"):
            words = [crypt(2 * pair + i, pad) for i, pad in enumerate(pads)]
        interleave(encrypt(pads), take_pair(sums, pair, words), 10 / rounds)
    n.pass_over(LANES, out, text)
    k.emit(f"subs {batches.out}, {batches}, #1")
    n.branch("ne", top)
    k.store(k.at(state, Y, 16), n.mirror(y))
    return without_spills(build(k, list(tunings)))
