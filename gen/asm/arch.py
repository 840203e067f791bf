"""What the generator needs to know about an architecture."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from armcost.insn import FLAGS, VECTOR, Insn

from .. import GenerationError
from .ir import ANYWHERE, GPR, Access, Address, Instr, Mem, Operand, Region, Result, split_tokens

Saved = dict[str, list[int]]  # callee-saved units in use, by bank


class Arch(ABC):
    name: ClassVar[str]
    volatile: ClassVar[dict[str, list[int]]]  # allocation units by bank, in order of preference
    preserved: ClassVar[dict[str, list[int]]]
    arguments: ClassVar[list[str]]
    result: ClassVar[str]
    unit_bytes: ClassVar[dict[str, int]]
    vector_units: ClassVar[int] = 1
    stack_pointer: ClassVar[str] = "sp"
    copied_arguments: ClassVar[tuple[str, ...]] = ()  # registers that instructions demand

    @abstractmethod
    def register(self, bank: str, unit: int, size: int = 1, view: str = "") -> str:
        """The name of a machine register."""

    @abstractmethod
    def move(self, to: Operand, source: Operand) -> str: ...

    @abstractmethod
    def transfer(self, value: Operand, memory: Mem) -> list[str]:
        """Stores `value` if `memory.writes`, and otherwise loads it."""

    @abstractmethod
    def add_offset(self, to: Operand, base: str, offset: str) -> str: ...

    @abstractmethod
    def symbol_address(self, to: Operand, symbol: str) -> str: ...

    @abstractmethod
    def count_down(self, counter: Operand, label: str) -> tuple[str, str]:
        """Decrements 32 bits; branches unless they became zero."""

    @abstractmethod
    def frame(self, saved: Saved, size: int) -> tuple[list[str], list[str], int]:
        """The prologue, the epilogue and the bytes between sp and the caller's sp."""

    def decode(self, shape: str) -> Insn | None:
        """The cost model's view of an instruction, if it models this architecture."""
        return None

    def constrain(self, instr: Instr) -> None:  # noqa: B027
        """Records the limits that the encoding puts on the choice of registers."""

    def spell(self, text: str) -> str:
        """A finished instruction as the assembler wants it."""
        return text

    def address(self, base: str, offset: int, size: int) -> str:
        return f"[{base}, #{offset}]" if offset else f"[{base}]"

    def unit_of(self, operand: Operand) -> int:
        """The first unit of the machine register that `operand` is pinned to."""
        bank = operand.reg.bank
        for unit in self.volatile[bank] + self.preserved[bank]:
            if unit % operand.size == 0 and self.register(bank, unit, operand.size) == operand.pin:
                return unit
        raise GenerationError(f"{operand.pin} is not a register that {self.name} kernels may use")

    def render(self, instr: Instr, unit: Callable[[int], int]) -> str:
        """The text of `instr`; `unit` gives the first machine unit of each operand, by index."""

        def name(index: int) -> str:
            operand = instr.operands[index]
            return self.register(operand.reg.bank, unit(index), operand.size, operand.view)

        def text(piece: str | int | Address) -> str:
            if not isinstance(piece, Address):
                return piece if isinstance(piece, str) else name(piece)
            if not isinstance(piece.base, Region):
                return self.address(name(piece.base), piece.offset, piece.size)
            offset = piece.base.offset + piece.offset
            if piece.bare:
                return str(offset)
            return self.address(self.stack_pointer, offset, piece.size)

        return "".join(map(text, instr.pieces))

    def model_number(self, instr: Instr, index: int) -> int:
        """The number by which `decode` knows an operand of `instr.shape`."""
        return (
            index if instr.operands[index].reg.bank == GPR else VECTOR + index * self.vector_units
        )

    def shape(self, instr: Instr) -> str:
        return self.render(instr, lambda i: self.model_number(instr, i) % VECTOR)

    def parse(self, text: str, *implicit: Operand | Mem, result: Operand | None = None) -> Instr:
        instr = Instr([], [])
        for item in split_tokens(text):
            if isinstance(item, Result):
                if result is None:
                    raise GenerationError("OUT belongs in the text of gpr(), vec() or dreg()")
                instr.pieces.append(_attach(instr, replace(result, view=item.view)))
            else:
                instr.pieces.append(item if isinstance(item, str) else _attach(instr, item))
        for item in implicit:
            _attach(instr, item)
        self.constrain(instr)
        instr.shape = self.shape(instr)
        if insn := self.decode(instr.shape):
            self._check(instr, insn)
        return instr

    def _check(self, instr: Instr, insn: Insn) -> None:
        """Compares the declared roles with the cost model's, and adds what only it knows."""
        for index, operand in enumerate(instr.operands):
            number = self.model_number(instr, index)
            if number in insn.results + insn.writeback and not operand.writes:
                raise GenerationError(f"`{instr.shape}` writes operand {index}: add .out or .rw")
            merges = number in insn.sources + insn.accumulators and "[" not in instr.shape
            if merges and not operand.reads and "\n" not in instr.shape:
                raise GenerationError(f"`{instr.shape}` also reads operand {index}: use .rw")
        if not instr.accesses and (found := re.search("load|store", insn.kind)):
            instr.accesses.append(Access(ANYWHERE, None, 0, 0, found[0] == "store"))
        instr.removable = (
            any(operand.writes for operand in instr.operands)
            and FLAGS not in insn.results
            and not any(access.writes for access in instr.accesses)
        )


def _attach(instr: Instr, item: Operand | Mem) -> int | Address:
    if isinstance(item, Operand):
        instr.operands.append(item)
        return len(instr.operands) - 1
    instr.accesses.append(item.access())
    if isinstance(item.base, Region):
        return Address(item.base, item.offset, item.size)
    instr.operands.append(item.base.whole)
    return Address(len(instr.operands) - 1, item.offset, item.size)


def braced(instr: Instr) -> list[int]:
    """The operands inside { }."""
    inside, found = False, []
    for piece in instr.pieces:
        if isinstance(piece, str):
            inside = ("{" in piece or inside) and "}" not in piece
        elif inside and isinstance(piece, int):
            found.append(piece)
    return found


def mnemonic(instr: Instr) -> str:
    return str(instr.pieces[0]).partition(" ")[0]


def followed_by(instr: Instr, prefix: str) -> list[int]:
    """The operands after which the text goes on with `prefix`."""
    pairs = zip(instr.pieces, instr.pieces[1:], strict=False)
    return [a for a, b in pairs if isinstance(a, int) and str(b).startswith(prefix)]


def cfi(directive: str) -> str:
    return f"NCV_CFI(.cfi_{directive})"


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple
