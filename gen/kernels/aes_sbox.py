"""The AES S-box as a Boolean circuit, for the C and the assembly of bitsliced AES.

It is Boyar and Peralta's tower-field circuit, with the inversion in GF(16) done by four
multiplexers (Maximov and Ekdahl) and most linear terms of the norm absorbed into OR gates.
The constant 0x63 is left out: callers fold it into the round keys.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from oracle.gcm import aes_encrypt

from .. import GenerationError
from ..ctable import c_file

T = TypeVar("T")

# Bit i goes in as xi and comes out as si. y: linear in the input; t: the norm; e: its inverse;
# z: linear in the final products. In this order at most 16 values are live, as ARMv7 needs,
# because ten of the 102 are dropped and made a second time.
CIRCUIT = """
    y0 = x4 ^ x7;          y1 = x3 ^ x1;          y2 = x2 ^ x4;          y3 = x2 ^ y1;
    y4 = y0 ^ y1;          y5 = x6 ^ y3;          y6 = y3 ^ x5;          y7 = x0 ^ y5;
    y8 = y6 ^ y4;          y9 = y7 ^ y6;          y10 = x7 ^ x1;         y11 = y5 ^ y8;
    y12 = x4 ^ y9;         t0 = y5 &~ y0;         t1 = y2 | y8;          t2 = x6 ^ t0;
    y13 = y2 ^ y0;         t3 = t1 ^ t2;          t4 = y10 & y6;         y14 = y9 ^ x7;
    y15 = y10 ^ y2;        t5 = y12 | x0;         t6 = t0 ^ y5;          t7 = y13 & y11;
    t8 = y14 | y7;         t9 = t6 ^ t7;          y16 = y9 ^ x1;         t10 = t9 ^ t8;
    t11 = t9 ^ x1;         y17 = y9 ^ y11;        t12 = t4 ^ t10;        t13 = t3 ^ t4;
    y18 = y13 ^ y16;       t14 = t11 ^ t5;        t15 = y15 | y4;        t16 = y16 | y9;
    t17 = t3 ^ t15;        t18 = t14 ^ t15;       t19 = y18 | y17;       t20 = t16 ^ t13;
    t21 = t19 ^ t17;       t22 = t18 | t12;       t23 = t21 & t20;       t24 = t22 ^ t23;
    t25 = t20 |~ t18;      t26 = ~t24;           e0 = t20 ? t26 : t12;  e1 = t26 ? t12 : t25;
    t27 = t21 |~ t12;      e2 = t21 ? t26 : t18;  e3 = t26 ? t18 : t27;  z0 = e0 & y17;
    x0 = y7 ^ y5;          z1 = e3 & y7;          y6 = y9 ^ y7;          z2 = e1 & x0;
    z3 = e2 & y9;          e4 = e2 ^ e3;          e5 = e1 ^ e0;          z4 = e4 & y6;
    z5 = e5 & y4;          z6 = z4 ^ z3;          z7 = z2 ^ z5;          z8 = z4 ^ z1;
    z9 = z0 ^ z5;          z10 = e0 & y18;        e6 = e0 ^ e2;          z11 = z8 ^ z7;
    z12 = e6 & y11;        y8 = y11 ^ y5;         z13 = z9 ^ z6;         z14 = z12 ^ z7;
    e7 = e4 ^ e5;          z15 = e5 & y15;        z16 = e7 & y8;         y16 = y13 ^ y18;
    z17 = z16 ^ z6;        z18 = e6 & y13;        y0 = y13 ^ y2;         y10 = y2 ^ y15;
    z19 = e7 & y2;         z20 = z14 ^ z17;       z21 = z10 ^ z19;       e8 = e7 ^ e6;
    z22 = e4 & y10;        e3 = e2 ^ e4;          y14 = y16 ^ y10;       z23 = e2 & y16;
    z24 = e8 & y0;         z25 = e8 & y5;         y12 = y14 ^ y0;        z26 = z17 ^ z25;
    z27 = z24 ^ z13;       z28 = z26 ^ z18;       z29 = z19 ^ z11;       z30 = e3 & y14;
    z31 = z24 ^ z20;       e1 = e3 ^ e8;          z32 = z22 ^ z31;       z33 = z15 ^ z27;
    z34 = z32 ^ z30;       z35 = z23 ^ z29;       s4 = z21 ^ z33;        z36 = e1 & y12;
    s3 = z11 ^ s4;         s1 = z35 ^ z32;        z37 = z36 ^ z34;       s6 = z26 ^ s4;
    s0 = z20 ^ s1;         s2 = z37 ^ z21;        s5 = z34 ^ z28;        s7 = s6 ^ z13;
"""

# Each gate on integers, and in C.
GATES: dict[str, tuple[Callable[..., int], str]] = {
    "^": (lambda a, b: a ^ b, "{} ^ {}"),
    "&": (lambda a, b: a & b, "{} & {}"),
    "|": (lambda a, b: a | b, "{} | {}"),
    "&~": (lambda a, b: a & ~b, "{} & ~{}"),
    "|~": (lambda a, b: a | ~b, "{} | ~{}"),
    "~": (lambda a: ~a, "~{}"),
    "?:": (lambda s, a, b: s & a | ~s & b, "{2} ^ ({0} & ({1} ^ {2}))"),
}

# ARM's instructions for all but the multiplexer.
ON_ARM = {"^": "eor", "&": "and", "|": "orr", "&~": "bic", "|~": "orn", "~": "mvn"}


def sbox(x: int) -> int:
    """S(x) ^ 0x63, from one round of the model."""
    return aes_encrypt([bytes(16), b"\x63" * 16], bytes([x]) * 16)[0]


class Gate(NamedTuple):
    """result = operation(*operands)."""

    result: str
    operation: str
    operands: list[str]


def gates(*, recompute: bool) -> Iterator[Gate]:
    """The gates in order; without `recompute`, each value is made once and stays live."""
    made = {f"x{i}" for i in range(8)}
    for statement in CIRCUIT.split(";")[:-1]:
        result, *operands = re.findall(r"\w+", statement)
        if recompute or result not in made:
            yield Gate(result, re.sub(r"[\w\s=]", "", statement), operands)
        made.add(result)


def evaluate(
    planes: Sequence[T], operations: Mapping[str, Callable[..., T]], *, recompute: bool
) -> list[T]:
    """Runs the circuit on eight bit planes of any type."""
    value = {f"x{i}": plane for i, plane in enumerate(planes)}
    for gate in gates(recompute=recompute):
        value[gate.result] = operations[gate.operation](*(value[name] for name in gate.operands))
    return [value[f"s{i}"] for i in range(8)]


def check() -> None:
    """Compares both forms of the circuit with the S-box on all 256 inputs."""
    planes = [sum((x >> i & 1) << x for x in range(256)) for i in range(8)]
    operations = {name: function for name, (function, _) in GATES.items()}
    for recompute in (False, True):
        result = evaluate(planes, operations, recompute=recompute)
        for x in range(256):
            if sum((result[i] >> x & 1) << i for i in range(8)) != sbox(x):
                raise GenerationError(f"the S-box circuit is wrong at {x:#04x}")


def c_source() -> str:
    """The circuit on 64-bit words."""
    check()
    lines = [f"const uint64_t x{i} = plane[{i}];" for i in range(8)]
    for result, operation, operands in gates(recompute=False):
        lines.append(f"const uint64_t {result} = {GATES[operation][1].format(*operands)};")
    lines += [f"plane[{i}] = s{i};" for i in range(8)]
    body = "".join(f"    {line}\n" for line in lines)
    return c_file(
        __name__,
        "S(x) ^ 0x63 for 64 bytes at once; plane[i] holds bit i of each.",
        f"static void sbox_planes(uint64_t plane[8])\n{{\n{body}}}\n",
    )


FILES = {"aes_sbox.inc": c_source}
