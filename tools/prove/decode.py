"""Turns the instructions of an image into p-code."""

from dataclasses import dataclass
from functools import cache, lru_cache

import capstone
import pypcode

from . import Refused, neon32
from .image import Arch, Image
from .pcode import Absolute, Op, Operand, corrected, merged
from .terms import constant

LANGUAGES = {
    "x86_64": ("x86:LE:64:default", capstone.CS_ARCH_X86, capstone.CS_MODE_64),
    "aarch64": ("AARCH64:LE:64:v8A", capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM),
    "arm": ("ARM:LE:32:v8", capstone.CS_ARCH_ARM, capstone.CS_MODE_ARM | capstone.CS_MODE_V8),
    "thumb": ("ARM:LE:32:v8T", capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_V8),
}

# The machine keeps registers and, above them, the temporaries of one instruction in one array.
REGISTER_BYTES, TEMPORARY_BYTES, TEMPORARIES = 0x6080, 128, 256


@dataclass(frozen=True)
class Instruction:
    """`ops` is None for an instruction of 32-bit NEON, which neon32.py defines."""

    size: int
    mnemonic: str
    operands: str
    ops: list[Op] | None


@cache
def registers(arch: Arch) -> dict[str, slice]:
    named = pypcode.Context(LANGUAGES[arch.family][0]).registers
    return {name: slice(v.offset, v.offset + v.size) for name, v in named.items()}


class Decoder:
    """For one image and one instruction set. SLEIGH remembers Thumb's IT blocks by address."""

    def __init__(self, image: Image, thumb: bool) -> None:
        language, family, mode = LANGUAGES["thumb" if thumb else image.arch.family]
        self.image, self.context = image, pypcode.Context(language)
        self.disassembler = capstone.Cs(family, mode)
        self.decoded: dict[int, Instruction] = {}

    def __getitem__(self, address: int) -> Instruction:
        if address not in self.decoded:
            self.decoded[address] = self._decode(address)
        return self.decoded[address]

    def _decode(self, address: int) -> Instruction:
        code, arch = self.image.read(address, 16), self.image.arch
        for _, size, mnemonic, operands in self.disassembler.disasm_lite(code, address, 1):
            ops = self._translate(code, address)
            if arch.family == "arm" and neon32.defines(mnemonic, operands, ops):
                return Instruction(size, mnemonic, operands, None)
            if ops is not None:
                ops = corrected(arch, registers(arch), mnemonic, ops)
                return Instruction(size, mnemonic, operands, merged(ops))
        raise Refused("the instruction has no known meaning", address)

    def _translate(self, code: bytes, address: int) -> list[Op] | None:
        try:
            _, *ops = self.context.translate(code, address, max_instructions=1).ops
        except (pypcode.UnimplError, pypcode.BadDataError):
            return None
        slots: dict[int, int] = {}

        def place(node: pypcode.Varnode) -> slice | Absolute:
            space, at, size = node.space.name, node.offset, node.size
            if space == "ram":
                return Absolute(at, size)
            if space == "unique":
                block, at = divmod(at, TEMPORARY_BYTES)
                slot = slots.setdefault(block, len(slots))
                assert at + size <= TEMPORARY_BYTES and slot < TEMPORARIES
                at += REGISTER_BYTES + TEMPORARY_BYTES * slot
            elif at + size > REGISTER_BYTES:
                raise Refused("the instruction uses a register that is not modelled", address)
            return slice(at, at + size)

        def operand(node: pypcode.Varnode) -> Operand:
            return constant(node.offset, node.size) if node.space.name == "const" else place(node)

        result = []
        for op in ops:
            code_name = str(op.opcode).removeprefix("OpCode.")
            name, inputs, output = code_name, op.inputs, op.output
            if name == "CALLOTHER":
                name = inputs[0].getUserDefinedOpName()
            if code_name in ("CALLOTHER", "LOAD", "STORE"):  # the function's or space's number
                inputs = inputs[1:]
            result.append(Op(name, place(output) if output else None, tuple(map(operand, inputs))))
        return result


@lru_cache(maxsize=4)
def decoder(image: Image, thumb: bool) -> Decoder:
    """SLEIGH takes longer to start than a small proof to finish."""
    return Decoder(image, thumb)
