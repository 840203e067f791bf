"""The field in full words, and the kernels on it, for any processor.

An element has an Interval for its whole value. A chain of additions may end without a word for
its last carry only where that Interval shows that there is none.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from ...asm import Arch, Interval, Kernel, Mem, Reg
from .edwards import point_add, point_add_kernel
from .radix import A24, P
from .state import Ladder

BYTES = 32
LOOSE = Interval.bits(256)
WRAP = 38  # 2^256 modulo p

Words = Sequence[Reg | Mem]


@dataclass(frozen=True)
class Element:
    """Its words are in memory or in registers."""

    memory: Mem | None
    bound: Interval
    regs: list[Reg] = field(default_factory=list)


class Saturated(ABC):
    """Each operation writes `to`, which may be an input, or else a place of its own choice."""

    arch: ClassVar[Arch]
    name: ClassVar[str]  # ends the names of its kernels
    cores: ClassVar[Sequence[str]] = ()
    word_bits: ClassVar[int] = 64

    def __init__(self, kernel: Kernel) -> None:
        self.k = kernel

    @abstractmethod
    def _words(self, f: Element) -> Words: ...

    @abstractmethod
    def _write(self, to: Mem | None, words: Iterable[Reg], bound: Interval) -> Element:
        """Taking `words` one by one may be what emits them."""

    @abstractmethod
    def _product(self, f: Element, g: Element) -> Words: ...

    @abstractmethod
    def _square(self, f: Element) -> Words: ...

    @abstractmethod
    def _fold(self, low: Words, factor: int, high: Words) -> Iterable[Reg]:
        """low + factor high, carried.

        The top words go first. What they put above bit 255 comes back times 19 in the same pass
        that adds the other products, which takes fewer instructions than a pass of its own.
        """

    @abstractmethod
    def _wrapping(self, name: str, f: Element, g: Element) -> Iterable[Reg]:
        """`name` is add or sub. If the result leaves 256 bits, WRAP is added or subtracted too."""

    @abstractmethod
    def read_move(self, ladder: Ladder) -> None:
        """Makes this step's bit of `moves` the condition of the selections that follow at once."""

    @abstractmethod
    def _select(self, f: Element, g: Element) -> Iterable[Reg]: ...

    @classmethod
    def carried_bound(cls) -> Interval:
        bound = Interval(0, 2**255 + 2 ** (274 - cls.word_bits))
        return bound.within(Interval(0, 2 * P - 1), "a value that the C reduces")

    def carried(self, memory: Mem) -> Element:
        return Element(memory, self.carried_bound())

    def loose(self, memory: Mem) -> Element:
        return Element(memory, LOOSE)

    def _folded(self, to: Mem | None, low: Words, factor: int, high: Words) -> Element:
        word = Interval.bits(self.word_bits)
        top = word + word * factor >> self.word_bits - 1
        excess = (top * 19).fit(self.word_bits, "a folded carry")
        total = Interval.bits(255) + Interval.bits(256 - self.word_bits) * factor + excess
        total.within(self.carried_bound(), "a product")
        return self._write(to, self._fold(low, factor, high), total)

    def _reduce(self, to: Mem | None, words: Words, product: Interval) -> Element:
        product.fit(512, "a product")
        half = len(words) // 2
        return self._folded(to, words[:half], WRAP, words[half:])

    def mul(self, f: Element, g: Element, to: Mem | None = None) -> Element:
        return self._reduce(to, self._product(f, g), f.bound * g.bound)

    def mul_to(self, to: Mem, f: Element, g: Element) -> None:
        self.mul(f, g, to)

    def sqr(self, f: Element, to: Mem | None = None) -> Element:
        return self._reduce(to, self._square(f), f.bound * f.bound)

    def add_a24(self, a: Element, e: Element) -> Element:
        """a + 121666 e."""
        return self._folded(None, self._words(a), A24, self._words(e))

    def add(self, f: Element, g: Element, to: Mem | None = None) -> Element:
        wrapped = Interval(2**256, (f.bound + g.bound).hi) - (2**256 - WRAP)
        wrapped.fit(256, "a sum that wrapped")
        return self._write(to, self._wrapping("add", f, g), LOOSE)

    def sub(self, f: Element, g: Element, to: Mem | None = None) -> Element:
        wrapped = Interval((f.bound - g.bound).lo, -1) + (2**256 - WRAP)
        wrapped.fit(256, "a difference that wrapped")
        return self._write(to, self._wrapping("sub", f, g), LOOSE)

    def select(self, f: Element, g: Element) -> Element:
        """f if the move is set, and otherwise g."""
        return self._write(None, self._select(f, g), f.bound | g.bound)


def ladder(kind: type[Saturated]) -> Kernel:
    """Lenngren's Algorithm 1, in an order tuned by measurement on Zen 3."""
    s = Ladder(kind.arch, f"ncv_x25519_steps_{kind.name}", kind.cores, BYTES)
    k, field = s.kernel, kind(s.kernel)
    x1, x2, z2, x3, z3 = (field.carried(place) for place in (s.x1, s.x2, s.z2, s.x3, s.z3))
    with k.loop(s.count):
        with k.step("A, B, C, D = X +- Z"):
            c, d = field.add(x3, z3), field.sub(x3, z3)
            a, b = field.add(x2, z2), field.sub(x2, z2)
        with k.step("F, G = A, B or C, D"):
            field.read_move(s)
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


def operations(kind: type[Saturated]) -> list[Kernel]:
    """Sums and differences take carried elements, and products any."""
    kernels = []
    for name in ("mul", "add", "sub"):
        parameters = "uint64_t *r, const uint64_t *f, const uint64_t *g"
        k = Kernel(kind.arch, f"void ncv_x25519_{name}_{kind.name}({parameters})", kind.cores)
        r, f, g = (k.at(pointer, 0, BYTES) for pointer in k.args)
        field = kind(k)
        element = field.loose if name == "mul" else field.carried
        getattr(field, name)(element(f), element(g), r)
        kernels.append(k)
    return kernels


def addition(kind: type[Saturated]) -> Kernel:
    k = point_add_kernel(kind.arch, kind.name, kind.cores)
    return point_add(k, kind(k), BYTES)


def add_and_scan_kernel(kind: type[Saturated]) -> Kernel:
    """The vector units would idle during an addition, and a scan is too long to overlap unaided."""
    prototype = f"""void ncv_x25519_add_and_scan_{kind.name}(void *p, const void *q, const void *z,
        void *entry, const void *comb, uint32_t index)"""
    doc = "point_add, while reading an entry of a large comb."
    return Kernel(kind.arch, prototype, kind.cores, doc=doc)
