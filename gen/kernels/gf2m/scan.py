"""Table scans in general registers, to run beside vector code. Each reads every entry."""

from itertools import pairwise

from gen.asm import AARCH64, GPR, OUT, Kernel, Mem, Reg

# What one pass over the entries keeps in registers.
PASS_BYTES = {"aarch64": 80, "armv7": 16}


def entry_index(k: Kernel, digit: Reg) -> Reg:
    """|digit| / 2, for an odd digit."""
    view = "w" if k.arch is AARCH64 else ""
    folded = k.gpr(f"eor {OUT:{view}}, {digit:{view}}, {digit:{view}}, asr #31")
    return k.gpr(f"lsr {OUT:{view}}, {folded:{view}}, #1")


def _load(k: Kernel, memory: Mem) -> list[Reg]:
    """Eight bytes. Beside NEON code, `ldp` would cost the Cortex-A53 a vector cycle."""
    if k.arch is AARCH64:
        return [k.gpr(f"ldr {OUT}, {memory}")]
    low, high = k.gpr(), k.gpr()
    k.emit(f"ldrd {low.out}, {high.out}, {memory}")
    return [low, high]


def _keep_if_equal(k: Kernel, kept: Reg, value: Reg) -> Reg:
    if k.arch is AARCH64:
        return k.gpr(f"csel {OUT}, {value}, {kept}, eq")
    k.emit(f"moveq {kept.rw}, {value}")  # It takes the same time either way.
    return kept


def scan(
    k: Kernel, out: Mem, table: Reg, count: int, stride: int | Reg, index: Reg, *, whole: bool
) -> None:
    """Fills `out` from the start of entry `index`. Unless the `count` entries are the `whole`
    table, `index` may lie outside them, and `out` then stays as it is."""
    view, unit = "w" if k.arch is AARCH64 else "", k.arch.unit_bytes[GPR]
    passes = -(-out.size // PASS_BYTES[k.arch.name])
    ends = [out.size // 8 * i // passes * 8 for i in range(passes + 1)]
    for start, end in pairwise(ends):
        places = [out.part(at, unit) for at in range(start, end, unit)]
        kept = [] if whole else [k.gpr(f"ldr {OUT}, {place}") for place in places]
        base, offset = table, 0
        for i in range(count):
            if i and isinstance(stride, int) and k.arch is AARCH64:
                offset += stride
            elif i:
                base = k.gpr(f"add {OUT}, {base}, {'#' * isinstance(stride, int)}{stride}")
                base.region = table.region
            first = not kept
            if not first:
                k.emit(f"cmp {index:{view}}, #{i}")
            for at in range(start, end, 8):
                for n, value in enumerate(
                    _load(k, k.at(base, offset + at, 8)), (at - start) // unit
                ):
                    kept[n : n + 1] = [value if first else _keep_if_equal(k, kept[n], value)]
        for place, value in zip(places, kept, strict=True):
            k.store(place, value)
