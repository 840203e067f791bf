"""The x86-64 kernels: the ladder, the Edwards addition and single field operations."""

from collections.abc import Iterator

from ... import GenerationError
from ...asm import OUT, X86_64, Kernel, Mem, Reg, assembly_file
from ...tables.x25519_comb import LARGE
from .edwards import point_add, point_add_kernel
from .radix64 import CARRIED, LOOSE, Element, Radix64
from .scan import ENTRY_BYTES
from .state import Ladder


def ladder() -> Kernel:
    """Lenngren's Algorithm 1, in an order tuned by measurement on Zen 3."""
    s = Ladder(X86_64, "ncv_x25519_steps_adx", (), 32)
    k, field = s.kernel, Radix64(s.kernel)
    x1, x2, z2, x3, z3 = (field.carried(place) for place in (s.x1, s.x2, s.z2, s.x3, s.z3))
    with k.loop(s.count):
        with k.step("A, B, C, D = X +- Z"):
            c, d = field.add(x3, z3), field.sub(x3, z3)
            a, b = field.add(x2, z2), field.sub(x2, z2)
        with k.step("F, G = A, B or C, D"):
            word = k.gpr(f"mov {OUT:d}, {s.count:d}")
            k.emit(f"shr {word.rw:d}, 6")
            word = k.gpr(f"mov {OUT}, [{s.state}+8*{word}]", s.moves)
            word = k.gpr(f"shrx {OUT}, {word}, {s.count}")
            k.emit(f"shr {word.rw:d}, 1")
            f, g = field.select(c, a), field.select(d, b)
        with k.step("DA, CB"):
            da, cb = field.mul(d, a), field.mul(c, b)
        with k.step("BB = G^2; T2 = CB - DA"):
            bb, t2 = field.sqr(g), field.sub(cb, da)
        with k.step("AA = F^2; T1 = CB + DA"):
            aa, t1 = field.sqr(f), field.add(cb, da)
        with k.step("E = AA - BB"):
            e = field.sub(aa, bb)
        with k.step("T3 = T2^2"):
            t3 = field.sqr(t2)
        with k.step("X5 = T1^2"):
            field.sqr(t1, s.x3)
        with k.step("BB + 121666 E"):
            w = field.add_a24(bb, e)
        with k.step("Z5 = X1 T3"):
            field.mul(x1, t3, s.z3)
        with k.step("Z4 = E (BB + 121666 E)"):
            field.mul(e, w, s.z2)
        with k.step("X4 = AA BB"):
            field.mul(aa, bb, s.x2)
    return k


def operation(name: str) -> Kernel:
    """Sums and differences take carried elements, and products any."""
    k = Kernel(
        X86_64, f"void ncv_x25519_{name}_adx(uint64_t *r, const uint64_t *f, const uint64_t *g)"
    )
    r, f, g = (k.at(pointer, 0, 32) for pointer in k.args)
    bound = LOOSE if name == "mul" else CARRIED
    getattr(Radix64(k), name)(Element(f, bound), Element(g, bound), r)
    return k


class Interleaved(Radix64):
    """Emits one piece of other work, which must leave the flags alone, after each MULX."""

    def __init__(self, kernel: Kernel, pieces: Iterator[bool]) -> None:
        super().__init__(kernel)
        self.pieces = pieces

    def _mulx(self, rdx: Reg, other: Reg | Mem) -> tuple[Reg, Reg]:
        product = super()._mulx(rdx, other)
        next(self.pieces, False)
        return product


def scan(k: Kernel, out: Reg, comb: Reg, index: Reg) -> Iterator[bool]:
    """Keeps each entry in turn while ~index, counting up, is still negative."""
    offsets = range(0, ENTRY_BYTES, 32)
    wanted = k.vec(f"vpbroadcastd {OUT}, {k.vec(f'vmovd {OUT:x}, {index:d}'):x}")
    minus_one = k.vec(f"vpcmpeqd {OUT}, {wanted}, {wanted}")
    remaining = k.vec(f"vpxor {OUT}, {wanted}, {minus_one}")
    found = [k.vec(f"vmovdqa {OUT}, {k.at(comb, offset, 32)}") for offset in offsets]
    for entry in range(1, 1 << LARGE.teeth - 1):
        k.emit(f"vpsubd {remaining.out}, {remaining}, {minus_one}")
        for reg, offset in zip(found, offsets, strict=True):
            part = k.at(comb, ENTRY_BYTES * entry + offset, 32)
            k.emit(f"vblendvpd {reg.out}, {reg}, {part}, {remaining}")
            yield True
    for reg, offset in zip(found, offsets, strict=True):
        k.store(k.at(out, offset, 32), reg)


def add_and_scan() -> Kernel:
    """The vector units would idle during an addition, and a scan is too long to overlap unaided."""
    prototype = """void ncv_x25519_add_and_scan_adx(void *p, const void *q, const void *z,
        void *entry, const void *comb, uint32_t index)"""
    k = Kernel(X86_64, prototype, doc="point_add, while reading an entry of a large comb.")
    pieces = scan(k, *k.args[3:])
    point_add(k, Interleaved(k, pieces), 32)
    if any(pieces):
        raise GenerationError("the scan outlasts the addition")
    k.emit("vzeroupper")
    return k


def adx() -> str:
    k = point_add_kernel(X86_64, "adx")
    additions = point_add(k, Radix64(k), 32), add_and_scan()
    kernels = ladder(), *additions, *map(operation, ("mul", "add", "sub"))
    return assembly_file(__name__, "X25519 with BMI2 and ADX.", *kernels)


FILES = {"x25519_adx_x86_64.S": adx}
