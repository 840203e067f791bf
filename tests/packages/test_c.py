"""The C library installs and links by every route, static and shared."""

import os
import re

import pytest

from harness import EMULATORS, ROOT, built, require, run
from packages import HERE, cmake, repository

USER = HERE / "c"
COMPILERS = {"host": "cc", "aarch64": "aarch64-linux-gnu-gcc", "armv7": "arm-linux-gnueabihf-gcc"}


def install_and_move(build, directory):
    run("cmake", "--install", build, "--prefix", directory / "first")
    return (directory / "first").rename(directory / "prefix")


def check_installed(prefix, directory):
    require("pkg-config", "c++")
    run(cmake(USER, directory / "found", f"-DCMAKE_PREFIX_PATH={prefix}") / "user")
    variables = os.environ | {"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    flags = run("pkg-config", "--cflags", "--libs", "neoncurve", env=variables).split()
    flags += ["-Wall", "-Wextra", "-pedantic", "-Werror", f"-Wl,-rpath,{prefix}/lib"]
    for compiler in (["cc", "-std=c99"], ["c++", "-std=c++11", "-xc++"]):
        run(*compiler, USER / "user.c", *flags, "-o", directory / "user")
        run(directory / "user")
    assert "BEGIN PRIVATE KEY" in run(prefix / "bin/neoncurve", "keygen", "--curve", "K-283")


def test_the_installed_static_library_works(tmp_path):
    prefix = install_and_move(built("host", ""), tmp_path)
    assert [path.name for path in prefix.glob("lib/libneoncurve*")] == ["libneoncurve.a"]
    check_installed(prefix, tmp_path)


@pytest.fixture(scope="module")
def fetched(tmp_path_factory):
    """A project with no build type that fetches the library and builds it shared."""
    options = [
        "-DBUILD_SHARED_LIBS=ON",
        "-DNCV_INSTALL=ON",
        "-DNCV_CLI=ON",
        "-DCMAKE_INSTALL_LIBDIR=lib",
    ]
    options += [f"-DGIT_URL={repository(tmp_path_factory).as_uri()}"]
    return cmake(USER, tmp_path_factory.mktemp("fetched") / "build", *options)


def test_fetchcontent_gives_optimised_code_and_leaks_no_flags(fetched):
    run(fetched / "user")
    commands = run("ninja", "-C", fetched, "-t", "commands", "user").splitlines()
    (user,) = (line for line in commands if line.endswith("user.c"))
    library = [line for line in commands if re.search(r"-src/src/\S+\.c$", line)]
    assert library and all(" -O3 " in line for line in library)
    assert not re.search(r" -(O|W|m|std|DNCV)", user)


def test_the_installed_shared_library_works(fetched, tmp_path):
    check_installed(install_and_move(fetched, tmp_path), tmp_path)


def test_the_shared_library_exports_the_headers_functions_and_needs_only_libc(fetched):
    library = fetched / "_deps/neoncurve-build/libneoncurve.so"
    headers = "".join(path.read_text() for path in (ROOT / "include/neoncurve").glob("*.h"))
    declared = set(re.findall(r"^NCV_API [^(;]*?\b(ncv_\w+)\(", headers, re.MULTILINE))
    symbols = run("nm", "--dynamic", "--defined-only", library)
    exported = set(re.findall(r"^\w+ ([^A]) (\w+)", symbols, re.MULTILINE))
    assert exported == {("T", name) for name in declared}
    dynamic = run("readelf", "--dynamic", library)
    assert re.findall(r"\(SONAME\).*\[(.*)\]", dynamic) == ["libneoncurve.so.0"]
    assert [name.split(".")[0] for name in re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic)] == ["libc"]


@pytest.mark.parametrize("preset", COMPILERS)
def test_the_whole_archive_goes_into_a_shared_object(preset, tmp_path):
    """Android refuses text relocations, and hardened systems an executable stack."""
    archive = ["-Wl,--whole-archive", built(preset, "libneoncurve.a"), "-Wl,--no-whole-archive"]
    run(COMPILERS[preset], "-shared", "-Wl,-z,text,-z,defs", *archive, "-o", tmp_path / "all.so")
    assert re.search(
        r"GNU_STACK.* RW ", run("readelf", "--wide", "--segments", tmp_path / "all.so")
    )


@pytest.mark.parametrize(
    ("preset", "curve", "backend"), [("aarch64", "FourQ", "neon"), ("armv7", "X25519", "portable")]
)
def test_a_small_build_works_as_a_subdirectory(preset, curve, backend, tmp_path):
    require(COMPILERS[preset], EMULATORS[preset][0])
    options = [f"-DCMAKE_C_COMPILER={COMPILERS[preset]}", f"-DDIRECTORY={ROOT}", "-DNCV_WERROR=ON"]
    options += [f"-DNCV_CURVES={curve}", f"-DNCV_BACKENDS={backend}", "-DNCV_SMALL_TABLES=ON"]
    options += ["-DCMAKE_EXE_LINKER_FLAGS=-Wl,--gc-sections"]
    build = cmake(USER, tmp_path / "build", *options, f"-DCHECKS={curve.lower()}_works")
    run(*EMULATORS[preset], build / "user")
    symbols = run("nm", build / "neoncurve/libneoncurve.a")
    assert "ncv_gcm" not in symbols and "ncv_ecdh" not in symbols
    kept = run("nm", build / "user")  # With one back end there is nothing to choose.
    assert "ncv_core_type" not in kept and not re.search(r"fourq_portable|x25519_\w+_neon", kept)


@pytest.mark.parametrize(
    ("build_type", "flags", "level"),
    [
        ("None", "", "-O3"),
        ("None", "-O0", "-O3"),
        ("None", "-O2", "-O2"),
        ("Release", "-O0", "-O3"),
        ("MinSizeRel", "", "-Os"),
        ("Debug", "", "-O3"),
        ("Debug", "-O0", "-O0"),
    ],
)
def test_only_a_debug_build_can_be_unoptimised(build_type, flags, level, tmp_path):
    require("cmake", "ninja")
    options = [
        f"-DCMAKE_BUILD_TYPE={build_type}",
        f"-DCMAKE_C_FLAGS={flags}",
        "-DNCV_CURVES=X25519",
    ]
    run("cmake", "-G", "Ninja", "-S", ROOT, "-B", tmp_path, *options)
    commands = run("ninja", "-C", tmp_path, "-t", "commands", "neoncurve").splitlines()
    assert {re.findall(r" (-O\w*)", line)[-1] for line in commands if line.endswith(".c")} == {
        level
    }
