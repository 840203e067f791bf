"""Proves the arithmetic kernels on their machine code. docs/proofs.md is the manual.

image, decode and machine run a kernel, which leaves each output as a graph of `terms`. `bits`
evaluates that graph over `integers` or `carryless` polynomials, and `proof` compares the result
with a formula from `specs`.
"""


class Refused(Exception):
    """A proof does not go through. `where` is the address of the instruction to look at."""

    def __init__(self, reason: str, where: int) -> None:
        super().__init__(reason, where)
        self.reason, self.where = reason, where
