"""Searches the disassembly of an archive or a program."""

import re
from fnmatch import fnmatchcase

from harness import require, run

DIVISION = r"\t(i?div[bwlq]?|[su]div\w*)\t|\t(call|jmp|b)\w*(\.w)?\t.*<__(?!ncv)\w*(div|mod)\w*>"

# Constants divide by instruction at -Os. On AArch64, tests/ct also watches the operands.
PUBLIC_DIVIDENDS = {
    "*_vartime": "public scalars",
    "ncv_gf2m_sqr_n": "the number of squarings",
    "ncv_bytes_write": "the length",
    "read_base64": "the length",
    "toom_*": "the length",
    "ncv_format_text": "numbers in messages",
    "look_up": "the identifier of a foreign algorithm",
    "spell": "a public key",
    "__*": "the compiler's own division routines, whose callers are found",
    "divsi3_*": "a label inside one",
}


def functions(path):
    """Pairs of a name and its instructions."""
    require("llvm-objdump-19")
    text = run("llvm-objdump-19", "-d", "--no-show-raw-insn", "--no-leading-addr", path)
    _, *parts = re.split(r"^<(.+)>:$", text, flags=re.M)
    assert parts, f"{path} has no code"
    return list(zip(parts[::2], parts[1::2], strict=True))


def having(pattern, code):
    """The functions with a line that matches, without the suffixes of a compiler's clones."""
    return {name.strip(".").split(".")[0] for name, body in code if re.search(pattern, body)}


def unlisted_divisions(program):
    dividing = having(DIVISION, functions(program))
    return {name for name in dividing if not any(fnmatchcase(name, p) for p in PUBLIC_DIVIDENDS)}
