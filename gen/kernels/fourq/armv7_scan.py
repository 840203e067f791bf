"""Table scans for ARMv7. Each reads every entry, whatever the digit."""

from ...asm import OUT, Kernel, Reg
from .formulas import Table
from .neon import Neon, piece


def in_neon(k: Kernel, elements: int) -> None:
    out, table, count, digit = k.args
    size = Neon.size
    found = [[k.dreg(), k.vec(), k.vec()] for _ in range(elements)]
    for reg in (reg for element in found for reg in element):
        k.undefined(reg)  # one entry replaces every bit
    wanted = k.gpr(f"lsr {OUT}, {digit}, #1")

    with k.loop(count), k.step("scan"):
        k.emit(f"sub {wanted.out}, {wanted}, #1")
        k.emit(f"asr {(below := k.gpr()).out}, {wanted}, #31")
        k.emit(f"bic {wanted.out}, {wanted}, {below}, lsl #31")  # so it turns negative only once
        mask = k.vec(f"vdup.32 {OUT}, {below}")
        for reg in (reg for element in found for reg in element):
            next_one = k.vec() if reg.size == 2 else k.dreg()
            k.emit(f"vld1.64 {{{next_one.out}}}, [{table.rw}:64]!", k.at(table, 0, 8 * reg.size))
            k.emit(f"vbit {reg.rw}, {next_one}, {mask if reg.size == 2 else mask.lo}")

    with k.step("negate"):
        odd = k.vec(f"vdup.32 {OUT}, {k.gpr(f'sbfx {OUT}, {digit}, #0, #1')}")
        for g, (first, second, t) in enumerate(zip(*found[:3], strict=True)):
            sign, old = odd if g else odd.lo, k.copy(first)
            k.emit(f"vbit {first.rw}, {second}, {sign}")
            k.emit(f"vbit {second.rw}, {old}, {sign}")
            k.emit(f"veor {t.out}, {t}, {sign}")
            k.emit(f"vsub.i32 {t.out}, {t}, {sign}")
        for i, element in enumerate(found):
            for g, reg in enumerate(element):
                k.store(piece(k.at(out, size * i, size), g), reg)


def _gather(k: Kernel, shape: Table, offsets: list[int]) -> list[Reg]:
    """Whole limbs of the chosen entry. A conditional move takes the same time either way."""
    *_, table, digit = k.args
    found: list[Reg] = []
    base, moved = table, 0
    for i in range(shape.count):
        if i:
            k.emit(f"cmp {digit}, #{2 * i}")
        for n, offset in enumerate(offsets):
            at = Neon.size * shape.elements * i + offset
            pair = k.gpr(), k.gpr()
            if at - moved > 255:  # the reach of ldrd
                moved = at & ~255
                base = k.address(k.at(table, moved, 0))
            k.emit(f"ldrd {pair[0].out}, {pair[1].out}, {k.at(base, at - moved, 8)}")
            if i:
                for old, new in zip(found[2 * n :], pair, strict=False):
                    k.emit(f"movhs {old.rw}, {new}")
            else:
                found += pair
    return found


def in_general_registers(k: Kernel, shape: Table) -> None:
    """For a kernel whose last arguments are the result, the table and the digit."""
    *_, out, _, digit = k.args

    def store(offsets: list[int], words: list[Reg]) -> None:
        for n, word in enumerate(words):
            k.store(k.at(out, offsets[n // 2] + 4 * (n % 2), 4), word)

    with k.step("scan"):
        for limb in range(0, Neon.size, 8):
            offsets = [limb, Neon.size + limb]
            found = _gather(k, shape, offsets)
            k.emit(f"tst {digit}, #1")
            for total, difference in (found[::2], found[1::2]):
                old = k.copy(total)
                k.emit(f"movne {total.rw}, {difference}")
                k.emit(f"movne {difference.rw}, {old}")
            store(offsets, found)
        for first in range(2 * Neon.size, shape.elements * Neon.size, 16):
            offsets = [*range(first, shape.elements * Neon.size, 8)][:2]
            found = _gather(k, shape, offsets)
            if of_t := found[: max(3 * Neon.size - first, 0) // 4]:
                k.emit(f"tst {digit}, #1")
            for word in of_t:
                k.emit(f"rsbne {word.rw}, {word}, #0")
            store(offsets, found)
