"""Selects two entries of a comb in one pass over all of it.

Compilers put all of an entry's loads before its selections, which idles in-order cores.
"""

from ...asm import OUT, Arch, Kernel, Reg
from ...tables.x25519_comb import LARGE

ENTRY_BYTES = 96
ENTRIES = 1 << LARGE.teeth - 1
PASS_WORDS = 6  # of an entry, in one pass through the general registers
GROUP = 8  # entries in one turn of the loop

PROTOTYPE = """void ncv_x25519_scan_neon(void *words, const void *comb, uint32_t first,
                                         uint32_t second, uint32_t entries)"""
DOC = f"""words[i][0] and words[i][1] become word i of the entries `first` and `second`.
`entries` is a multiple of {GROUP}."""


def scan(arch: Arch, cores: list[str]) -> Kernel:
    k = Kernel(arch, PROTOTYPE, cores, doc=DOC)
    out, comb, first, second, entries = k.args
    size = 16 if arch.name == "aarch64" else 8  # on ARMv7 a Q selection takes as long as two D

    def operate(name: str, to: str, *sources: Reg | str) -> str:
        if size == 8:
            return f"v{name} {to}, " + ", ".join(f"{source}" for source in sources)
        name, _, lanes = {"ceq.i32": "cmeq.4s", "add.i32": "add.4s"}.get(name, name).partition(".")
        return f"{name} " + ", ".join(f"{reg}.{lanes or '16b'}" for reg in (to, *sources))

    def spread(value: Reg) -> Reg:
        return k.dreg(f"dup {OUT}.4s, {value:w}" if size == 16 else f"vdup.32 {OUT}, {value}")

    def small(value: int) -> Reg:
        return k.dreg(f"movi {OUT}.4s, #{value}" if size == 16 else f"vmov.i32 {OUT}, #{value}")

    indices, counter, one = [spread(first), spread(second)], small(0), small(1)
    found = [[small(0) for _ in range(0, ENTRY_BYTES, size)] for _ in indices]
    view = "w" if size == 16 else ""
    groups = k.gpr(f"lsr {OUT:{view}}, {entries:{view}}, #{GROUP.bit_length() - 1}")
    with k.loop(groups), k.step("scan"):
        for entry in range(GROUP):
            masks = [k.dreg(operate("ceq.i32", f"{OUT}", counter, index)) for index in indices]
            k.emit(operate("add.i32", f"{counter.out}", counter, one))
            for n, regs in enumerate(zip(*found, strict=True)):
                part = k.load(k.at(comb, ENTRY_BYTES * entry + size * n, size), k.dreg())
                for reg, mask in zip(regs, masks, strict=True):
                    k.emit(operate("bit", f"{reg.rw}", part, mask))
        k.emit(f"add {comb.out}, {comb}, #{GROUP * ENTRY_BYTES}")
    with k.step("store"):
        for n, (a, b) in enumerate(zip(*found, strict=True)):
            for half, reg in enumerate((a, b)):
                zipped = size == 16 and k.vec(f"zip{half + 1} {OUT}.2d, {a}.2d, {b}.2d")
                k.store(k.at(out, size * (2 * n + half), size), zipped or reg)
    return k


def scan_in_general_registers(k: Kernel, out: Reg, comb: Reg, indices: list[Reg]) -> None:
    """The same for a large comb on AArch64, to run beside NEON arithmetic."""
    for first in range(0, ENTRY_BYTES // 8, PASS_WORDS):
        found: list[list[Reg]] = []
        for entry in range(ENTRIES):
            start = ENTRY_BYTES * entry + 8 * first
            words = [k.load(k.at(comb, start + 8 * w, 8)) for w in range(PASS_WORDS)]
            if not entry:
                found = [words, words]
                continue
            for lane, index in enumerate(indices):
                k.emit(f"cmp {index:w}, #{entry}")
                pairs = zip(words, found[lane], strict=True)
                found[lane] = [k.gpr(f"csel {OUT}, {new}, {old}, eq") for new, old in pairs]
        for w, (a, b) in enumerate(zip(*found, strict=True), first):
            k.emit(f"stp {a}, {b}, {k.at(out, 16 * w, 16).out}")


def scan_one_in_neon(k: Kernel, out: Reg, comb: Reg, index: Reg) -> None:
    """One entry of a large comb on AArch64, to run beside scalar arithmetic."""
    remaining, one = k.vec(f"dup {OUT}.4s, {index:w}"), k.vec(f"movi {OUT}.4s, #1")
    offsets, group = range(0, ENTRY_BYTES, 16), comb
    found = [k.copy(k.load(k.at(comb, offset, 16), k.vec())) for offset in offsets]
    for entry in range(1, ENTRIES):
        remaining = k.vec(f"sub {OUT}.4s, {remaining}.4s, {one}.4s")
        mask = k.vec(f"cmeq {OUT}.4s, {remaining}.4s, #0")
        if entry % GROUP == 0:  # for the reach of ldp
            group = k.address(k.at(comb, ENTRY_BYTES * entry, 0))
        for n in range(0, len(found), 2):
            parts, start = (k.vec(), k.vec()), ENTRY_BYTES * (entry % GROUP) + 16 * n
            k.emit(f"ldp {parts[0].out:q}, {parts[1].out:q}, {k.at(group, start, 32)}")
            for reg, part in zip(found[n : n + 2], parts, strict=True):
                k.emit(f"bit {reg.rw}.16b, {part}.16b, {mask}.16b")
    for reg, offset in zip(found, offsets, strict=True):
        k.store(k.at(out, offset, 16), reg)
