"""A static AArch64 program that only calls ncv_x25519, in the small build."""

import json
import re
from pathlib import Path

import pytest

from harness import ROOT, require, run

GCC, OBJDUMP = "aarch64-linux-gnu-gcc", "aarch64-linux-gnu-objdump"
MAX_CODE, MAX_STACK = 12_000, 1024


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    require(GCC, "cmake", "qemu-aarch64")
    directory = tmp_path_factory.mktemp("small")
    options = ["-DNCV_CURVES=X25519", "-DNCV_SMALL_TABLES=ON", "-DBUILD_TESTING=OFF"]
    toolchain = ROOT / "cmake/toolchains/aarch64.cmake"
    run("cmake", "-S", ROOT, "-B", directory, f"-DCMAKE_TOOLCHAIN_FILE={toolchain}", *options)
    run("cmake", "--build", directory, "--target", "neoncurve")
    source = Path(__file__).with_name("only_agreement.c")
    flags = ["-O2", "-static", f"-I{ROOT}/include", f"-Wl,--gc-sections,-Map={directory}/map"]
    run(GCC, *flags, source, directory / "libneoncurve.a", "-o", directory / "program")
    return directory


def test_code_and_constants_fit_12_kb(build):
    layout = (build / "map").read_text().partition("Linker script and memory map")[2]
    kept = r"^ \.(?:text|rodata|data)\S*\s+0x\w+\s+(0x\w+) \S*libneoncurve\.a\((\S+)\)"
    sections = [(int(size, 16), file) for size, file in re.findall(kept, layout, re.MULTILINE)]
    assert "x25519_ladder_aarch64.S.o" in [file for _, file in sections]
    assert sum(size for size, _ in sections) <= MAX_CODE, sorted(sections, reverse=True)


@pytest.mark.parametrize("cpu", ["cortex-a53", "cortex-a76,midr=0x410fd400"])
def test_the_first_call_fits_1_kb_of_stack(build, cpu):
    armcost = [ROOT / "tools/armcost/bin/armcost", "count", "--json"]
    (call,) = json.loads(
        run(*armcost, f"--qemu=-cpu {cpu}", "-s", "ncv_x25519", "--", build / "program")
    )
    assert 0 < call["stack"] <= MAX_STACK


def test_secret_arithmetic_avoids_wide_products_and_x18(build):
    listing = run(OBJDUMP, "-d", "--no-show-raw-insn", build / "libneoncurve.a")
    members = dict(
        re.findall(r"^(\S+):\s+file format(.*?)(?=^\S+:\s+file format|\Z)", listing, re.M | re.S)
    )
    wide = re.compile(r"\t(?:[su]mulh|mul|madd|msub|mneg|[su]div)\tx.*")
    assert wide.search(members.pop("x25519_wide_aarch64.S.o"))
    for name in ("radix25.c.o", "neon.c.o", "public.c.o", "x25519.c.o"):
        assert not wide.findall(members[name]), name
    kernels = [text for name, text in members.items() if name.endswith(".S.o")]
    assert kernels
    assert not wide.findall("".join(kernels))
    assert not re.search(r"\b[wx]18\b", listing)
