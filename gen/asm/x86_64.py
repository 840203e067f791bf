"""x86-64 in Intel syntax, with the System V calling convention on every system.

These cores reorder for themselves, so the source order is kept. The generator adds only `mov`
and `lea`, which leave the flags alone: carry chains through CF and OF survive spilling.
"""

from typing import ClassVar

from .arch import Arch, Saved, cfi, round_up
from .ir import GPR, VEC, Mem, Operand

LEGACY = ("ax", "cx", "dx", "bx", "sp", "bp", "si", "di")
WIDTHS = {1: "byte", 2: "word", 4: "dword", 8: "qword", 16: "xmmword", 32: "ymmword"}


class X8664(Arch):
    name = "x86_64"
    volatile: ClassVar = {GPR: [0, 1, 8, 9, 10, 11, 6, 7, 2], VEC: [*range(16)]}
    preserved: ClassVar = {GPR: [3, 12, 13, 14, 15, 5], VEC: []}
    arguments: ClassVar = ["rdi", "rsi", "rdx", "rcx", "r8", "r9"]
    result = "rax"
    unit_bytes: ClassVar = {GPR: 8, VEC: 32}
    stack_pointer = "rsp"
    copied_arguments = ("rdx", "rcx")

    def register(self, bank: str, unit: int, size: int = 1, view: str = "") -> str:
        if bank == VEC:
            return f"{view or 'y'}mm{unit}"
        if unit >= len(LEGACY):
            return f"r{unit}{view}"
        stem = LEGACY[unit]
        return {"": f"r{stem}", "d": f"e{stem}", "w": stem, "b": stem.rstrip("x") + "l"}[view]

    def address(self, base: str, offset: int, size: int) -> str:
        width = f"{WIDTHS[size]} ptr " if size in WIDTHS else ""
        return f"{width}[{base}{offset:+}]" if offset else f"{width}[{base}]"

    def move(self, to: Operand, source: Operand) -> str:
        return f"{'mov' if to.reg.bank == GPR else 'vmovdqa'} {to.out}, {source}"

    def transfer(self, value: Operand, memory: Mem) -> list[str]:
        name = "mov" if value.reg.bank == GPR else "vmovdqu"
        view = {4: "d", 16: "x"}.get(memory.size, "")
        if memory.writes:
            return [f"{name} {memory}, {value:{view}}"]
        return [f"{name} {value.out:{view}}, {memory}"]

    def add_offset(self, to: Operand, base: str, offset: str) -> str:
        return f"lea {to.out}, [{base}+{offset}]"

    def symbol_address(self, to: Operand, symbol: str) -> str:
        return f"lea {to.out}, [rip+{symbol}]"

    def count_down(self, counter: Operand, label: str) -> tuple[str, str]:
        return f"dec {counter.rw:d}", f"jnz {label}"

    def frame(self, saved: Saved, size: int) -> tuple[list[str], list[str], int]:
        enter: list[str] = []
        leave = ["ret"]
        depth = 8  # the return address
        for unit in saved[GPR]:
            name = self.register(GPR, unit)
            leave[:0] = [f"pop {name}", cfi(f"def_cfa_offset {depth}"), cfi(f"restore {name}")]
            depth += 8
            enter += [f"push {name}", cfi(f"def_cfa_offset {depth}")]
            enter.append(cfi(f"offset {name}, -{depth}"))
        if size:
            size = round_up(depth + size, 16) - depth
            leave[:0] = [f"add rsp, {size}", cfi(f"def_cfa_offset {depth}")]
            depth += size
            enter += [f"sub rsp, {size}", cfi(f"def_cfa_offset {depth}")]
        return enter, leave, depth


X86_64 = X8664()
