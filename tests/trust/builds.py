"""Further builds of the library. They stay under build/matrix, so that reruns are incremental."""

import os

from harness import BUILD, ROOT, require, run

TRIPLES = {
    "host": "x86_64-linux-gnu",
    "aarch64": "aarch64-linux-gnu",
    "armv7": "arm-linux-gnueabihf",
}


def gcc(architecture):
    name = f"{TRIPLES[architecture]}-gcc"
    require(name)
    return name


def _toolchain(architecture, compiler):
    settings = {}
    if architecture != "host":
        settings = {"CMAKE_SYSTEM_NAME": "Linux", "CMAKE_SYSTEM_PROCESSOR": architecture}
    if compiler == "gcc":
        return settings | {"CMAKE_C_COMPILER": gcc(architecture)}
    require("clang-19", "ld.lld-19", "llvm-ar-19")
    return settings | {
        "CMAKE_C_COMPILER": "clang-19",
        "CMAKE_C_COMPILER_TARGET": TRIPLES[architecture],
        "CMAKE_ASM_COMPILER_TARGET": TRIPLES[architecture],
        "CMAKE_EXE_LINKER_FLAGS": "-fuse-ld=lld",
    }


def build(name, architecture, compiler, flags, targets, **cache):
    """Makes `targets`, with `flags` in place of CMake's own, and returns the directory."""
    directory = BUILD / "matrix" / f"{architecture}-{compiler}-{name}"
    settings = _toolchain(architecture, compiler) | {
        "CMAKE_BUILD_TYPE": "None",
        "CMAKE_C_FLAGS": flags,
        "BUILD_TESTING": "ON",
        "NCV_WERROR": "ON",
        "NCV_CLI": "OFF",
        **cache,
    }
    options = [f"-D{key}={value}" for key, value in settings.items()]
    stamp = directory / "options.txt"
    if not stamp.exists() or stamp.read_text() != str(options):
        run("cmake", "-S", ROOT, "-B", directory, "-G", "Ninja", *options)
        stamp.write_text(str(options))
    run("ninja", "-C", directory, f"-j{os.cpu_count()}", *targets)
    return directory
