"""The small builds work, and have the sizes that docs/install.md gives."""

import re

import pytest

from harness import EMULATORS, ROOT, full_only, require, run
from packages import HERE, cmake

pytestmark = full_only

PROGRAMS = {"X25519": "x25519", "K-163": "k163", "FourQ": "fourq", "gcm": "gcm"}
TARGETS = {  # The columns of the table: compiler, back end.
    "armv7": ("arm-linux-gnueabihf-", "neon"),
    "aarch64": ("aarch64-linux-gnu-", "pmull"),
    "host": ("", "avx2"),
}


def documented_kilobytes(part, column):
    page = (ROOT / "docs/install.md").read_text()
    row = re.search(rf"^\| `NCV_\w+={part}` \|[^|]*\|(.*)\|$", page, re.MULTILINE)
    return int(row[1].split("|")[column])


@pytest.mark.parametrize("part", PROGRAMS)
@pytest.mark.parametrize("preset", TARGETS)
def test_a_small_build_works_and_has_its_documented_size(preset, part, tmp_path):
    prefix, backend = TARGETS[preset]
    require(f"{prefix}gcc", *EMULATORS[preset][:1])
    options = [f"-DCMAKE_C_COMPILER={prefix}gcc", f"-DDIRECTORY={ROOT}", "-DNCV_WERROR=ON"]
    options += [f"-DNCV_{'MODULES' if part == 'gcm' else 'CURVES'}={part}", "-DNCV_SMALL_TABLES=ON"]
    options += [f"-DNCV_BACKENDS={backend}", f"-DCHECKS={PROGRAMS[part]}_works"]
    build = cmake(
        HERE / "c", tmp_path / "build", *options, "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--gc-sections"
    )
    run(*EMULATORS[preset], build / "user")

    size = int(run(f"{prefix}size", build / "user").splitlines()[1].split()[3]) / 1024
    print(f"{part} on {preset}: {size:.1f} KB")
    assert size == pytest.approx(documented_kilobytes(part, list(TARGETS).index(preset)), rel=0.15)


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("CURVES=P-256", "unknown curve"),
        ("MODULES=rsa", "unknown module"),
        ("BACKENDS=sve", "no 'sve'"),
    ],
)
def test_a_wrong_name_is_refused(option, words, tmp_path):
    with pytest.raises(AssertionError, match=words):
        cmake(ROOT, tmp_path / "build", f"-DNCV_{option}")
