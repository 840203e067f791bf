"""Constants that a kernel loads where it needs them, all through one pointer."""

from collections.abc import Mapping, Sequence

from ... import GenerationError
from ...asm import Kernel, Reg
from .radix import pack


class Constants:
    """`rows` are lists of 32-bit words, each of 4, 8 or 16 bytes; larger ones come first."""

    def __init__(self, kernel: Kernel, rows: Mapping[str, Sequence[int]]) -> None:
        self.kernel = kernel
        self.places: dict[str, tuple[int, int]] = {}
        data = b""
        for name, words in rows.items():
            if len(data) % (4 * len(words)):
                raise GenerationError(f"the constant {name} is not aligned")
            self.places[name] = len(data), 4 * len(words)
            data += pack(words)
        self.pointer = kernel.constant(data)
        self.loaded: dict[str, Reg] = {}

    def __getitem__(self, name: str) -> Reg:
        if name not in self.loaded:
            k, (offset, size) = self.kernel, self.places[name]
            into = {4: k.gpr, 8: k.dreg, 16: k.vec}[size]()
            self.loaded[name] = k.load(k.at(self.pointer, offset, size), into)
        return self.loaded[name]
