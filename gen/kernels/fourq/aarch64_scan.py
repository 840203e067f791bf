"""Table scans for AArch64. Each reads every entry, whatever the digit."""

from ...asm import OUT, Kernel, Reg
from .formulas import Table
from .neon import GROUPS, Neon, piece
from .radix26 import LIMBS

LANES = [f"{2 * len(group)}s" for group in GROUPS]
BYTES = [f"{8 * len(group)}b" for group in GROUPS]


def in_neon(k: Kernel, elements: int) -> None:
    out, table, count, digit = k.args
    size = Neon.size
    found = [[k.vec() for _ in GROUPS] for _ in range(elements)]
    places = [(i, g, reg) for i, element in enumerate(found) for g, reg in enumerate(element)]
    for *_, reg in places:
        k.undefined(reg)  # one entry replaces every bit
    wanted = k.gpr(f"lsr {OUT}, {digit}, #1")

    with k.loop(count), k.step("scan"):
        k.emit(f"subs {wanted.out}, {wanted}, #1")
        mask = k.vec(f"dup {OUT}.2d, {k.gpr(f'csetm {OUT}, cc')}")
        for i, g, reg in places:
            next_one, b = k.load(piece(k.at(table, size * i, size), g), k.vec()), BYTES[g]
            k.emit(f"bit {reg.rw}.{b}, {next_one}.{b}, {mask}.{b}")
        k.emit(f"add {table.out}, {table}, #{size * elements}")

    with k.step("negate"):
        odd = k.vec(f"dup {OUT}.2d, {k.gpr(f'sbfx {OUT}, {digit}, #0, #1')}")
        for g, (first, second, t) in enumerate(zip(*found[:3], strict=True)):
            b, s, old = BYTES[g], LANES[g], k.copy(first)
            k.emit(f"bit {first.rw}.{b}, {second}.{b}, {odd}.{b}")
            k.emit(f"bit {second.rw}.{b}, {old}.{b}, {odd}.{b}")
            k.emit(f"eor {t.out}.{b}, {t}.{b}, {odd}.{b}")
            k.emit(f"sub {t.out}.{s}, {t}.{s}, {odd}.{s}")
        for i, g, reg in places:
            k.store(piece(k.at(out, size * i, size), g), reg)


def _gather(k: Kernel, shape: Table, first: int, words: int) -> list[Reg]:
    """Consecutive words of the chosen entry."""
    *_, table, digit = k.args
    found: list[Reg] = []
    base, moved = table, 0
    for i in range(shape.count):
        offset = Neon.size * shape.elements * i + 8 * first
        if offset + 8 * words - moved > 512:  # the reach of ldp
            base, moved = k.address(k.at(table, offset, 0)), offset
        if i:
            k.emit(f"cmp {digit}, #{2 * i}")
        for w in range(0, words, 2):
            pair = [k.gpr() for _ in range(min(2, words - w))]
            memory = k.at(base, offset - moved + 8 * w, 8 * len(pair))
            names = ", ".join(f"{reg.out}" for reg in pair)
            k.emit(f"{'ldp' if len(pair) == 2 else 'ldr'} {names}, {memory}")
            if i:
                pair = [k.gpr(f"csel {OUT}, {r}, {found[w + n]}, hs") for n, r in enumerate(pair)]
            found[w : w + 2] = pair
    return found


def in_general_registers(k: Kernel, shape: Table) -> None:
    """For a kernel whose last arguments are the result, the table and the digit."""
    *_, out, _, digit = k.args

    def choose(odd: Reg, even: Reg) -> Reg:
        return k.gpr(f"csel {OUT}, {odd}, {even}, ne")

    def minus(limb: Reg) -> Reg:
        low, high = (
            k.gpr(f"neg {OUT:w}, {limb:w}"),
            k.gpr(f"and {OUT}, {limb}, #0xffffffff00000000"),
        )
        return k.gpr(f"sub {OUT}, {low}, {high}")

    def store(first: int, words: list[Reg]) -> None:
        for w in range(0, len(words) - 1, 2):
            k.emit(f"stp {words[w]}, {words[w + 1]}, {k.at(out, 8 * (first + w), 16).out}")
        if len(words) % 2:
            k.store(k.at(out, 8 * (first + len(words) - 1), 8), words[-1])

    with k.step("scan"):
        found = _gather(k, shape, 0, 2 * LIMBS)
        k.emit(f"tst {digit}, #1")
        store(0, [choose(found[w - LIMBS], reg) for w, reg in enumerate(found)])
        found = _gather(k, shape, 2 * LIMBS, (shape.elements - 2) * LIMBS)
        k.emit(f"tst {digit}, #1")
        store(2 * LIMBS, [choose(minus(reg), reg) for reg in found[:LIMBS]] + found[LIMBS:])
