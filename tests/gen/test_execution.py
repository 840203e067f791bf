"""Generated code computes what its description says, on every architecture."""

import pytest

from gen.asm import AARCH64, ARMV7, X86_64, Tuning, assembly_file, build
from harness import FULL, ROOT, require, run
from tests.gen.programs import ROUNDS, WORDS, Program

TARGETS = {
    "armv7": (ARMV7, "cortex-a9", "arm-linux-gnueabihf-gcc", "qemu-arm"),
    "aarch64": (AARCH64, ["cortex-a53", "cortex-a72"], "aarch64-linux-gnu-gcc", "qemu-aarch64"),
    "x86_64": (X86_64, [], "x86_64-linux-gnu-gcc", "qemu-x86_64"),
}
SIZES = [3, 8, 12, 16, 22] * (8 if FULL else 1)
CANARIES = ROOT / "tests/gen/canaries.S"
MAIN = """
#include <stdint.h>
#include <stdio.h>
typedef uint32_t kernel(uint32_t *, const uint32_t *, uint32_t, uint32_t, unsigned);
kernel %(names)s;
kernel canaries, *callee;
int main(void) {
    kernel *all[] = {%(names)s};
    for (unsigned n = 0; n < sizeof all / sizeof *all; n++) {
        uint32_t m[%(words)d];
        for (uint32_t i = 0; i < %(words)d; i++) m[i] = (i + 1) * 2654435761u;
        callee = all[n];
        printf("%%u", canaries(m, m, 4000000007u, 3000000019u, %(rounds)d));
        for (int i = 0; i < %(words)d; i++) printf(" %%u", m[i]);
        puts("");
    }
}
"""


def tuning(arch, i):
    split = arch is AARCH64 and i % 2 == 1
    return Tuning(i % 3, seed=i, vector_first=i % 4 > 1, split_pairs=split, split_vectors=split)


@pytest.fixture(scope="module", params=TARGETS)
def generated(request, tmp_path_factory):
    arch, cores, *_ = TARGETS[request.param]
    programs = [Program(arch, cores, f"f{seed}", seed, size) for seed, size in enumerate(SIZES)]
    functions = [build(p.k, [tuning(arch, i)]) for i, p in enumerate(programs)]
    assert any(function.spills for function in functions)
    path = tmp_path_factory.mktemp(request.param) / "kernels.S"
    path.write_text(assembly_file(__name__, "Random kernels.", *functions))
    return request.param, programs, path


def test_random_kernels_match_their_evaluation(generated):
    target, programs, path = generated
    *_, compiler, emulator = TARGETS[target]
    require(compiler, emulator)
    main, program = path.with_name("main.c"), path.with_name("main")
    names = ", ".join(p.k.name for p in programs)
    main.write_text(MAIN % {"names": names, "words": WORDS, "rounds": ROUNDS})
    run(compiler, "-O1", "-static", f"-I{ROOT}/src", main, path, CANARIES, "-o", program)
    memory = [(i + 1) * 2654435761 % 2**32 for i in range(WORDS)]
    lines = run(emulator, "-cpu", "max", program).splitlines()
    for p, line in zip(programs, lines, strict=True):
        assert list(map(int, line.split())) == p.evaluate(memory, 4000000007, 3000000019), p.k.name


TRIPLES = {
    "armv7": ["armv7a-linux-androideabi", "armv6-linux-gnueabihf"],
    "aarch64": ["aarch64-linux-gnu", "arm64-apple-macos", "aarch64-pc-windows-msvc"],
    "x86_64": ["x86_64-linux-gnu", "x86_64-apple-macos", "x86_64-w64-windows-gnu"],
}


def test_clang_assembles_every_object_format(generated):
    target, _, kernels = generated
    require("clang-19")
    path = kernels.with_name("everything.S")
    files = [kernels, *sorted((ROOT / "src/generated").glob("*.S"))]
    path.write_text("".join(f'#include "{file}"\n' for file in files))
    flags = ["-Werror", f"-I{ROOT}/src", *["-march=armv8-a+crypto"] * (target == "aarch64")]
    for triple in TRIPLES[target]:
        output = path.with_name(f"{triple}.o")
        run("clang-19", "-target", triple, *flags, "-c", path, "-o", output)
        assert b"f4\0" in output.read_bytes()


@pytest.mark.parametrize(
    ("host", "flag", "note"),
    [("aarch64", "-mbranch-protection=standard", "BTI, PAC"), ("x86_64", "-fcf-protection", "IBT")],
)
def test_notes_are_present_even_in_an_empty_object(generated, host, flag, note):
    path, compiler = generated[2], TARGETS[host][2]
    require(compiler, "readelf")
    output = path.with_name(f"notes-{host}.o")
    run(compiler, flag, f"-I{ROOT}/src", "-c", path, "-o", output)
    report = run("readelf", "-nSW", output)
    assert note in report
    assert ".note.GNU-stack" in report


def test_links_into_a_shared_object_with_nothing_exported(generated):
    target, _, path = generated
    compiler, output = TARGETS[target][2], path.with_name("kernels.so")
    require(compiler, "readelf")
    flags = ["-shared", "-nostdlib", "-Wl,-z,text,-z,defs,--fatal-warnings"]
    run(compiler, *flags, f"-I{ROOT}/src", path, "-o", output)
    assert " f0" not in run("readelf", "--dyn-syms", output)
    assert "DW_CFA_def_cfa_offset" in run("readelf", "--debug-dump=frames", output)
