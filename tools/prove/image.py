"""The architectures and their calling conventions, and source files linked for them."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from elftools.elf.elffile import ELFFile

ROOT = Path(__file__).resolve().parents[2]
WRITABLE_SEGMENT = 2

LIBC = """
#define PLAIN __attribute__((used, externally_visible, optimize("O1"))) void *
PLAIN memcpy(void *r, const void *a, size_t n)
    { while (n--) n[(char *)r] = n[(char *)a]; return r; }
PLAIN memset(void *r, int a, size_t n) { while (n--) n[(char *)r] = a; return r; }
"""


@dataclass(frozen=True)
class Arch:
    name: str
    family: str  # the processor, which may have several instruction sets
    triple: str
    flags: tuple[str, ...]
    word: int  # bytes
    stack: str
    link: str | None  # the register for the return address, if that is not on the stack
    arguments: tuple[str, ...]
    preserved: tuple[str, ...]
    red_zone: int = 0  # bytes below the stack pointer that a signal leaves alone


def _numbered(prefix: str, first: int, last: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{n}" for n in range(first, last + 1))


X86_64 = Arch(
    name="x86_64",
    family="x86_64",
    triple="x86_64-linux-gnu",
    flags=("-fcf-protection=full",),
    word=8,
    stack="RSP",
    link=None,
    arguments=("RDI", "RSI", "RDX", "RCX", "R8", "R9"),
    preserved=("RBX", "RBP", *_numbered("R", 12, 15)),
    red_zone=128,
)
AARCH64 = Arch(
    name="aarch64",
    family="aarch64",
    triple="aarch64-linux-gnu",
    flags=("-march=armv8-a+crypto", "-mbranch-protection=standard", "-ffixed-x18"),
    word=8,
    stack="sp",
    link="x30",
    arguments=_numbered("x", 0, 7),
    preserved=_numbered("x", 18, 29) + _numbered("d", 8, 15),
)
ARMV7 = Arch(
    name="armv7",
    family="arm",
    triple="arm-linux-gnueabihf",
    flags=(),
    word=4,
    stack="sp",
    link="lr",
    arguments=_numbered("r", 0, 3),
    preserved=_numbered("r", 4, 11) + _numbered("d", 8, 15),
)
THUMB2 = replace(ARMV7, name="thumb2", flags=("-mcpu=cortex-m4", "-mthumb", "-mfpu=fpv4-sp-d16"))

# What a file is assembled for, by its condition from src/base/asm.h.
GUARDS = {"X86_64": [X86_64], "AARCH64": [AARCH64], "ARMV7": [ARMV7], "ARMV6": [ARMV7, THUMB2]}


class Image:
    """The code, constants and symbols of a linked program."""

    def __init__(self, arch: Arch, path: Path) -> None:
        self.arch, self.path = arch, path
        with path.open("rb") as file:
            elf = ELFFile(file)
            self.segments: list[tuple[int, bytes]] = [
                (segment["p_vaddr"], segment.data())
                for segment in elf.iter_segments("PT_LOAD")
                if not segment["p_flags"] & WRITABLE_SEGMENT
            ]
            self.functions: dict[str, int] = {
                symbol.name: symbol["st_value"]
                for symbol in elf.get_section_by_name(".symtab").iter_symbols()
                if symbol["st_info"]["type"] == "STT_FUNC"
            }

    def read(self, address: int, size: int) -> bytes:
        """Stops at the end of the segment."""
        for start, data in self.segments:
            if start <= address < start + len(data):
                return data[address - start : address - start + size]
        return b""

    def line(self, address: int) -> str:
        """As `file:number`."""
        command = [f"{self.arch.triple}-addr2line", "-s", "-e", str(self.path), hex(address)]
        return subprocess.check_output(command, text=True).split()[0]


def link(arch: Arch, source: Path, output: Path, flags: Sequence[str] = ()) -> Image:
    command = [f"{arch.triple}-gcc", *arch.flags, *flags, "-g", f"-I{ROOT / 'src'}", "-nostdlib"]
    subprocess.run([*command, "-static", "-Wl,--entry=0", "-o", output, source], check=True)
    return Image(arch, output)


def compile_c(arch: Arch, source: Path, output: Path, backend: str, names: dict[str, str]) -> Image:
    """Keeps only some functions of `source`, static or not. `names` has one for each symbol."""
    text = f'#include "{source}"\n{LIBC}'
    for symbol, function in names.items():
        alias = f', alias("{function}")' if symbol != function else ""
        text += f"extern __typeof({function}) {symbol} __attribute__((used{alias}));\n"
    unit = output.with_name(f"{output.name}.c")
    unit.write_text(text)
    flags = ["-std=c11", "-O3", "-fwhole-program", f"-I{ROOT / 'include'}"]
    flags += [f"-DNCV_BACKEND={backend}", f"-I{ROOT / 'src/arch' / backend}"]
    for words in map(str.split, (ROOT / "src/backends.txt").read_text().splitlines()):
        if words[:3] == ["backend", backend, arch.name]:
            flags += [word for word in words if word.startswith("-m")]
    return link(arch, unit, output, flags)
