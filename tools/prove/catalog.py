"""The kernels, generated or compiled, and the specification that each is held to."""

import importlib
import pkgutil
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from . import Refused
from .image import GUARDS, ROOT, Arch, Image, compile_c, link
from .proof import Proof

Specification = Callable[[Proof], None]

# By patterns of names, as a shell has them. A string says why no proof is needed.
_entries: dict[str, Specification | str] = {}
_compiled: list["Kernel"] = []


def proves(*patterns: str) -> Callable[[Specification], Specification]:
    def register(specification: Specification) -> Specification:
        _entries.update(dict.fromkeys(patterns, specification))
        return specification

    return register


def needs_no_proof(pattern: str, reason: str) -> None:
    _entries[pattern] = reason


def compiled(
    source: str, arches: Sequence[Arch], name: str, backend: str = "portable", **functions: str
) -> None:
    """Adds functions of a C file as kernels. Each keyword goes into the braces of `name`."""
    for arch in arches:
        for key, function in functions.items():
            _compiled.append(Kernel(name.format(key), arch, ROOT / source, function, backend))


@cache
def entries() -> dict[str, Specification | str]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent / "specs")]):
        importlib.import_module(f"{__package__}.specs.{module.name}")
    return _entries


@dataclass(frozen=True)
class Kernel:
    name: str
    arch: Arch
    source: Path
    function: str = ""  # its name in C, if it is not assembly
    backend: str = ""  # what it is compiled for

    def __str__(self) -> str:
        return f"{self.name} ({self.arch.name})"

    @property
    def entry(self) -> Specification | str | None:
        """That of the longest pattern which fits."""
        fitting = [pattern for pattern in entries() if fnmatchcase(self.name, pattern)]
        return entries()[max(fitting, key=len)] if fitting else None

    def refusal(self, image: Image) -> str | None:
        """Tries the proof."""
        specification, proof = self.entry, Proof(image, self.name)
        if not callable(specification):
            return f"{self}: no file in tools/prove/specs specifies it"
        try:
            specification(proof)
            proof.conclude()
        except Refused as refused:
            return f"{self} at {refused.where:#x}, {image.line(refused.where)}: {refused.reason}"
        return None


def kernels() -> list[Kernel]:
    found = []
    for source in sorted((ROOT / "src/generated").glob("*.S")):
        text = source.read_text()
        arches = GUARDS[re.findall(r"^#if NCV_ASM_(\w+)", text, re.MULTILINE)[0]]
        names = re.findall(r"^\s*ncv_begin (\w+)", text, re.MULTILINE)
        found += [Kernel(name, arch, source) for arch in arches for name in names]
    entries()
    return found + _compiled


def image_for(group: Sequence[Kernel], folder: Path) -> Image:
    """For kernels of one source and one architecture."""
    arch, source = group[0].arch, group[0].source
    output = folder / f"{source.parent.name}-{source.stem}-{arch.name}"
    if backend := group[0].backend:
        return compile_c(arch, source, output, backend, {k.name: k.function for k in group})
    return link(arch, source, output)
