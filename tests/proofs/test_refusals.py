"""Small programs that each break one rule, beside twins that keep it."""

import ast

import pytest

from harness import ROOT
from prove import Refused
from prove.bits import Layout
from prove.carryless import Polynomial, Residue
from prove.catalog import Kernel, entries, kernels
from prove.image import AARCH64, ARMV7, X86_64
from prove.integers import Limbs
from prove.loops import Loop, counter
from prove.proof import Proof, Unset
from prove.specs import gcm, gf2m

P = 2**127 - 1


def word(most, size=8):
    return Limbs(size, P, (0,), ((0, most),))


def copy(p):
    r, (a, _) = p.one(Unset(Layout(4))), p.struct(Layout(4), Layout(256))
    p.call(r, a, writes=[r]).copies([r], [a])


def add(most_in, most_out):
    return lambda p: p.operation(lambda a, b: [a + b], word(most_out), *[word(most_in)] * 2)


def multiply(p):
    modulus = gf2m.modulus(128)
    p.operation(
        lambda a, b: [a * b], Polynomial(16, modulus, 127), *[Polynomial(16, modulus, 64)] * 2
    )


def swaps(p):
    """Turn n exchanges two words if bit n is set."""
    bits, *state = p.struct(Layout(8), Layout(8), Layout(8))
    for run, bit in Loop(p, bits, counter(p, 63, 8), state=state, bits=bits).turns():
        run.copies(state, state[::-1] if bit else state)


def narrow_argument(p):
    r = p.one(Unset(Layout(8)))
    p.call(r, (5, 0, 0, 0), writes=[r]).copies([r], [(5, *[0] * 7)])


X86_COPY = "mov eax, [rsi]; mov [rdi], eax; nop; ret"
A64_COPY = "ldr w2, [x1]; str w2, [x0]; nop; ret"
ARM_COPY = "ldr r2, [r1]; str r2, [r0]; nop; bx lr"
ADD = "mov rax, [rsi]; add rax, [rdx]; mov [rdi], rax; ret"
PMULL = "ldr q0, [x1]; ldr q1, [x2]; pmull v0.1q, v0.1d, v1.1d; nop; str q0, [x0]; ret"
SWAPS = """ldp x2, x3, [x0, #8]; mov x6, #1
    1: ldr x4, [x0]; lsr x4, x4, x1; tst x4, x6; csel x5, x3, x2, ne; csel x3, x2, x3, ne
    mov x2, x5; nop; subs x1, x1, #1; b.ne 1b; stp x2, x3, [x0, #8]; ret"""

# The specification, a right program, the change that breaks it, and the refusal.
CASES = [
    (X86_64, copy, X86_COPY, "nop", "test eax, eax; jz 1f; nop; 1:", "branch depends on data"),
    (X86_64, copy, X86_COPY, "nop", "test eax, eax; jz 1f; 1:", "branch depends on data"),
    (X86_64, copy, X86_COPY, "nop", "movzx eax, al; mov al, [rsi+rax]", "address depends on data"),
    (X86_64, copy, X86_COPY, "nop", "mov eax, [rsp-8]", "unset memory"),
    (X86_64, copy, X86_COPY, "nop", "mov al, [rsi+260]", "unset memory"),
    (X86_64, copy, X86_COPY, "nop", "mov [rdi+4], al", "outside the outputs"),
    (X86_64, copy, X86_COPY, "nop", "mov [rsi], eax", "outside the outputs"),
    (X86_64, copy, X86_COPY, "nop", "mov [rsp+8], al", "outside the outputs"),
    (X86_64, copy, X86_COPY, "nop", "mov ebx, ebx", "RBX is not restored"),
    (X86_64, copy, X86_COPY, "nop", "xor edx, edx; mov ecx, 3; div ecx", "no known meaning"),
    (X86_64, copy, X86_COPY, "mov [rdi], eax", "mov [rdi], ax", "not written"),
    (X86_64, copy, X86_COPY, "mov eax, [rsi]", "mov eax, [rsi+1]", "not the ones specified"),
    (X86_64, copy, "mov eax, [rsi]; xor ecx, ecx; nop; adox eax, ecx; mov [rdi], eax; ret",
     "nop", "btr edx, 1", "not the ones specified"),  # the overflow flag is then undefined
    (X86_64, narrow_argument, "mov eax, esi; mov [rdi], rax; ret",
     "mov eax, esi", "mov rax, rsi", "not the ones specified"),
    (X86_64, add(2**63 - 1, 2**64 - 2), ADD, "add rax", "sub rax", "carry"),
    (X86_64, add(2**62, 2**63), ADD, "add rax, [rdx]", "add rax, [rsi]", "not the formula's"),
    (X86_64, add(2**62, 2**63), ADD,  # right unless r is b
     "add rax, [rdx]", "mov [rdi], rax; add rax, [rdx]", "not the formula's"),
    (AARCH64, copy, A64_COPY, "nop", "cbz w2, 1f; nop; 1:", "branch depends on data"),
    (AARCH64, copy, A64_COPY, "nop", "fmov d15, x2", "d15 is not restored"),
    (AARCH64, copy, A64_COPY, "nop", "str x2, [sp, #-8]", "below the stack pointer"),
    (AARCH64, copy, A64_COPY, "nop", "sub sp, sp, #16", "sp is not restored"),
    (AARCH64, multiply, PMULL, "v1.1d", "v0.1d", "not the formula's"),
    (AARCH64, multiply, PMULL, "nop", "shl v0.2d, v0.2d, #1; ushr v0.2d, v0.2d, #1", "formula's"),
    (AARCH64, multiply, PMULL, "nop", "and v2.16b, v0.16b, v1.16b; eor v0.16b, v0.16b, v2.16b",
     "not the formula's"),  # not bilinear
    (AARCH64, swaps, SWAPS, "nop", "add x6, x6, #2", "not the ones specified"),  # from turn two
    (AARCH64, swaps, SWAPS, "nop", "cmp x1, #40; cinc x1, x1, eq", "invariant"),
    (AARCH64, swaps, SWAPS, "b.ne 1b", "cmp x1, #1; b.hi 1b", "count down"),
    (AARCH64, swaps, SWAPS, "lsr x4, x4, x1", "lsr w4, w4, w1", "not the ones specified"),
    (ARMV7, copy, ARM_COPY, "nop", "cmp r2, #0; ldrne r3, [r1]", "branch depends on data"),
    (ARMV7, copy, ARM_COPY, "nop", "cmp r2, #0; bxne lr", "branch depends on data"),
    (ARMV7, copy, ARM_COPY, "nop", "vmov.i32 q4, #0", "d8 is not restored"),
    (ARMV7, copy, ARM_COPY, "nop", "vqadd.s32 d0, d1, d2", "no known meaning"),
]  # fmt: skip


def prove(image_of, arch, specification, code):
    text = f'#include "base/asm.h"\nncv_begin f\n{code}\nncv_end f\n'
    proof = Proof(image_of(arch, text), "f")
    specification(proof)
    proof.conclude()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[4])
def test_one_change_is_refused(case, image_of):
    arch, specification, code, old, new, reason = case
    prove(image_of, arch, specification, code)
    with pytest.raises(Refused, match=reason):
        prove(image_of, arch, specification, code.replace(old, new))


@pytest.mark.parametrize(
    ("specification", "reason"),
    [(add(2**63, 2**64 - 1), "carry"), (add(2**62, 2**63 - 1), "exceed its bounds")],
)
def test_one_input_beyond_a_bound_is_refused(specification, reason, image_of):
    with pytest.raises(Refused, match=reason):
        prove(image_of, X86_64, specification, ADD)


def test_every_kernel_has_a_proof_or_a_reason():
    assert [str(kernel) for kernel in kernels() if not kernel.entry] == []


def test_a_kernel_without_either_is_refused(original):
    known = kernels()[0]
    image = original(known)
    assert "specifies it" in Kernel("ncv_new", known.arch, known.source).refusal(image)


def test_every_reason_is_in_use():
    reasons = {entry for entry in entries().values() if isinstance(entry, str)}
    assert reasons <= {kernel.entry for kernel in kernels()}


def test_the_prover_takes_nothing_from_the_generator():
    for path in (ROOT / "tools/prove").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", None) or alias.name for alias in node.names]
                assert "gen" not in {name.split(".")[0] for name in names}, path


@pytest.mark.parametrize("modulus", [gcm.F, *map(gf2m.modulus, gf2m.TAPS)], ids=int.bit_length)
def test_the_moduli_are_irreducible(modulus):
    """Random points need a field. Rabin's test, for degrees that are primes or powers of two."""
    degree, powers = modulus.bit_length() - 1, [Residue(2, modulus)]
    for _ in range(degree):
        powers.append(powers[-1] * powers[-1])
    assert powers[-1] == powers[0] and powers[0] not in powers[1:-1]
    assert modulus & 1 and modulus.bit_count() % 2  # no root
