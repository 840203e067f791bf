"""Reads the public headers. As a program, `interface.py FILE` writes the wrappers of watch.h."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

HEADERS = sorted((Path(__file__).resolve().parents[2] / "include/neoncurve").glob("*.h"))


class Function(NamedTuple):
    result: str
    name: str
    parameters: list[str]


def declared(text):
    code = re.sub(r"/\*.*?\*/|^#[^\n]*|NCV_MUST_CHECK", "", text, flags=re.S | re.M)
    found = re.findall(r"NCV_API ([\w *]+?)(\w+)\(([^()]*)\);", " ".join(code.split()))
    assert len(found) == code.count("NCV_API"), "a declaration was not understood"
    return [Function(result, name, rest.split(", ")) for result, name, rest in found]


def public_functions():
    return [function for header in HEADERS for function in declared(header.read_text())]


def wrapper(function):
    result, name, parameters = function
    names = [re.search(r"(\w+)(\[\w*\])?$", p)[1] for p in parameters if p != "void"]
    words = ", ".join(f"(uintptr_t){word}" for word in names) or "0"
    call = f'watch_call("{name}", (watched_function){name}, (watch_arguments){{{{{words}}}}})'
    statement = call if result.strip() == "void" else f"return ({result}){call}"
    return (
        f"static inline {result}watched_{name}({', '.join(parameters)})\n"
        f"{{\n    {statement};\n}}\n#define {name}(...) watched_{name}(__VA_ARGS__)\n"
    )


if __name__ == "__main__":
    includes = [f"#include <neoncurve/{header.name}>\n" for header in HEADERS]
    wrappers = map(wrapper, public_functions())
    Path(sys.argv[1]).write_text("".join([*includes, '#include "harness/watch.h"\n', *wrappers]))
