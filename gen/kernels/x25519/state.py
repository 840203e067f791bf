"""The interface of the ladder kernels: `ladder_state` of src/x25519/ladder.h."""

from collections.abc import Sequence

from ...asm import Arch, Kernel, Mem

MOVES_BYTES = 32

DOC = """Runs the ladder steps `count` down to 1 on a ladder_state (x25519/ladder.h).
Its elements are carried on entry and on return."""


class Ladder:
    """A kernel, its arguments and the places of the state's elements of `size` bytes."""

    def __init__(self, arch: Arch, name: str, cores: Sequence[str], size: int) -> None:
        self.kernel = Kernel(arch, f"void {name}(void *state, uint32_t count)", cores, doc=DOC)
        self.state, self.count = self.kernel.args
        self.moves = Mem(self.state, 0, MOVES_BYTES)
        self.x1, self.x2, self.z2, self.x3, self.z3 = (
            Mem(self.state, MOVES_BYTES + i * size, size) for i in range(5)
        )
