"""Describes the interface of the shared library. To accept today's as the one to keep:

PYTHONPATH=tests python3 -m compat.abi
"""

import re
from pathlib import Path

from harness import ROOT, interface, require, run
from trust import builds

HERE = Path(__file__).parent
DESCRIPTION, CONSTANTS = HERE / "libneoncurve.abi", HERE / "constants.txt"


def shared_library():
    """The interface is the same at every level and with any back ends, so this is the quickest."""
    flags = f"-O0 -g -ffile-prefix-map={ROOT}=."
    cache = {"BUILD_SHARED_LIBS": "ON", "BUILD_TESTING": "OFF", "NCV_BACKENDS": "portable"}
    cache["CMAKE_BUILD_TYPE"] = "Debug"
    return builds.build("abi", "host", "gcc", flags, ["neoncurve"], **cache) / "libneoncurve.so"


def describe(library):
    require("abidw")
    options = ["--no-corpus-path", "--no-comp-dir-path", "--no-show-locs", "--no-elf-needed"]
    options += ["--drop-private-types", "--drop-undefined-syms", "--exported-interfaces-only"]
    options += ["--short-locs", "--type-id-style", "hash", "--hd", ROOT / "include/neoncurve"]
    return run("abidw", *options, library)


def constants(directory):
    """Lines of a name and its value, for the macros and enumerators, which abidiff misses."""
    text = re.sub(r"/\*.*?\*/", "", "".join(h.read_text() for h in interface.HEADERS), flags=re.S)
    macros = re.findall(r"#define (NCV_(?!VERSION)\w+) +[\d(]", text)
    enumerators = re.findall(r"NCV_\w+", "".join(re.findall(r"enum \{[^}]*\}", text)))
    names = sorted({*macros, *enumerators})
    prints = "".join(f'printf("{name} %lld\\n", (long long){name});\n' for name in names)
    source = f"#include <stdio.h>\n#include <neoncurve/neoncurve.h>\nint main(void) {{{prints}}}"
    program = directory / "constants"
    run("cc", f"-I{ROOT}/include", "-xc", "-", "-o", program, input=source)
    return run(program)


if __name__ == "__main__":
    library = shared_library()
    DESCRIPTION.write_text(describe(library))
    CONSTANTS.write_text(constants(library.parent))
