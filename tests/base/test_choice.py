"""What decides the choice of code, and what a program pays for it."""

import re

import pytest

from harness import EMULATORS, ROOT, built, require, run
from trust import builds

A53, A55, A76, V1 = 0x410FD034, 0x412FD050, 0x414FD0B1, 0x410FD400
WIDE, OUT_OF_ORDER = 1 << 7, 1 << 8


def symbols(path):
    return set(re.findall(r" [TDR] (ncv_\w+)", run("nm", path), re.IGNORECASE))


def linked(preset, directory, statements):
    source = directory / "program.c"
    source.write_text(
        "#include <neoncurve/neoncurve.h>\n#include <stdio.h>\n"
        f"static uint8_t bytes[256];\nint main(void) {{ {statements} }}"
    )
    options = [f"-I{ROOT}/include", "-static", "-Wl,--gc-sections", "-o", directory / "program"]
    run(builds.gcc(preset), source, built(preset, "libneoncurve.a"), *options)
    return directory / "program"


@pytest.mark.parametrize("preset", EMULATORS)
def test_the_harness_walks_every_list(preset):
    lists = {name for name in symbols(built(preset, "libneoncurve.a")) if name.endswith("_list")}
    walked = re.findall(r" U (ncv_\w+_list)", run("nm", built(preset, "tests/libncv_tiers.a")))
    assert lists and lists == set(walked), "see tests/harness/lists.h"


@pytest.mark.parametrize("preset", EMULATORS)
def test_agreeing_x25519_secrets_links_no_comb(preset, tmp_path):
    names = symbols(linked(preset, tmp_path, "return ncv_x25519(bytes, bytes, bytes);"))
    assert "ncv_x25519" in names and "ncv_x25519_combs" in symbols(built(preset, "libneoncurve.a"))
    assert not [name for name in names if re.search("comb|base_|fourq|gcm|sha|_list", name)]


@pytest.mark.parametrize("preset", EMULATORS)
def test_a_program_for_one_curve_links_no_other(preset, tmp_path):
    statements = """ncv_ec_public pub; ncv_ec_secret secret; size_t len = sizeof bytes;
        return ncv_ec_keygen(&pub, &secret, ncv_curve_k283(), NULL) ||
               ncv_ecdh(bytes, &len, &secret, &pub);"""
    names = symbols(linked(preset, tmp_path, statements))
    assert {size for name in names for size in re.findall(r"_[fgkb](\d{3})", name)} == {"283"}
    assert not [name for name in names if re.search("_b283|x25519|fourq|gcm|sha", name)]


@pytest.mark.parametrize(
    ("running_on", "listed", "hints"),
    [
        (A76, {}, OUT_OF_ORDER),
        (A76, {0: A76, 1: A76}, OUT_OF_ORDER),
        (A76, {0: A55, 4: A76}, 0),
        (A76, {0: A76, 11: A53}, 0),
        (A55, {4: A76}, 0),
        (V1, {0: V1}, WIDE | OUT_OF_ORDER),
    ],
)
def test_every_listed_core_counts(running_on, listed, hints, tmp_path):
    require("qemu-aarch64")
    program = linked("aarch64", tmp_path, 'printf("%u", (unsigned)ncv_cpu_features());')
    for core, midr in listed.items():  # QEMU looks for each absolute path under -L first.
        directory = tmp_path / f"sys/devices/system/cpu/cpu{core}/regs/identification"
        directory.mkdir(parents=True)
        (directory / "midr_el1").write_text(f"{midr:#018x}\n")
    features = run("qemu-aarch64", "-L", tmp_path, "-cpu", f"cortex-a76,midr={running_on}", program)
    assert int(features) & (WIDE | OUT_OF_ORDER) == hints
