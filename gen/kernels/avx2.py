"""Four unrelated 64-bit values in each AVX2 register. A register's `bound` covers all four."""

from ..asm import OUT, Interval, Kernel, Mem, Reg

VECTOR_BYTES = 32


class Lanes:
    def __init__(self, k: Kernel) -> None:
        self.k = k
        self._constants: dict[int, Reg] = {}

    def op(self, name: str, a: Reg | Mem, b: Reg | Mem | int, bound: Interval) -> Reg:
        reg = self.k.vec(f"{name} {OUT}, {a}, {b}")
        reg.bound = bound
        return reg

    def constant(self, value: int) -> Reg:
        if value not in self._constants:
            k = self.k
            word = k.at(k.constant(value.to_bytes(8, "little")), 0, 8)
            self._constants[value] = k.vec(f"vpbroadcastq {OUT}, {word}", remat=True)
            self._constants[value].bound = Interval.of(value)
        return self._constants[value]

    def add(self, a: Reg | None, b: Reg) -> Reg:
        """None is zero. A sum may pass through negative values, or 2^64, on its way."""
        return self.op("vpaddq", a, b, a.bound + b.bound) if a else b

    def sub(self, a: Reg, b: Reg) -> Reg:
        return self.op("vpsubq", a, b, a.bound - b.bound)

    def left(self, a: Reg, bits: int) -> Reg:
        return self.op("vpsllq", a, bits, a.bound << bits)

    def split(self, column: Reg, bits: int) -> tuple[Reg, Reg]:
        """Its low `bits` and the rest. AVX2 has no arithmetic shift, so it must not be negative."""
        high = self.op("vpsrlq", column, bits, column.bound.fit(64, "a column") >> bits)
        return self.op("vpand", column, self.constant(2**bits - 1), column.bound.low(bits)), high
