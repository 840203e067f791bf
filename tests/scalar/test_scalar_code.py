"""What no run of the arithmetic shows: the instructions that it uses, and its count of divsteps."""

import re

import pytest

from gen.tables.modulus import divstep_bound
from harness import ROOT, require, run

COMPILERS = {
    "gcc": ["aarch64-linux-gnu-gcc"],
    "clang": ["clang-19", "--target=aarch64-linux-gnu"],
}
VARIABLE_TIME = re.compile(r"^\s*((?:mul|madd|msub|mneg|[su]mulh)\s+x.*|[su]div\s.*)", re.M)
# These multiply only lengths, which gcc -Os does in 64 bits.
BYTE_CONVERSIONS = re.compile(r"^ncv_words_(load|store)_.e:.*?\.size", re.M | re.S)


def variable_time_instructions(compiler, level, source):
    require(COMPILERS[compiler][0])
    flags = ["-ffreestanding", f"-I{ROOT}/src", f"-I{ROOT}/include", level, "-S", "-o-"]
    code = run(*COMPILERS[compiler], *flags, source)
    return VARIABLE_TIME.findall(BYTE_CONVERSIONS.sub("", code))


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("level", ["-O3", "-Os"])
def test_aarch64_code_has_only_32_bit_products(compiler, level):
    for name in ("invert.c", "modn.c", "words.c"):
        assert variable_time_instructions(compiler, level, ROOT / "src/scalar" / name) == [], name


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_planted_64_bit_product_is_caught(compiler, tmp_path):
    source = tmp_path / "planted.c"
    source.write_text("long product(long a, long b) { return a * b; }")
    assert len(variable_time_instructions(compiler, "-O3", source)) == 1


def divsteps_needed(f, g):
    k = steps = 0
    while g:
        k, f, g = (-k, g, (g - f) // 2) if g % 2 and k >= 0 else (k + 1, f, (g + g % 2 * f) // 2)
        steps += 1
    return steps


def test_the_bound_covers_every_small_input():
    for bits in range(2, 9):
        pairs = ((f, g) for f in range(1, 2**bits, 2) for g in range(f))
        assert max(divsteps_needed(f, g) for f, g in pairs) <= divstep_bound(bits)


def test_the_bound_has_its_known_values():
    assert [divstep_bound(bits) for bits in (127, 255, 570)] == [294, 588, 1314]
