"""The description of one leaf function, as its author writes it (docs/generator.md)."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from .. import GenerationError
from .arch import Arch, round_up
from .ir import (
    ANYWHERE,
    CALLER,
    GPR,
    INCOMING,
    VEC,
    Access,
    Address,
    Block,
    Instr,
    Label,
    Mem,
    Reg,
    Region,
    Value,
)

LOOP_WEIGHT = 16


class Kernel:
    """Collects instructions over virtual registers.

    `prototype` is the C declaration, whose parameters are integers or pointers. The order is tuned
    for the first of `cores`, with ties settled by the others; with none, source order is kept.
    Banks in `volatile_only` never use callee-saved registers.
    """

    def __init__(
        self,
        arch: Arch,
        prototype: str,
        cores: str | Sequence[str] = (),
        *,
        doc: str = "",
        volatile_only: Sequence[str] = (),
    ) -> None:
        declaration = re.fullmatch(r".*?(\w+)\((.*)\);?", " ".join(prototype.split()))
        if not declaration:
            raise GenerationError(f"not a C prototype: {prototype}")
        self.arch, self.doc, self.volatile_only = arch, doc, volatile_only
        self.prototype, self.name = declaration[0].rstrip(";"), declaration[1]
        self.cores = [cores] if isinstance(cores, str) else list(cores)
        if self.cores and not arch.decode("nop"):
            raise GenerationError(f"there is no pipeline model for {arch.name}")
        self.frame = 0
        self.parked: set[Reg] = set()
        self.constants: dict[bytes, str] = {}
        self._blocks = [Block()]
        self._steps: list[str] = []
        self._exact: list[Reg] = []
        self._labels = 0
        self._weight = 1
        self._result: Reg | None = None
        names = [] if declaration[2] in ("", "void") else declaration[2].split(",")
        with self.step("arguments"):
            self.args = self._receive(len(names))

    def _receive(self, count: int) -> list[Reg]:
        args = [Reg(GPR, region=CALLER) for _ in range(count)]
        pins = list(zip(args, self.arch.arguments, strict=False))
        self.emit("", *(reg.out.pinned(name) for reg, name in pins)).removable = False
        self.barrier()
        for i, (reg, name) in enumerate(pins):
            if name in self.arch.copied_arguments:
                args[i] = self.copy(reg)
        size = self.arch.unit_bytes[GPR]
        for i, reg in enumerate(args[len(pins) :]):
            self.load(Mem(INCOMING, size * i, size), reg)
        return args

    # Instructions and registers

    def emit(self, text: str, *implicit: Value | Mem, result: Reg | None = None) -> Instr:
        """Adds an instruction; `implicit` lists what it touches without naming it."""
        instr = self._parse(text, *implicit, result=result)
        self._blocks[-1].instrs.append(instr)
        read = [operand.reg for operand in instr.operands if operand.reads]
        for reg in dict.fromkeys(operand.reg for operand in instr.operands if operand.writes):
            if reg.writes and reg not in read:
                reg.region = ANYWHERE
            reg.recipe = reg.origin = None
            reg.writes += 1
        return instr

    def _parse(self, text: str, *implicit: Value | Mem, result: Reg | None = None) -> Instr:
        extras = [item.whole if isinstance(item, Reg) else item for item in implicit]
        instr = self.arch.parse(text, *extras, result=result.out if result else None)
        instr.step = ": ".join(self._steps) or "body"
        return instr

    def _new(self, reg: Reg, text: str, implicit: Sequence[Value | Mem], remat: bool) -> Reg:
        if text:
            instr = self.emit(text, *implicit, result=reg)
            if remat:
                instr.removable, reg.recipe = True, [instr]
        return reg

    def gpr(self, text: str = "", *implicit: Value | Mem, remat: bool = False) -> Reg:
        """A new general register, set by `text` (as OUT) if that is given. With `remat`, the
        instruction, which must leave the flags alone, is repeated in place of a spill."""
        return self._new(Reg(GPR), text, implicit, remat)

    def vec(self, text: str = "", *implicit: Value | Mem, remat: bool = False) -> Reg:
        """A new vector register, as for `gpr`."""
        return self._new(Reg(VEC, self.arch.vector_units), text, implicit, remat)

    def dreg(self, text: str = "", *implicit: Value | Mem, remat: bool = False) -> Reg:
        """A new ARMv7 D register, as for `gpr`."""
        return self._new(Reg(VEC), text, implicit, remat)

    def assign(self, to: Value, source: Value) -> None:
        """Copies; costs nothing if the two can share a register."""
        instr = self.emit(self.arch.move(to.whole, source.whole))
        instr.is_copy = instr.removable = True

    def copy(self, source: Value) -> Reg:
        """A new register to overwrite in place; costs nothing if `source` is not used again."""
        old = source.whole.reg
        reg = Reg(old.bank, source.whole.size, old.name, old.bound, region=old.region)
        self.assign(reg, source)
        return reg

    def undefined(self, value: Value) -> None:
        """Declares that what `value` holds now does not matter, although it will be read."""
        self.emit("", value.out)

    def park(self, *regs: Reg) -> None:
        """Keeps values in memory between blocks; each block loads them when it needs them."""
        self.parked.update(regs)

    def returns(self, value: Reg) -> None:
        self._result = value

    # Memory

    def at(self, pointer: Reg, offset: int, size: int) -> Mem:
        return Mem(pointer, offset, size)

    def stack(self, size: int) -> Mem:
        """Room in the frame, aligned to 16 bytes (8 on ARMv7) or to its size if that is less."""
        offset = round_up(self.frame, min(size & -size, 16))
        self.frame = offset + size
        return Mem(Region("stack", size, offset), 0, size)

    def disjoint(self, *pointers: Reg) -> None:
        """Promises that what each pointer reaches overlaps nothing that another one does."""
        for pointer in pointers:
            pointer.region = Region("disjoint")

    def load(self, memory: Mem, into: Reg | None = None) -> Reg:
        """Loads into a new general register, or `into`. Loads again rather than spilling."""
        reg = into or self.gpr()
        for text in self.arch.transfer(reg.whole, memory):
            self.emit(text).removable = True
        if reg.writes <= reg.size:
            self.backed(reg, memory)
        return reg

    def load_halves(self, low: Mem, high: Mem) -> Reg:
        """Loads an ARMv7 Q register from two places, likewise."""
        reg = self.vec()
        texts = self.arch.transfer(reg.lo, low) + self.arch.transfer(reg.hi, high)
        reg.recipe = list(map(self.emit, texts))
        return reg

    def backed(self, reg: Reg, memory: Mem) -> None:
        """Says that `reg`, just set, equals `memory`, and so needs no spill slot."""
        instrs = self._blocks[-1].instrs[-reg.writes - 4 :]
        setters = [i for i in instrs if any(o.writes and o.reg is reg for o in i.operands)]
        units = sum(o.size for i in setters for o in i.operands if o.writes and o.reg is reg)
        if len(setters) == reg.writes and units == reg.size:
            reg.recipe = [self._parse(text) for text in self.arch.transfer(reg.whole, memory)]
            for instr in reg.recipe:
                instr.removable = True

    def store(self, memory: Mem, value: Value) -> None:
        for text in self.arch.transfer(value.whole, memory.out):
            self.emit(text)

    def address(self, memory: Mem) -> Reg:
        """A pointer to `memory`. Until a change or a label, its accesses are tracked exactly."""
        reg, base = self.gpr(), memory.base
        if isinstance(base, Region):
            instr = self.emit(self.arch.add_offset(reg.whole, self.arch.stack_pointer, "@"))
            head, tail = str(instr.pieces.pop()).split("@")
            instr.pieces += [head, Address(base, memory.offset, 0, bare=True), tail]
        else:
            instr = self.emit(self.arch.add_offset(reg.whole, f"{base}", str(memory.offset)))
        instr.removable, reg.recipe = True, [instr]
        reg.origin = replace(memory.access(), writes=False)
        reg.region = reg.origin.region
        self._exact.append(reg)
        return reg

    def constant(self, data: bytes) -> Reg:
        """A pointer to read-only `data`, aligned to 16 bytes."""
        name = self.constants.setdefault(data, f"NCV_LOCAL({self.name}_data{len(self.constants)})")
        reg = self.gpr()
        instr = self.emit(self.arch.symbol_address(reg.whole, name))
        instr.removable, reg.recipe = True, [instr]
        reg.region = Region("constant", hidden=True, data=data)
        reg.origin = Access(reg.region, reg.region, 0, 0)
        return reg

    # Structure

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Names the instructions emitted inside, in the output's comments."""
        self._steps.append(name)
        yield
        self._steps.pop()

    def alternate(self, *streams: Callable[[], object]) -> None:
        """Emits straight-line streams evenly mixed, where no scheduler will: on x86-64. Their
        order must not matter."""
        instrs, placed = self._blocks[-1].instrs, list[tuple[float, Instr]]()
        start = len(instrs)
        for stream in streams:
            stream()
            if not self.cores:
                count = len(instrs) - start
                placed += [((i + 0.5) / count, instr) for i, instr in enumerate(instrs[start:])]
                del instrs[start:]
        instrs += [instr for _, instr in sorted(placed, key=lambda pair: pair[0])]

    def barrier(self) -> None:
        """Starts a new block: no instruction moves across."""
        self._blocks.append(Block(weight=self._weight))

    def label(self) -> Label:
        self._labels += 1
        return Label(f"NCV_LOCAL({self.name}_{self._labels})")

    def place(self, label: Label) -> None:
        # A pointer that a loop goes on to advance is no longer where `address` left it.
        for pointer in self._exact:
            pointer.origin = None
        self._blocks.append(Block(label=label, weight=self._weight))

    def branch(self, text: str, target: Label) -> None:
        """A conditional branch, on public data only. `text` names `target`."""
        self.emit(text)
        self._blocks[-1].target, self._blocks[-1].closed = target, True
        self.barrier()

    def jump(self, target: Label) -> None:
        """An unconditional branch, on ARM. Only a label leads to the code that follows."""
        self._blocks[-1].falls_through = False
        self.branch(f"b {target}", target)

    @contextmanager
    def loop(self, counter: Reg) -> Iterator[None]:
        """Runs the body for `counter` (32 bits, at least 1) down to 1. To carry a value round,
        `assign` to a register made before the loop, or update it in place."""
        top = self.label()
        self._weight *= LOOP_WEIGHT
        self.place(top)
        yield
        self._weight //= LOOP_WEIGHT
        with self.step("loop"):
            decrement, branch = self.arch.count_down(counter.whole, top.name)
            self.emit(decrement)
            self.branch(branch, top)

    def finish(self) -> list[Block]:
        """The blocks, and a last one that holds the result in its register."""
        if self._result:
            self.barrier()
            with self.step("result"):
                self.emit("", self.copy(self._result).pinned(self.arch.result))
            self._result = None
        return self._blocks
