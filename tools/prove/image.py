"""The architectures and their calling conventions, and source files linked for them."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

ROOT = Path(__file__).resolve().parents[2]
WRITABLE_SEGMENT = 2


@dataclass(frozen=True)
class Arch:
    name: str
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
    triple="x86_64-linux-gnu",
    flags=(),
    word=8,
    stack="RSP",
    link=None,
    arguments=("RDI", "RSI", "RDX", "RCX", "R8", "R9"),
    preserved=("RBX", "RBP", *_numbered("R", 12, 15)),
    red_zone=128,
)
AARCH64 = Arch(
    name="aarch64",
    triple="aarch64-linux-gnu",
    flags=("-march=armv8-a+crypto",),
    word=8,
    stack="sp",
    link="x30",
    arguments=_numbered("x", 0, 7),
    preserved=_numbered("x", 18, 29) + _numbered("d", 8, 15),
)
ARMV7 = Arch(
    name="armv7",
    triple="arm-linux-gnueabihf",
    flags=(),
    word=4,
    stack="sp",
    link="lr",
    arguments=_numbered("r", 0, 3),
    preserved=_numbered("r", 4, 11) + _numbered("d", 8, 15),
)
ARCHES = {arch.name: arch for arch in (X86_64, AARCH64, ARMV7)}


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
    command = [f"{arch.triple}-gcc", *arch.flags, "-g", f"-I{ROOT / 'src'}", *flags]
    command += ["-nostdlib", "-static", "-Wl,--entry=0", "-o", str(output), str(source)]
    subprocess.run(command, check=True)
    return Image(arch, output)
