"""ARMv7-A in the Arm instruction set, with NEON. A vector unit is a D register."""

import re
from dataclasses import replace
from functools import cache
from typing import ClassVar

from armcost import decode_a32
from armcost.insn import Insn

from .. import GenerationError
from .arch import Arch, Saved, braced, cfi, followed_by, mnemonic, round_up
from .ir import GPR, VEC, Instr, Mem, Operand

LR = 14
LDR_REACH, VLDR_REACH = 4095, 1020
DWARF_D0 = 256


@cache
def _decode(shape: str) -> Insn:
    name, _, operands = shape.partition("\n")[0].partition(" ")
    return decode_a32.decode(name, operands)


class Armv7(Arch):
    name = "armv7"
    volatile: ClassVar = {GPR: [0, 1, 2, 3, 12], VEC: [*range(16, 32), *range(8)]}
    preserved: ClassVar = {GPR: [LR, *range(4, 12)], VEC: [*range(8, 16)]}
    arguments: ClassVar = ["r0", "r1", "r2", "r3"]
    result = "r0"
    unit_bytes: ClassVar = {GPR: 4, VEC: 8}
    vector_units = 2

    def register(self, bank: str, unit: int, size: int = 1, view: str = "") -> str:
        if bank == GPR:
            return "lr" if unit == LR else f"r{unit}"
        if view == "list":
            return ", ".join(f"d{unit + i}" for i in range(size))
        return f"q{unit // 2}" if size == 2 else f"d{unit}"

    def decode(self, shape: str) -> Insn:
        return _decode(shape)

    def constrain(self, instr: Instr) -> None:
        name = mnemonic(instr)
        if listed := braced(instr):
            instr.runs.append((listed, 1))
            for index in listed:
                instr.operands[index] = replace(instr.operands[index], view="list")
        if name.startswith(("ldrd", "strd")):
            instr.runs.append(([0, 1], 2))
        if re.match(r"v(qr?d)?m(ul|la|ls)", name):  # a lane multiplier has a short register field
            for index in followed_by(instr, "["):
                instr.ceilings[index] = 8 if name.endswith("16") else 16

    def move(self, to: Operand, source: Operand) -> str:
        return f"{'mov' if to.reg.bank == GPR else 'vmov'} {to.out}, {source}"

    def transfer(self, value: Operand, memory: Mem) -> list[str]:
        if value.size == 2:  # vld1 takes no offset, and two vldr cost a Cortex-A9 no more
            halves = [(value.reg.half(i), memory.part(8 * i, 8)) for i in range(2)]
            return [line for half in halves for line in self.transfer(*half)]
        prefix = "v" if value.reg.bank == VEC else ""
        if memory.writes:
            return [f"{prefix}str {value}, {memory}"]
        return [f"{prefix}ldr {value.out}, {memory}"]

    def add_offset(self, to: Operand, base: str, offset: str) -> str:
        return f"add {to.out}, {base}, #{offset}"

    def symbol_address(self, to: Operand, symbol: str) -> str:
        distance = f"({symbol} - (1f + 8))"  # pc reads 8 bytes ahead
        return (
            f"movw {to.out}, #:lower16:{distance}\nmovt {to.out}, #:upper16:{distance}\n"
            f"1: add {to.out}, pc, {to.out}"
        )

    def count_down(self, counter: Operand, label: str) -> tuple[str, str]:
        return f"subs {counter.out}, {counter}, #1", f"bne {label}"

    def frame(self, saved: Saved, size: int) -> tuple[list[str], list[str], int]:
        enter: list[str] = []
        leave = ["bx lr"]
        depth = 0

        def grow(by: int, down: str, up: str, columns: list[int]) -> None:
            nonlocal depth
            restored = [cfi(f"restore {column}") for column in columns]
            leave[:0] = [up, cfi(f"def_cfa_offset {depth}"), *restored]
            depth += by
            enter.extend([down, cfi(f"def_cfa_offset {depth}")])
            for i, column in enumerate(columns):
                enter.append(cfi(f"offset {column}, {i * by // len(columns) - depth}"))

        if general := sorted(saved[GPR]):
            if len(general) % 2:  # sp stays a multiple of 8
                general = sorted([*general, 12])
            names = ", ".join(self.register(GPR, unit) for unit in general)
            grow(4 * len(general), f"push {{{names}}}", f"pop {{{names}}}", general)
        if saved[VEC]:
            units = range(min(saved[VEC]), max(saved[VEC]) + 1)
            names = ", ".join(f"d{unit}" for unit in units)
            columns = [DWARF_D0 + unit for unit in units]
            grow(8 * len(units), f"vpush {{{names}}}", f"vpop {{{names}}}", columns)
        if size:
            size = round_up(size, 8 if size <= 1024 else 16)  # an 8-bit rotated immediate
            grow(size, f"sub sp, sp, #{size}", f"add sp, sp, #{size}", [])
        return enter, leave, depth

    def address(self, base: str, offset: int, size: int) -> str:
        if abs(offset) > (VLDR_REACH if size >= 8 else LDR_REACH):
            raise GenerationError(f"no {size}-byte ARMv7 access reaches [{base}, #{offset}]")
        return super().address(base, offset, size)


ARMV7 = Armv7()
