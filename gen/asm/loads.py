"""Rewrites wide AArch64 loads as narrow ones, between spilling and scheduling.

On Cortex-A53 and A55 `ldp` takes both issue slots, and a 128-bit load stops the vector unit for
two cycles. Loads of 64 bits or fewer issue beside other work.
"""

import re
from dataclasses import replace

from .aarch64 import AARCH64
from .ir import GPR, Access, Address, Block, Instr, Operand, Reg

LOAD = re.compile(r"ld[rp] ([wxsdq])\d+, .*\]")  # no register list, and no write-back
HALF = 8


def _address(instr: Instr) -> Address | None:
    """Where a plain load reads, if its parts may be read one after the other."""
    address = next((piece for piece in instr.pieces if isinstance(piece, Address)), None)
    if not address or not LOAD.fullmatch(instr.shape) or address.offset < 0:
        return None
    read = {operand.reg for operand in instr.operands if operand.reads}
    overwrites_base = any(operand.writes and operand.reg in read for operand in instr.operands)
    return None if overwrites_base or len(instr.accesses) != 1 else address


def _part(load: Instr, address: Address, to: Operand, offset: int, size: int) -> Instr:
    """Loads `size` bytes from `offset` bytes into what `load` reads."""
    operands, access = [to], load.accesses[0]
    address = replace(address, offset=address.offset + offset, size=size)
    if isinstance(address.base, int):
        operands.append(load.operands[address.base])
        address = replace(address, base=1)
    access = replace(access, offset=access.offset + offset, size=size)
    part = Instr(["ldr ", 0, ", ", address, ""], operands, [access], load.step)
    part.shape = AARCH64.shape(part)
    return part


def _has_equal_halves(access: Access) -> bool:
    data = access.region.data[access.offset :] if access.anchor is access.region else b""
    return bool(data) and data[:HALF] == data[HALF : 2 * HALF]


def _in_halves(load: Instr, address: Address) -> list[Instr]:
    to, word = load.operands[0].reg, Reg(GPR)
    parts = [_part(load, address, word.out, HALF, HALF)]
    if _has_equal_halves(load.accesses[0]):
        parts.append(AARCH64.parse(f"dup {to.out}.2d, {word}"))
    else:
        parts.append(_part(load, address, replace(to.out, view="d"), 0, HALF))
        parts.append(AARCH64.parse(f"ins {to.rw}.d[1], {word}"))
    parts[-1].step = load.step
    return parts


def _split(instr: Instr, *, pairs: bool, vectors: bool) -> list[Instr]:
    if not (address := _address(instr)):
        return [instr]
    wide = instr.operands[0].view == "q"
    if not (vectors if wide else pairs):
        return [instr]
    if instr.shape.startswith("ldr"):
        return _in_halves(instr, address) if wide else [instr]
    size = AARCH64.decode(instr.shape).transfer // 2
    singles = (_part(instr, address, instr.operands[n], n * size, size) for n in (0, 1))
    return [part for single in singles for part in _split(single, pairs=pairs, vectors=vectors)]


def split_loads(blocks: list[Block], *, pairs: bool, vectors: bool) -> list[Block]:
    """With `pairs`, `ldp` of general or D registers becomes two `ldr`. With `vectors`, a Q register
    arrives in halves, one of them through a general register that must be free."""
    return [
        block.with_instrs(
            [part for i in block.instrs for part in _split(i, pairs=pairs, vectors=vectors)]
        )
        for block in blocks
    ]
