"""AArch64. x18 belongs to the platform and x29 to the frame chain, so neither is allocated."""

import re
from functools import cache
from typing import ClassVar

from armcost import decode_a64
from armcost.insn import Insn

from .arch import Arch, Saved, braced, cfi, followed_by, mnemonic, round_up
from .ir import GPR, VEC, Instr, Mem, Operand

LR = 30
VIEWS = {GPR: {4: "w", 8: "x"}, VEC: {4: "s", 8: "d", 16: "q"}}


@cache
def _decode(shape: str) -> Insn:
    name, _, operands = shape.partition("\n")[0].partition(" ")
    return decode_a64.decode(name, operands)


class Aarch64(Arch):
    name = "aarch64"
    volatile: ClassVar = {GPR: [*range(18)], VEC: [*range(8), *range(16, 32)]}
    preserved: ClassVar = {GPR: [*range(19, 29), LR], VEC: [*range(8, 16)]}
    arguments: ClassVar = [f"x{i}" for i in range(8)]
    result = "x0"
    unit_bytes: ClassVar = {GPR: 8, VEC: 16}

    def register(self, bank: str, unit: int, size: int = 1, view: str = "") -> str:
        return f"{view or ('x' if bank == GPR else 'v')}{unit}"

    def decode(self, shape: str) -> Insn:
        return _decode(shape)

    def constrain(self, instr: Instr) -> None:
        if len(listed := braced(instr)) > 1:
            instr.runs.append((listed, 1))
        if re.search("mul|mla|mls", mnemonic(instr)):  # a 16-bit lane has a short register field
            instr.ceilings = dict.fromkeys(followed_by(instr, ".h["), 16)

    def move(self, to: Operand, source: Operand) -> str:
        lanes = ".16b" if to.reg.bank == VEC else ""
        return f"mov {to.out}{lanes}, {source}{lanes}"

    def transfer(self, value: Operand, memory: Mem) -> list[str]:
        view = VIEWS[value.reg.bank][memory.size]
        if memory.writes:
            return [f"str {value:{view}}, {memory}"]
        return [f"ldr {value.out:{view}}, {memory}"]

    def add_offset(self, to: Operand, base: str, offset: str) -> str:
        return f"add {to.out}, {base}, #{offset}"

    def symbol_address(self, to: Operand, symbol: str) -> str:
        return f"adrp {to.out}, NCV_PAGE({symbol})\nadd {to.out}, {to.out}, NCV_IN_PAGE({symbol})"

    def count_down(self, counter: Operand, label: str) -> tuple[str, str]:
        return f"sub {counter.out:w}, {counter:w}, #1", f"cbnz {counter:w}, {label}"

    def frame(self, saved: Saved, size: int) -> tuple[list[str], list[str], int]:
        groups = [
            [self.register(bank, unit, view=view) for unit in sorted(saved[bank])[i : i + 2]]
            for bank, view in ((GPR, "x"), (VEC, "d"))
            for i in range(0, len(saved[bank]), 2)
        ]
        area, size = 16 * len(groups), round_up(size, 16)
        enter, leave = [], ["ret"]
        if LR in saved[GPR]:
            enter, leave = ["ncv_sign_return"], ["ncv_check_return", "ret"]
        for i, group in enumerate(groups):
            form = f"{'p' if len(group) == 2 else 'r'} {', '.join(group)}"
            restored = [cfi(f"restore {name}") for name in group]
            if i == 0:
                enter += [f"st{form}, [sp, #-{area}]!", cfi(f"def_cfa_offset {area}")]
                leave[:0] = [f"ld{form}, [sp], #{area}", cfi("def_cfa_offset 0"), *restored]
            else:
                enter.append(f"st{form}, [sp, #{16 * i}]")
                leave[:0] = [f"ld{form}, [sp, #{16 * i}]", *restored]
            enter += [
                cfi(f"offset {name}, {16 * i + 8 * j - area}") for j, name in enumerate(group)
            ]
        if size:
            enter += [f"sub sp, sp, #{size}", cfi(f"def_cfa_offset {area + size}")]
            leave[:0] = [f"add sp, sp, #{size}", cfi(f"def_cfa_offset {area}")]
        return enter, leave, area + size


AARCH64 = Aarch64()
