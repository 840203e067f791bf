"""Other systems: run where there is an emulator, and otherwise compiled."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pytest

from harness import ROOT, full_only, require, run
from packages import HERE, JOBS, cmake, conda_tool, environment, require_module

pytestmark = full_only

# Clang's name for a target: CMake's system, and the directories of Zig's copy of its headers.
HOSTED = {
    "arm64-apple-macos11": ("Darwin", ["any-darwin-any"]),
    "x86_64-apple-macos11": ("Darwin", ["any-darwin-any"]),
    "aarch64-w64-windows-gnu": ("Windows", ["any-windows-any"]),
    "aarch64-unknown-freebsd14": ("FreeBSD", ["aarch64-freebsd-none", "generic-freebsd"]),
    "x86_64-unknown-freebsd14": ("FreeBSD", ["x86_64-freebsd-none", "generic-freebsd"]),
}
FREESTANDING = ["arm64-apple-ios14", "aarch64-linux-android24", "armv7a-linux-androideabi24"]
# Systems for which only the code that calls the system differs from FreeBSD's.
OTHER_BSDS = {
    "aarch64-unknown-netbsd": ["aarch64-netbsd-none", "generic-netbsd"],
    "armv7-unknown-netbsd-eabihf": ["arm-netbsd-eabi", "generic-netbsd"],
    "aarch64-unknown-openbsd": ["aarch64-openbsd-none", "generic-openbsd"],
    "armv7-unknown-freebsd14-gnueabihf": ["arm-freebsd-eabihf", "generic-freebsd"],
}


def toolchain(name):
    return f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/toolchains/{name}.cmake"


def system_headers(directories):
    require_module("ziglang")
    headers = Path(find_spec("ziglang").origin).parent / "lib/libc/include"
    # Zig's copies serve several releases of each system, and take the release as a macro.
    release = [
        "-D__FreeBSD_version=1400000",
        "-D__NetBSD_Version__=1001000000",
        "-D___OpenBSD=202510",
    ]
    return ["-nostdlibinc", *release, *(f"-isystem{headers / name}" for name in directories)]


def compile_everything(target, system, flags, build):
    """Compiles every object of the default build, unoptimised for speed. Nothing is linked."""
    require("clang-19", "cmake", "ninja")
    options = [f"-DCMAKE_SYSTEM_NAME={system}", "-DCMAKE_C_COMPILER=clang-19", "-DNCV_WERROR=ON"]
    options += ["-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY", "-DCMAKE_INSTALL_NAME_TOOL=true"]
    options += ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    for language in ("C", "ASM"):
        options += [f"-DCMAKE_{language}_FLAGS=--target={target} -O0 {' '.join(flags)}"]
    run("cmake", "-G", "Ninja", "-S", ROOT, "-B", build, *options)
    entries = json.loads((build / "compile_commands.json").read_text())
    objects = [re.search(r" -o (\S+)", entry["command"])[1] for entry in entries]
    run("ninja", "-C", build, "-j", JOBS, "-k", "5", *objects)
    sources = {Path(entry["file"]).name for entry in entries}
    assert any(name.endswith(".S") for name in sources)  # The tuned code, not only the portable.
    return sources


@pytest.mark.parametrize("target", HOSTED)
def test_the_library_and_the_command_compile(target, tmp_path):
    system, directories = HOSTED[target]
    assert "main.c" in compile_everything(target, system, system_headers(directories), tmp_path)


def universal_options(directory):
    """LLVM's tools in place of Apple's, and Zig's list of what libSystem exports."""
    tools = {"lipo": "llvm-lipo-19", "ld64.lld": "ld64.lld-19"}
    require("clang-19", "llvm-libtool-darwin-19", *tools.values())
    for name, tool in tools.items():
        (directory / name).symlink_to(shutil.which(tool))
    flags = [f"-B{directory}", "--target=arm64-apple-macos11", "-O0"]
    flags += system_headers(["any-darwin-any"])
    exports = Path(find_spec("ziglang").origin).parent / "lib/libc/darwin/libSystem.tbd"
    # LLD 19 refuses a list that names a newer variant of an architecture.
    (directory / exports.name).write_text(re.sub(r"arm64e\.\w+-", "arm64e-", exports.read_text()))
    settings = {
        "SYSTEM_NAME": "Darwin",
        "OSX_ARCHITECTURES": "arm64;x86_64",
        "OSX_SYSROOT": directory,
        "BUILD_TYPE": "Debug",
        "C_COMPILER": "clang-19",
        "INSTALL_NAME_TOOL": "true",
        "C_CREATE_STATIC_LIBRARY": "llvm-libtool-darwin-19 -static -o <TARGET> <OBJECTS>",
        **dict.fromkeys(("C_FLAGS", "ASM_FLAGS"), " ".join(flags)),
        **dict.fromkeys(("EXE_LINKER_FLAGS", "SHARED_LINKER_FLAGS"), f"-fuse-ld=lld -L{directory}"),
    }
    return ["-DNCV_WERROR=ON", *(f"-DCMAKE_{name}={value}" for name, value in settings.items())]


@pytest.mark.parametrize("shared", ["OFF", "ON"])
def test_one_macos_build_links_both_architectures_with_their_kernels(shared, tmp_path):
    require("llvm-nm-19")
    options = [*universal_options(tmp_path), f"-DBUILD_SHARED_LIBS={shared}"]
    build = cmake(ROOT, tmp_path / "build", *options)
    assert sorted(run("llvm-lipo-19", "-archs", build / "neoncurve").split()) == ["arm64", "x86_64"]
    linked = build / ("libneoncurve.dylib" if shared == "ON" else "neoncurve")
    kernels = {"arm64": "_ncv_sha256_pmull", "x86_64": "_ncv_sha256_blocks_avx2"}
    for arch, kernel in kernels.items():
        defined = run("llvm-nm-19", f"--arch={arch}", "--defined-only", linked).split()
        assert set(defined) & set(kernels.values()) == {kernel}


@pytest.mark.parametrize("target", FREESTANDING)
def test_the_freestanding_library_compiles(target, tmp_path):
    compile_everything(target, "Generic", ["-nostdlibinc"], tmp_path)


@pytest.mark.parametrize("target", OTHER_BSDS)
def test_detection_and_random_bytes_compile(target, tmp_path):
    require("clang-19", "llvm-nm-19")
    flags = [
        f"--target={target}",
        "-std=c11",
        "-Wall",
        "-Werror",
        *system_headers(OTHER_BSDS[target]),
    ]
    flags += ["-fno-stack-protector"]  # Clang 19 crashes on OpenBSD's.
    for name, calls in (("detect_arm", "sysctlbyname|elf_aux_info"), ("random", "arc4random_buf")):
        source, output = ROOT / f"src/base/{name}.c", tmp_path / f"{name}.o"
        run("clang-19", *flags, f"-I{ROOT}/include", f"-I{ROOT}/src", "-c", source, "-o", output)
        assert re.search(calls, run("llvm-nm-19", "--undefined-only", output))


def test_a_cortex_m4_runs_it_with_no_c_library(tmp_path):
    require("arm-linux-gnueabihf-gcc", "qemu-system-arm")
    options = [toolchain("cortex-m4"), "-DCMAKE_BUILD_TYPE=MinSizeRel", "-DNCV_SMALL_TABLES=ON"]
    library = cmake(ROOT, tmp_path / "build", *options, "-DNCV_WERROR=ON") / "libneoncurve.a"
    flags = [
        "-mcpu=cortex-m4",
        "-mfpu=fpv4-sp-d16",
        "-Os",
        "-ffreestanding",
        "-nostdlib",
        "-static",
    ]
    flags += [f"-I{ROOT}/include", HERE / "c/freestanding.c"]
    flags += ["-Wl,--entry=start,--section-start=.vectors=0,-Ttext=0x400,--build-id=none"]
    # Every object is linked, so nothing in the library may need more than the program supplies.
    run(
        "arm-linux-gnueabihf-gcc",
        *flags,
        "-Wl,--whole-archive",
        library,
        "-o",
        tmp_path / "program",
    )
    # Each instruction takes 256 ns of the board's time, and its clock ticks every 40 ns.
    board = ["-M", "mps2-an386", "-icount", "shift=8", "-display", "none", "-serial", "none"]
    board += ["-chardev", "stdio,id=out", "-semihosting-config", "enable=on,chardev=out"]
    report = run("qemu-system-arm", *board, "-kernel", tmp_path / "program")
    ticks, stack = (int(word, 16) for word in report.split())
    assert 300_000 < ticks * 40 // 256 <= 400_000, "instructions in X25519"
    assert 500 < stack <= 2200
    assert "v7E-M" in run("readelf", "--arch-specific", tmp_path / "program")


def run_c_tests(name, directory, **variables):
    """Builds and runs the programs that CTest lists, and returns the build directory."""
    build, variables = directory / "build", environment(directory, NCV_TEST_FULL=0, **variables)
    options = [
        toolchain(name),
        "-DBUILD_TESTING=ON",
        "-DNCV_WERROR=ON",
        f"-DPython3_EXECUTABLE={sys.executable}",
    ]
    cmake(ROOT, build, *options, targets=["neoncurve_cli"])
    listed = json.loads(run("ctest", "--test-dir", build, "--show-only=json-v1"))["tests"]
    targets = run("ninja", "-C", build, "-t", "targets", "all")
    programs = [test["name"] for test in listed if f"\n{test['name']}: phony" in targets]
    run("ninja", "-C", build, "-j", JOBS, "-k", "0", *programs, env=variables)
    output = run("ctest", "--test-dir", build, "-j", JOBS, "--output-on-failure", env=variables)
    assert len(programs) > 20 and "100% tests passed" in output
    return build


def test_the_tests_pass_on_a_big_endian_processor(tmp_path):
    require("clang-19", "ld.lld-19", "qemu-s390x")
    run_c_tests("s390x", tmp_path)


@pytest.fixture
def wine(tmp_path):
    """The variables of a new Wine prefix."""
    require("wine", "wineserver")
    # The two libraries that are turned off would offer to download themselves.
    variables = {
        "WINEPREFIX": str(tmp_path / "wine"),
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
    }
    env = os.environ | variables
    (tmp_path / "wine").mkdir()
    # A server that exits when idle can do so just as a program connects, so this one stays.
    # It and the services keep their output open: reading that from a pipe would never end.
    with (tmp_path / "wine.log").open("w") as log:
        start = partial(subprocess.run, env=env, stdout=log, stderr=log, check=True)
        start(["wineserver", "--persistent"])
        try:
            start(["wine", "wineboot", "--init"])
            yield variables
        finally:
            run("wineserver", "--kill", env=env)


def test_the_tests_and_the_command_work_on_windows(tmp_path, wine):
    require("x86_64-w64-mingw32-gcc")
    (program,) = run_c_tests("mingw", tmp_path, **wine).rglob("neoncurve.exe")
    (tmp_path / "message").write_bytes(b"line\r\n\x1a\n")
    for arguments in (
        "keygen --curve K-283 -o ключ鍵.pem",
        "pubkey --key ключ鍵.pem -o pub",
        "sign --key ключ鍵.pem -o sig message",
        "verify --pub pub --sig sig message",
    ):
        run("wine", program, *arguments.split(), cwd=tmp_path, env=os.environ | wine)


def test_the_workflow_passes_its_linter():
    run(conda_tool("actionlint"), *(ROOT / ".github/workflows").glob("*.yml"))


def test_the_references_are_made(tmp_path):
    require("doxygen", "cargo")
    require_module("pdoc")
    run(ROOT / "tools/reference.sh", tmp_path, env=environment(tmp_path))
    for language, words in (
        ("c", "ncv_ecdsa_sign_hedged"),
        ("python", "decode_signature"),
        ("rust", "diffie_hellman_batch"),
    ):
        assert any(words in page.read_text() for page in (tmp_path / language).rglob("*.html"))
