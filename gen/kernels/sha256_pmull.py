"""SHA-256 compression with ARMv8's instructions, in both instruction sets.

An in-order core waits five cycles for each four rounds, so the schedule has to fill those gaps.
"""

from collections.abc import Callable
from functools import partial

from gen.asm import OUT, Kernel, Reg, Tuning, assembly_file, build
from gen.kernels.sha2_machines import Aarch64, Arm, Armv7

PROTOTYPE = (
    "void ncv_sha256_pmull(uint32_t state[8], const uint8_t *blocks, size_t count, "
    "const uint32_t k[64])"
)


def block(m: Arm, abcd: Reg, efgh: Reg, blocks: Reg, constants: Callable[[int], Reg]) -> None:
    k = m.k
    with k.step("load"):
        start = k.copy(abcd), k.copy(efgh)
        w = [m.next_words(blocks) for _ in range(4)]
    for i in range(16):
        w0, w4, w8, w12 = (w[(i + j) % 4] for j in range(4))
        with k.step("four rounds"):
            wk = m.add(w0, constants(i), k.vec())
            before = k.copy(abcd) if i else start[0]
            m.sha256("h", abcd, efgh, wk)
            m.sha256("h2", efgh, before, wk)
        if i < 12:
            with k.step("schedule"):
                m.sha256("su0", w0, w4)
                m.sha256("su1", w0, w8, w12)
    with k.step("add to the state"):
        m.add(abcd, start[0])
        m.add(efgh, start[1])


def compress(machine: type[Arm], core: str, held_count: int) -> str:
    k = Kernel(machine.arch, PROTOTYPE, core, doc="count is at least 1.")
    state_at, blocks, count, constants = k.args
    m, top = machine(k), k.label()
    halves = [k.at(state_at, at, 16) for at in (0, 16)]
    abcd, efgh = (k.copy(k.load(half, k.vec())) for half in halves)
    # Constants for which there is no register are loaded again for each block.
    held = [k.load(k.at(constants, 16 * i, 16), k.vec()) for i in range(held_count)]
    k.place(top)
    rest = k.gpr(f"add {OUT}, {constants}, #{16 * len(held)}")
    block(m, abcd, efgh, blocks, lambda i: held[i] if i < len(held) else m.next_constants(rest))
    with k.step("loop"):
        k.emit(f"subs {count.out}, {count}, #1")
        k.branch(f"b{'.' * (machine is Aarch64)}ne {top.name}", top)
    for half, words in zip(halves, (abcd, efgh), strict=True):
        k.store(half, words)
    kernel = build(k, [Tuning(stretch=2.5)])
    return assembly_file(__name__, "SHA-256 with the SHA-2 instructions.", kernel, crypto=True)


FILES = {
    "sha256_pmull_armv7.S": partial(compress, Armv7, "cortex-a53-aarch32", 5),
    "sha256_pmull_aarch64.S": partial(compress, Aarch64, "cortex-a53", 12),
}
