"""The instructions of 32-bit NEON that SLEIGH leaves undefined or gets wrong, from their text."""

import re
from typing import TYPE_CHECKING

from . import vectors
from .pcode import Op
from .terms import Value, constant, join, lanes

if TYPE_CHECKING:
    from .machine import Machine

STRUCTURE = re.compile(r"v(ld|st)([1-4])\.(\d+)")
TO_LANE = re.compile(r"(d\d+)\[(\d)\], (\w+)")
CORE_NAMES = {"sb": "r9", "sl": "r10", "fp": "r11", "ip": "r12"}
LANEWISE = {"vadd": "INT_ADD", "vsub": "INT_SUB", "vmul": "INT_MULT"}


def defines(mnemonic: str, text: str, ops: list[Op] | None) -> bool:
    undefined = ops is None or not all(op.name.isupper() for op in ops)
    wrong = STRUCTURE.match(mnemonic) or (mnemonic.startswith("vmov") and TO_LANE.match(text))
    return bool(wrong) or (undefined and mnemonic.startswith(("v", "aes")))


def execute(m: "Machine", mnemonic: str, text: str) -> None:
    text = re.sub(r"\b(sb|sl|fp|ip)\b", lambda name: CORE_NAMES[name[0]], text)
    if structure := STRUCTURE.fullmatch(mnemonic):
        done = _transfer(m, structure[1] == "ld", int(structure[2]), int(structure[3]) // 8, text)
    elif (bits := re.fullmatch(r"vmov\.(\d+)", mnemonic)) and (move := TO_LANE.fullmatch(text)):
        elements = lanes(m[move[1]], int(bits[1]) // 8)
        elements[int(move[2])] = m[move[3]][: len(elements[0])]
        m[move[1]], done = join(elements), True
    elif parts := re.fullmatch(r"(\w+)(?:\.([isup]?)(\d+))?", mnemonic):
        names = re.findall(r"{.*}|[^, ]+", text)
        size = int(parts[3] or 8) // 8
        results = _compute(m, parts[1], parts[2] or "", size, names)
        done = all(results)
        for name, value in zip(names, results if done else [], strict=False):
            m[name] = value
    else:
        done = False
    if not done:
        raise m.refusal(f"{mnemonic} has no known meaning")


def _transfer(m: "Machine", load: bool, members: int, size: int, text: str) -> bool:
    """Whole registers, or for vld1 and vst1 one lane or all lanes alike."""
    parts = re.fullmatch(r"{(.*)}, \[(\w+)(?::0x\w+|:\d+)?\](!|, \w+)?", text)
    if not parts:
        return False
    names, base, lane = re.findall(r"d\d+", parts[1]), m[parts[2]], re.search(r"\[(\d*)", parts[1])
    if lane and members > 1:
        return False
    # For each element in memory, the register and the lane that it belongs to.
    per_member = len(names) // members
    places = [
        (names[member * per_member + r], size * i)
        for r in range(per_member)
        for i in range(8 // size)
        for member in range(members)
    ]
    if lane and lane[1]:
        places = [(names[0], size * int(lane[1]))]
    total = size if lane else 8 * len(names)
    if load:
        elements = lanes(m.load(base, total), size)
        for i, (name, at) in enumerate(places):
            m[name] = m[name][:at] + elements[i % len(elements)] + m[name][at + size :]
    else:
        m.store(base, join(m[name][at : at + size] for name, at in places))
    if parts[3]:
        step = constant(total, 4) if parts[3] == "!" else m[parts[3][2:]]
        m[parts[2]] = m.graph.apply("INT_ADD", 4, base, step)
    return True


def _compute(m: "Machine", name: str, kind: str, size: int, names: list[str]) -> list[Value]:
    """The new values of the first operands. `size` is that of the lanes in the mnemonic."""
    old = m[names[0]]

    def read(operand: str) -> Value:
        if operand.startswith("#"):
            return constant(int(operand[1:], 0), size) * (len(old) // size)
        if scalar := re.fullmatch(r"(d\d+)\[(\d)\]", operand):
            return lanes(m[scalar[1]], size)[int(scalar[2])] * (len(m[names[1]]) // size)
        return join(m[register] for register in re.findall(r"\w+", operand))

    sources = [read(operand) for operand in names[1:]]
    if name in ("vtrn", "vzip", "vuzp"):
        return _permute(name, lanes(old, size), lanes(sources[0], size))
    if names[-1].startswith("#") and len(names) == 3 and name != "vceq":
        return [_shift(m, name, kind, size, old, sources[0], int(names[2][1:], 0))]
    return [_arithmetic(m, name, kind, size, old, sources)]


def _permute(name: str, a: list[Value], b: list[Value]) -> list[Value]:
    if name == "vuzp":
        return [join((a + b)[i::2]) for i in (0, 1)]
    pairs = [x + y for x, y in zip(a, b, strict=True)]
    if name == "vtrn":
        return [join(pairs[i::2]) for i in (0, 1)]
    return [join(pairs[: len(a) // 2]), join(pairs[len(a) // 2 :])]


def _narrow(a: Value, size: int) -> Value:
    return join(lane[: size // 2] for lane in lanes(a, size))


def _shift(m: "Machine", name: str, kind: str, size: int, old: Value, a: Value, n: int) -> Value:
    g, right = m.graph, "INT_SRIGHT" if kind == "s" else "INT_RIGHT"
    match name:
        case "vshl":
            return vectors.shift(g, "INT_LEFT", size, a, n)
        case "vshll":
            wide = vectors.widen(g, size, a, sign=kind == "s")
            return vectors.shift(g, "INT_LEFT", 2 * size, wide, n)
        case "vshr":
            return vectors.shift(g, right, size, a, n)
        case "vshrn":
            return _narrow(vectors.shift(g, right, size, a, n), size)
        case "vsra":
            return vectors.each(g, "INT_ADD", size, old, vectors.shift(g, right, size, a, n))
        case "vsli" | "vsri":
            return vectors.insert(g, "INT_LEFT" if name == "vsli" else right, size, old, a, n)
    return ()


def _arithmetic(
    m: "Machine", name: str, kind: str, size: int, old: Value, sources: list[Value]
) -> Value:
    g, a, b = m.graph, sources[0], sources[-1]

    def wide(value: Value) -> Value:
        return vectors.widen(g, size, value, sign=kind == "s") if len(value) == 8 else value

    def accumulated(size: int, product: Value) -> Value:
        op = "INT_ADD" if name.startswith("vmla") else "INT_SUB"
        return vectors.each(g, op, size, old, product)

    if kind == "p":
        return vectors.polynomial_products(g, size, a, b) if name == "vmull" else ()
    match name:
        case "vadd" | "vsub" | "vmul":
            return vectors.each(g, LANEWISE[name], size, a, b)
        case "vaddl" | "vaddw" | "vsubl" | "vsubw" | "vmull":
            return vectors.each(g, LANEWISE[name[:-1]], 2 * size, wide(a), wide(b))
        case "vmla" | "vmls":
            return accumulated(size, vectors.each(g, "INT_MULT", size, a, b))
        case "vmlal" | "vmlsl":
            return accumulated(2 * size, vectors.each(g, "INT_MULT", 2 * size, wide(a), wide(b)))
        case "vneg":
            return vectors.each(g, "INT_2COMP", size, a)
        case "vceq":
            return vectors.masks(g, "INT_EQUAL", size, a, b)
        case "vmovl":
            return wide(a)
        case "vmovn":
            return _narrow(a, size)
        case "vmov" if len(a) == len(old):
            return a
        case "vmvn":
            return g.apply("INT_NEGATE", len(a), a)
        case "vbic" if len(sources) == 1:
            return g.apply("INT_AND", len(a), old, g.apply("INT_NEGATE", len(a), a))
        case "vorr" if len(sources) == 1:
            return g.apply("INT_OR", len(a), old, a)
        case "vbit":
            return vectors.blend(g, b, a, old)
        case "vbif":
            return vectors.blend(g, b, old, a)
        case "vbsl":
            return vectors.blend(g, old, a, b)
        case "vrev16" | "vrev32" | "vrev64":
            return vectors.reverse(a, int(name[4:]) // 8, size)
        case "vtbl" | "vtbx":
            return vectors.look_up(g, old if name == "vtbx" else (0,) * 8, a, b)
        case "aese":
            return vectors.aes_substitute(g, old, a)
        case "aesmc":
            return vectors.aes_mix(g, a)
    return ()
