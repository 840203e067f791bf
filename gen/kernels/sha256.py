"""SHA-256 compression for processors without its instructions.

The rounds run in the integer pipeline. The vector unit extends the message schedule beside them,
and passes W[t] + K[t] through the stack.
"""

from collections.abc import Callable
from functools import partial

from gen.asm import OUT, Kernel, Mem, Reg, assembly_file
from gen.kernels.sha2_machines import Aarch64, Armv7, Avx2, Machine, Sse
from gen.tables.hashes import SHA256

SMALL0, SMALL1, BIG0, BIG1 = SHA256.rotations
PARAMETERS = "uint32_t state[8], const uint8_t block[64], const uint32_t k[64]"

Places = Callable[[int], Mem]
"""Where W + K stands for each of the next four groups of four rounds."""


def one_round(m: Machine, state: list[Reg], b_xor_c: Reg, wk: Mem) -> Reg:
    """Leaves the new a in h and the new e in d. Returns the next round's b ^ c."""
    a, b, _, d, e, f, g, h = state
    a_xor_b = a  # until `vote` has run

    def choose() -> None:
        m.word("add", h, wk, h)
        choice = m.word("eor", f, g)
        m.word("and", choice, e, choice)
        m.word("eor", choice, g, choice)
        m.word("add", h, choice, h)

    def vote() -> None:
        nonlocal a_xor_b
        a_xor_b = m.word("eor", a, b)
        majority = m.word("and", b_xor_c, a_xor_b)
        m.word("eor", majority, b, majority)
        m.word("add", h, majority, h)

    m.k.alternate(choose, partial(m.add_big_sigma, h, e, BIG1))
    m.word("add", d, h, d)
    m.k.alternate(vote, partial(m.add_big_sigma, h, a, BIG0))
    return a_xor_b


class Schedule:
    """The last sixteen words, in four vectors."""

    def __init__(self, m: Machine, blocks: list[Reg], constants: Reg, places: Places) -> None:
        self.m, self.constants, self.w = m, constants, list[Reg]()
        with m.k.step("load"):
            for i in range(4):
                self.w.append(m.next_words(*blocks))
                self.publish(i, places(i))

    def publish(self, i: int, place: Mem) -> None:
        with self.m.k.step("add constants"):
            self.m.store(place, self.m.add(self.m.next_constants(self.constants), self.w[i]))

    def extend(self, i: int) -> None:
        """Replaces four words by those sixteen later, of which the last two need the first two."""
        m, (w0, w4, w8, w12) = self.m, (self.w[(i + j) % 4] for j in range(4))
        with m.k.step("schedule"):
            w1 = m.slide(w0, w4)
            m.add(w0, m.slide(w8, w12))
            m.add(w0, m.quad.small_sigma(w1, SMALL0))
            m.add_pair_sigma(w0, 0, w12, SMALL1)
            m.add_pair_sigma(w0, 1, w0, SMALL1)


def sixteen_rounds(
    m: Machine, state: list[Reg], places: Places, more: tuple[Schedule, Places] | None = None
) -> None:
    with m.k.step("round"):
        b_xor_c = m.word("eor", state[1], state[2])

    def four_rounds(i: int) -> None:
        nonlocal b_xor_c
        for t in range(4):
            with m.k.step("round"):
                rotated = [state[(j - 4 * i - t) % 8] for j in range(8)]
                b_xor_c = one_round(m, rotated, b_xor_c, places(i).part(4 * t, 4))

    for i in range(4):
        if more:
            schedule, later = more
            m.k.alternate(partial(four_rounds, i), partial(schedule.extend, i))
            schedule.publish(i, later(i))
        else:
            four_rounds(i)


def load_state(k: Kernel, state_at: Reg) -> list[Reg]:
    with k.step("load"):
        return [k.copy(k.load(k.at(state_at, 4 * i, 4))) for i in range(8)]


def add_to_state(m: Machine, state_at: Reg, state: list[Reg]) -> None:
    with m.k.step("add to the state"):
        for i, word in enumerate(state):
            place = m.k.at(state_at, 4 * i, 4)
            m.k.store(place, m.word("add", word, place, word))


def one_block(machine: type[Machine], backend: str) -> Kernel:
    k = Kernel(machine.arch, f"void ncv_sha256_block_{backend}({PARAMETERS})", machine.cores)
    state_at, block, constants = k.args
    m, ring = machine(k), k.stack(64)

    def places(i: int) -> Mem:
        return ring.part(16 * i, 16)

    schedule = Schedule(m, [block], constants, places)
    state = load_state(k, state_at)
    if machine is Armv7:
        k.park(state_at)
    with k.loop(k.gpr(f"mov {OUT}, {3 if machine is Sse else '#3'}")):
        sixteen_rounds(m, state, places, (schedule, places))
    sixteen_rounds(m, state, places)
    add_to_state(m, state_at, state)
    return k


def armv7() -> str:
    return assembly_file(__name__, "One block of SHA-256.", one_block(Armv7, "neon"))


def aarch64() -> str:
    return assembly_file(__name__, "One block of SHA-256.", one_block(Aarch64, "neon"))


def sse() -> str:
    return assembly_file(__name__, "One block of SHA-256, with SSSE3.", one_block(Sse, "sse"))


def avx2() -> str:
    """The first block's rounds hide the schedules of both, which therefore stay whole."""
    prototype = f"void ncv_sha256_blocks_avx2({PARAMETERS}, const uint8_t next[64])"
    k = Kernel(Avx2.arch, prototype, doc="If `next` is `block`, there is no second block.")
    state_at, block, constants, following = k.args
    m, whole = Avx2(k), k.stack(512)

    def places(at: Reg, offset: int = 0) -> Places:
        return lambda i: k.at(at, offset + 32 * i, 32)

    distance = k.copy(following)
    k.emit(f"sub {distance.rw}, {block}")
    schedule = Schedule(m, [block, following], constants, lambda i: whole.part(32 * i, 32))
    state, at = load_state(k, state_at), k.copy(k.address(whole))
    k.park(state_at, distance)
    with k.loop(k.gpr(f"mov {OUT:d}, 3")):
        sixteen_rounds(m, state, places(at), (schedule, places(at, 128)))
        k.emit(f"add {at.rw}, 128")
    k.emit("vzeroupper", *schedule.w).removable = False
    sixteen_rounds(m, state, places(at))
    add_to_state(m, state_at, state)

    done = k.label()
    k.emit(f"test {distance}, {distance}")
    k.branch(f"jz {done.name}", done)
    at = k.copy(k.address(whole))
    with k.loop(k.gpr(f"mov {OUT:d}, 4")):
        sixteen_rounds(m, state, places(at, 16))
        k.emit(f"add {at.rw}, 128")
    add_to_state(m, state_at, state)
    k.place(done)
    return assembly_file(__name__, "One or two blocks of SHA-256, with AVX2 and BMI2.", k)


FILES = {
    "sha256_armv7.S": armv7,
    "sha256_aarch64.S": aarch64,
    "sha256_sse_x86_64.S": sse,
    "sha256_avx2_x86_64.S": avx2,
}
