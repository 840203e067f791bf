"""What the point formulas need from an implementation of GF(p^2)."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from ...asm import Interval, Kernel, Mem, Reg


@dataclass(eq=False)
class Element:
    """A value in memory, in vector registers, or both. Each bound covers both of its parts."""

    bounds: list[Interval]
    home: Mem | None = None
    regs: list[Reg] = field(default_factory=list)


class Unit(ABC):
    """Emits field operations for one group of registers.

    Each leaves its result at `to` if that is given. An element that is read from memory is read
    when it is used, so a formula must not overwrite it earlier.
    """

    size: ClassVar[int]  # of an element, in bytes

    def __init__(self, k: Kernel) -> None:
        self.k = k

    @staticmethod
    @abstractmethod
    def limits(weight: int) -> list[Interval]:
        """The bounds of a sum or difference of `weight` products."""

    @abstractmethod
    def add(self, a: Element, b: Element, to: Mem | None = None) -> Element: ...

    @abstractmethod
    def sub(self, a: Element, b: Element, to: Mem | None = None) -> Element: ...

    @abstractmethod
    def mul(self, a: Element, b: Element, to: Mem | None = None) -> Element:
        """Work that is done on `b` alone may be shared with the next product by the same `b`."""

    @abstractmethod
    def sqr(self, a: Element, to: Mem | None = None) -> Element: ...

    def members(self, pointer: Reg, *weights: int) -> list[Element]:
        """The consecutive elements of a C struct, with the weights that the C code promises."""
        return [
            Element(self.limits(weight), self.k.at(pointer, self.size * i, self.size))
            for i, weight in enumerate(weights)
        ]
