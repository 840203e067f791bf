"""What a kernel is made of: virtual registers, memory, instructions and blocks.

Registers and memory format themselves as tokens, so an instruction is written as an f-string
and parsed back into text and operands.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from .. import GenerationError

GPR, VEC = "gpr", "vec"
BANKS = (GPR, VEC)
MARK = "\0"

_tokens: list["Operand | Mem | Result"] = []


def _token(item: "Operand | Mem | Result") -> str:
    _tokens.append(item)
    return f"{MARK}{len(_tokens) - 1}{MARK}"


def split_tokens(text: str) -> Iterator["str | Operand | Mem | Result"]:
    for i, part in enumerate(text.split(MARK)):
        yield _tokens[int(part)] if i % 2 else part


@dataclass(eq=False)
class Region:
    """Memory that overlaps no other region. A frame region gets its `offset` from sp."""

    name: str
    size: int = 0
    offset: int = 0
    hidden: bool = False  # no computed pointer can write it: a spill slot or a constant
    data: bytes = b""  # a constant's


ANYWHERE = Region("anywhere")
CALLER = Region("caller")
INCOMING = Region("stack arguments", hidden=True)


@dataclass(eq=False)
class Reg:
    """A virtual register of `size` allocation units: two for an ARMv7 Q register, else one."""

    bank: str
    size: int = 1
    name: str = ""
    bound: Any = None  # free for the kernel's author, usually an Interval or one for each lane
    writes: int = 0
    region: Region = field(default_factory=lambda: ANYWHERE)  # what it points into
    origin: "Access | None" = None  # exactly where it points, if that is known
    recipe: "list[Instr] | None" = None  # makes the value again, in place of a spill

    @property
    def whole(self) -> "Operand":
        return Operand(self, (1 << self.size) - 1)

    @property
    def out(self) -> "Operand":
        return self.whole.out

    @property
    def rw(self) -> "Operand":
        return self.whole.rw

    @property
    def early(self) -> "Operand":
        return self.whole.early

    @property
    def lo(self) -> "Operand":
        return self.half(0)

    @property
    def hi(self) -> "Operand":
        return self.half(1)

    def half(self, index: int) -> "Operand":
        if self.size != 2:
            raise GenerationError("only an ARMv7 Q register has halves")
        return Operand(self, 1 << index)

    def pinned(self, name: str) -> "Operand":
        return self.whole.pinned(name)

    def __format__(self, view: str) -> str:
        return format(self.whole, view)


@dataclass(frozen=True)
class Operand:
    """One use of the `units` (a bit mask) of a register."""

    reg: Reg
    units: int
    reads: bool = True
    writes: bool = False
    exclusive: bool = False  # shares no register with a source
    pin: str = ""  # the machine register that it must be
    view: str = ""
    phantom: bool = False  # keeps a recipe's source alive without reading it

    @property
    def whole(self) -> "Operand":
        return self

    @property
    def out(self) -> "Operand":
        return replace(self, reads=False, writes=True)

    @property
    def rw(self) -> "Operand":
        return replace(self, reads=True, writes=True)

    @property
    def early(self) -> "Operand":
        return replace(self.out, exclusive=True)

    @property
    def first(self) -> int:
        return int(self.units == 2)

    @property
    def size(self) -> int:
        return self.units.bit_count()

    def pinned(self, name: str) -> "Operand":
        return replace(self, pin=name)

    def on(self, reg: Reg) -> "Operand":
        return Operand(
            reg, self.units, self.reads, self.writes, self.exclusive, self.pin, self.view
        )

    def __format__(self, view: str) -> str:
        return _token(replace(self, view=view) if view else self)


Value = Reg | Operand


@dataclass(frozen=True)
class Result:
    """Stands for the register that `Kernel.gpr`, `vec` or `dreg` is about to return."""

    view: str = ""

    def __format__(self, view: str) -> str:
        return _token(Result(view))


OUT = Result()


@dataclass(frozen=True)
class Access:
    """Bytes that an instruction touches. Offsets compare only under the same `anchor`."""

    region: Region
    anchor: object
    offset: int
    size: int
    writes: bool = False

    def conflicts(self, other: "Access") -> bool:
        if not (self.writes or other.writes):
            return False
        if self.anchor is not None and self.anchor == other.anchor:
            return (
                self.offset < other.offset + other.size and other.offset < self.offset + self.size
            )
        if ANYWHERE in (self.region, other.region):
            return not (self.region.hidden or other.region.hidden)
        return self.region is other.region


@dataclass(frozen=True)
class Mem:
    """`size` bytes at `offset` from a pointer, or from the start of a frame region."""

    base: Reg | Region
    offset: int
    size: int
    writes: bool = False

    @property
    def out(self) -> "Mem":
        return replace(self, writes=True)

    def part(self, offset: int, size: int) -> "Mem":
        if offset < 0 or offset + size > self.size:
            raise GenerationError(f"bytes {offset} to {offset + size} lie outside {self.size}")
        return replace(self, offset=self.offset + offset, size=size)

    def access(self) -> Access:
        base = self.base
        if isinstance(base, Region):
            return Access(base, base, self.offset, self.size, self.writes)
        if base.origin:
            offset = base.origin.offset + self.offset
            return replace(base.origin, offset=offset, size=self.size, writes=self.writes)
        return Access(base.region, (base, base.writes), self.offset, self.size, self.writes)

    def __format__(self, view: str) -> str:
        return _token(self)


@dataclass(frozen=True)
class Address:
    """A memory operand in an instruction's text; an integer `base` indexes the operands."""

    base: int | Region
    offset: int
    size: int
    bare: bool = False  # print only the offset from sp


@dataclass(eq=False)
class Instr:
    pieces: list[str | int | Address]  # an integer indexes the operands
    operands: list[Operand]
    accesses: list[Access] = field(default_factory=list)
    step: str = ""
    is_copy: bool = False  # of operand 1 to operand 0
    removable: bool = False  # if nothing reads its results
    shape: str = ""  # the text with made-up registers, for the cost model
    runs: list[tuple[list[int], int]] = field(default_factory=list)  # adjacent operands, alignment
    ceilings: dict[int, int] = field(default_factory=dict)  # operand -> first unit it cannot use

    def with_operands(self, operands: list[Operand]) -> "Instr":
        twin = Instr.__new__(Instr)
        twin.__dict__.update(self.__dict__, operands=operands)
        return twin


@dataclass(eq=False)
class Label:
    name: str

    def __format__(self, view: str) -> str:
        return self.name


@dataclass(eq=False)
class Block:
    """Straight-line code. If `closed`, its last instruction stays last, and may go to `target`."""

    instrs: list[Instr] = field(default_factory=list)
    label: Label | None = None
    target: Label | None = None
    closed: bool = False
    falls_through: bool = True  # or else it always goes to `target`
    weight: int = 1  # how often it is expected to run

    def with_instrs(self, instrs: list[Instr]) -> "Block":
        return replace(self, instrs=instrs)
