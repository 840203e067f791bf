"""The 128-bit NEON operations of the AES and GHASH kernels, spelt for ARMv7 or AArch64."""

from collections.abc import Iterable, Sequence
from functools import reduce

from ..asm import AARCH64, OUT, Arch, Kernel, Label, Reg

CORES = {"armv7": ("cortex-a9", "cortex-a8"), "aarch64": ("cortex-a53", "cortex-a72")}
SHAPE = {8: "16b", 16: "8h", 32: "4s", 64: "2d"}


class Neon:
    """A kernel, and operations that each return a new register."""

    def __init__(self, arch: Arch, prototype: str, doc: str) -> None:
        self.k = Kernel(arch, prototype, CORES[arch.name], doc=doc)
        self.a64 = arch is AARCH64

    def logic(self, name: str, *sources: Reg) -> Reg:
        """eor, and, orr, bic, orn or mvn."""
        if self.a64:
            return self.k.vec(f"{name} {OUT}.16b, " + ", ".join(f"{s}.16b" for s in sources))
        return self.k.vec(f"v{name} {OUT}, " + ", ".join(f"{s}" for s in sources))

    def xor(self, *terms: Reg) -> Reg:
        return reduce(lambda a, b: self.logic("eor", a, b), terms)

    def add_to(self, total: Reg, term: Reg) -> None:
        """XORs in place."""
        if self.a64:
            self.k.emit(f"eor {total.out}.16b, {total}.16b, {term}.16b")
        else:
            self.k.emit(f"veor {total.out}, {total}, {term}")

    def insert(self, name: str, into: Reg, source: Reg, mask: Reg) -> Reg:
        """`into` with the bits of `source` where `mask` is set (bit) or clear (bif)."""
        result = self.k.copy(into)
        if self.a64:
            self.k.emit(f"{name} {result.rw}.16b, {source}.16b, {mask}.16b")
        else:
            self.k.emit(f"v{name} {result.rw}, {source}, {mask}")
        return result

    def splat(self, byte: int) -> Reg:
        text = f"movi {OUT}.16b, #{byte}" if self.a64 else f"vmov.i8 {OUT}, #{byte}"
        return self.k.vec(text, remat=True)

    def left(self, x: Reg, by: int, bits: int) -> Reg:
        if self.a64:
            return self.k.vec(f"shl {OUT}.{SHAPE[bits]}, {x}.{SHAPE[bits]}, #{by}")
        return self.k.vec(f"vshl.i{bits} {OUT}, {x}, #{by}")

    def right(self, x: Reg, by: int, bits: int, sign: str = "u") -> Reg:
        if self.a64:
            return self.k.vec(f"{sign}shr {OUT}.{SHAPE[bits]}, {x}.{SHAPE[bits]}, #{by}")
        return self.k.vec(f"vshr.{sign}{bits} {OUT}, {x}, #{by}")

    def reverse(self, x: Reg, within: int, bits: int) -> Reg:
        """Reverses the `bits`-bit elements in each group of `within` bits."""
        if self.a64:
            return self.k.vec(f"rev{within} {OUT}.{SHAPE[bits]}, {x}.{SHAPE[bits]}")
        return self.k.vec(f"vrev{within}.{bits} {OUT}, {x}")

    def extract(self, low: Reg, high: Reg, first: int) -> Reg:
        """Sixteen bytes of (high : low), from byte `first`."""
        if self.a64:
            return self.k.vec(f"ext {OUT}.16b, {low}.16b, {high}.16b, #{first}")
        return self.k.vec(f"vext.8 {OUT}, {low}, {high}, #{first}")

    def transpose(self, a: Reg, b: Reg, bits: int) -> tuple[Reg, Reg]:
        """The even elements of both, alternating, and the odd ones."""
        if self.a64:
            s = SHAPE[bits]
            even, odd = (self.k.vec(f"trn{i} {OUT}.{s}, {a}.{s}, {b}.{s}") for i in (1, 2))
            return even, odd
        a, b = self.k.copy(a), self.k.copy(b)
        self.k.emit(f"vswp {a.hi.rw}, {b.lo.rw}" if bits == 64 else f"vtrn.{bits} {a.rw}, {b.rw}")
        return a, b

    def look_up(self, table: Reg, index: Reg) -> Reg:
        """Byte `index` of `table` in each lane; zero for an index above 15."""
        if self.a64:
            return self.k.vec(f"tbl {OUT}.16b, {{{table}.16b}}, {index}.16b")
        result = self.k.vec()
        for half in range(2):
            self.k.emit(f"vtbl.8 {result.half(half).out}, {{{table}}}, {index.half(half)}")
        return result

    def from_words(self, first: Reg, second: Reg) -> Reg:
        """AArch64: two general registers as a vector."""
        result = self.k.vec(f"fmov {OUT:d}, {first}")
        self.k.emit(f"ins {result.rw}.d[1], {second}")
        return result

    def load(self, pointer: Reg, offset: int = 0) -> Reg:
        """From an address that is a multiple of 8."""
        return self.k.load(self.k.at(pointer, offset, 16), self.k.vec())

    def constants(self, rows: Sequence[Iterable[int]]) -> Reg:
        """A pointer to read-only vectors."""
        return self.k.constant(b"".join(map(bytes, rows)))

    def load_bytes(self, pointer: Reg, offset: int = 0) -> Reg:
        """From any address. ARMv7 takes no offset."""
        if self.a64:
            return self.load(pointer, offset)
        return self.k.vec(f"vld1.8 {{{OUT}}}, {self.k.at(pointer, offset, 16)}")

    def store_bytes(self, pointer: Reg, x: Reg, offset: int = 0) -> None:
        memory = self.k.at(pointer, offset, 16)
        if self.a64:
            self.k.store(memory, x)
        else:
            self.k.emit(f"vst1.8 {{{x}}}, {memory.out}")

    def advance(self, pointer: Reg, by: int) -> None:
        self.k.emit(f"add {pointer.out}, {pointer}, #{by}")

    def leave_after(self, counter: Reg, step: int, label: Label) -> None:
        """Counts down by `step`, and goes to `label` at zero."""
        self.k.emit(f"subs {counter.out}, {counter}, #{step}")
        self.branch("eq", label)

    def branch(self, condition: str, label: Label) -> None:
        self.k.branch(f"b{'.' * self.a64}{condition} {label}", label)
