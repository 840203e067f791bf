"""A compiler launcher that replaces the x86-64 instructions that Valgrind, QEMU 7 and many
processors lack: `lower.py COMPILER ARGUMENT...`.

Each 256-bit VAES or VPCLMULQDQ instruction becomes two of 128 bits, and each SHA-256 one its
definition in Intel's manual, in MMX. They work in a static buffer, and keep every register, the
flags and the stack. All else stays as it was compiled. For one thread.
"""

import re
import subprocess
import sys

FIRST, SECOND, SAVED, RESULT = (32 * i for i in range(4))
WIDE = re.compile(
    r"\s+(vaes(?:enc|dec)\w*|vpclmul\w+)\s+(\$\w+, )?(.+), (%ymm\d+), (%ymm\d+)\s*(#.*)?"
)
SHA = re.compile(r"\s+sha256(rnds2|msg1|msg2)\s+(?:%xmm0, (?=.+, %xmm))?(.+), (%xmm\d+)\s*(#.*)?")


def at(offset):
    return f"lowered_scratch+{offset}(%rip)"


def around(move, kind, first, second, target, work):
    """Copies the operands to the buffer, and the result from it."""
    zero = f"%{kind}0"
    yield from (f"{move} {first}, {at(FIRST)}", f"{move} {zero}, {at(SAVED)}")
    yield from (f"{move} {second}, {zero}", f"{move} {zero}, {at(SECOND)}", *work)
    yield from (f"{move} {at(SAVED)}, {zero}", f"{move} {at(RESULT)}, {target}")


def by_halves(name, immediate):
    for half in (0, 16):
        yield f"vmovdqu {at(FIRST + half)}, %xmm0"
        yield f"{name} {immediate or ''}{at(SECOND + half)}, %xmm0, %xmm0"
        yield f"vmovdqu %xmm0, {at(RESULT + half)}"


def evaluate(term, n=0):
    """Into register n. A term is an offset in the buffer, or an instruction with its operands."""
    if isinstance(term, int):
        yield f"movd {at(term)}, %mm{n}"
        return
    name, first, *others = term
    yield from evaluate(first, n)
    for other in others:
        if name in ("psrld", "pslld"):
            yield f"{name} ${other}, %mm{n}"
        else:
            yield from (*evaluate(other, n + 1), f"{name} %mm{n + 1}, %mm{n}")


def sigma(x, rotations, shift=None):
    parts = [(name, x, n) for r in rotations for name, n in (("psrld", r), ("pslld", 32 - r))]
    return ("pxor", *parts, *([("psrld", x, shift)] if shift else []))


def sha_words(name):
    """Where each word of the result goes, and its term."""
    one, two, out = ([start + 4 * i for i in range(4)] for start in (FIRST, SECOND, RESULT))
    if name == "msg1":
        following = [*one[1:], two[0]]
        return [(out[i], ("paddd", one[i], sigma(following[i], (7, 18), 3))) for i in range(4)]
    if name == "msg2":
        earlier = [*two[2:], *out[:2]]
        return [(out[i], ("paddd", one[i], sigma(earlier[i], (17, 19), 10))) for i in range(4)]
    (f, e, b, a), (h, g, d, c), words = two, one, []
    for i in range(2):
        choice = ("pxor", ("pand", e, f), ("pandn", e, g))
        majority = ("pxor", ("pand", a, b), ("pand", a, c), ("pand", b, c))
        common = ("paddd", choice, sigma(e, (6, 11, 25)), SAVED + 4 * i, h)  # xmm0 holds W + K
        words += [(out[2 + i], ("paddd", common, majority, sigma(a, (2, 13, 22))))]
        words += [(out[i], ("paddd", common, d))]
        a, b, c, d, e, f, g, h = out[2 + i], a, b, c, out[i], e, f, g
    return words


def lower(line):
    if found := WIDE.fullmatch(line):
        name, immediate, second, first, target, _ = found.groups()
        return around("vmovdqu", "ymm", first, second, target, by_halves(name, immediate))
    if found := SHA.fullmatch(line):
        name, second, target, _ = found.groups()
        work = [
            i for to, term in sha_words(name) for i in (*evaluate(term), f"movd %mm0, {at(to)}")
        ]
        return around("movdqu", "xmm", target, second, target, [*work, "emms"])
    return [line]


def main(command):
    place = command.index("-o") + 1
    output, listing = command[place], command[place] + ".s"
    command[place] = listing
    subprocess.run([*(word for word in command if word != "-c"), "-S"], check=True)
    with open(listing) as source:
        lines = [new for line in source.read().splitlines() for new in lower(line)]
    text = "\n".join([*lines, f".lcomm lowered_scratch, {RESULT + 32}", ""])
    assemble = [command[0], "-c", "-x", "assembler", "-", "-o", output]
    subprocess.run(assemble, input=text, text=True, check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
