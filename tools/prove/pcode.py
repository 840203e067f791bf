"""P-code, in which Ghidra's SLEIGH files define instructions, and our corrections to them."""

from typing import NamedTuple

from .image import Arch
from .terms import Value

# Flags that the manuals leave undefined, where SLEIGH keeps or sets them.
UNDEFINED_FLAGS = {
    name: flags.split()
    for names, flags in {
        "bt btc btr bts": "OF SF AF PF",
        "mul imul": "SF ZF AF PF",
        "shl shr sar shld shrd": "OF AF",
        "rol ror rcl rcr": "OF",
        "bsf bsr": "CF OF SF AF PF",
        "lzcnt tzcnt": "OF SF AF PF",
        "andn blsi blsr blsmsk bzhi": "AF PF",
        "bextr": "SF AF PF",
    }.items()
    for name in names.split()
}


class Absolute(NamedTuple):
    """Memory at a fixed address, or the target of a branch."""

    address: int
    size: int


# A constant, a part of the machine's array, or memory.
Operand = Value | slice | Absolute


class Op(NamedTuple):
    """`name` is p-code's own, or that of a function which SLEIGH calls and does not define."""

    name: str
    output: slice | Absolute | None
    inputs: tuple[Operand, ...]


def corrected(arch: Arch, named: dict[str, slice], mnemonic: str, ops: list[Op]) -> list[Op]:
    if arch.family == "x86_64" and "pclmul" in mnemonic:  # SLEIGH branches on every bit
        at = [op.name for op in ops].index("INT_LESS")
        _, _, _, test, _, _, shift, add, _, back = ops[at : at + 10]
        a, b = test.inputs[0], shift.inputs[0]
        assert back.name == "BRANCH" and isinstance(a, slice) and isinstance(b, slice)
        words = slice(a.start, a.start + 8), slice(b.start, b.start + 8)
        return [*ops[:at], Op("CLMUL", add.output, words), *ops[at + 10 :]]
    if arch.family == "x86_64":
        return ops + [Op("UNDEFINED", named[f], ()) for f in UNDEFINED_FLAGS.get(mnemonic, [])]
    if arch.family == "arm" and mnemonic.startswith(("sbcs", "rscs")):
        # SLEIGH compares the wrong way round, and takes the carry for a borrow.
        at, carry = [op.name for op in ops].index("INT_LESS"), named["tmpCY"]
        compare, extend, second, either = ops[at : at + 4]
        assert either.output == carry
        ops[at : at + 4] = [
            compare._replace(inputs=compare.inputs[::-1]),
            Op("BOOL_NEGATE", carry, extend.inputs),
            extend._replace(inputs=(carry,)),
            second,
            either,
            Op("BOOL_NEGATE", carry, (carry,)),
        ]
    if arch.family == "aarch64" and mnemonic == "eor3":  # SLEIGH has OR
        return [op._replace(name="INT_XOR") if op.name == "INT_OR" else op for op in ops]
    if arch.family == "aarch64" and ops and ops[-1].name.startswith("NEON_"):
        written = ops[-1].output  # SLEIGH forgets to clear the rest of the register
        if isinstance(written, slice) and (rest := written.start + 16 - written.stop):
            return [*ops, Op("COPY", slice(written.stop, written.stop + rest), ((0,) * rest,))]
    return ops


def merged(ops: list[Op]) -> list[Op]:
    """Joins the operations on neighbouring bytes into which SLEIGH splits vector logic."""
    result: list[Op] = []
    for op in ops:
        wider = _widened(result[-1], op) if result else None
        result[len(result) - bool(wider) :] = [wider or op]
    return ops if any("BRANCH" in op.name for op in ops) else result


def _widened(first: Op, second: Op) -> Op | None:
    if first.name != second.name or first.name not in ("INT_AND", "INT_OR", "INT_XOR"):
        return None
    places = []
    for a, b in zip((first.output, *first.inputs), (second.output, *second.inputs), strict=True):
        if not (isinstance(a, slice) and isinstance(b, slice) and a.stop == b.start):
            return None
        places.append(slice(a.start, b.stop))
    output, *inputs = places
    apart = all(p == output or p.stop <= output.start or output.stop <= p.start for p in inputs)
    return Op(first.name, output, tuple(inputs)) if apart else None
