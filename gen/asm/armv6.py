"""General registers only, in text that assembles both as ARMv6 Arm code and as Thumb-2.

So kernels use no condition but a branch's, no `movw` and no constants in memory. `ldrd` and
`strd` take any two registers: src/base/asm.h makes each one Thumb-2 instruction, or two Arm ones.
The first result of `ldrd` must therefore be `early`.
"""

import re

from .. import GenerationError
from .armv7 import Armv7
from .ir import Instr, Operand


class Armv6(Armv7):
    name = "armv6"

    def constrain(self, instr: Instr) -> None:
        pass

    def spell(self, text: str) -> str:
        if pair := re.fullmatch(r"(ldr|str)d (\w+, \w+), \[(\w+)(?:, #(\d+))?\]", text):
            return f"ncv_pair {pair[1]}, {pair[2]}, {pair[3]}, {pair[4] or 0}"
        return text

    def symbol_address(self, to: Operand, symbol: str) -> str:
        raise GenerationError("an ARMv6 kernel has no constants in memory")


ARMV6 = Armv6()
