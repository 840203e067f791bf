"""Runs a function on symbolic data, with concrete pointers and counts.

It refuses a branch or an address that depends on data, a read of unset memory, a write outside the
outputs and the stack, and a changed callee-saved register.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from . import Refused, avx, neon32, vectors
from .decode import REGISTER_BYTES, TEMPORARIES, TEMPORARY_BYTES, Decoder, registers
from .pcode import Absolute, Op, Operand
from .terms import OPERATIONS, Graph, Value, constant, join, known, signed

STACK_TOP, STACK_BYTES, RETURN_ADDRESS = 0x7000_0000, 0x4000, 0x7F00_0000
MOST_STEPS = 1_000_000
TRANSFERS = ("BRANCH", "CBRANCH", "CALL", "RETURN", "BRANCHIND", "CALLIND")


@dataclass(frozen=True)
class Counter:
    """A public argument that takes each of `values`, and may steer loads and one loop."""

    variable: Value
    values: range


@dataclass(frozen=True)
class BackEdge:
    """The state at the branch that repeats the counter's loop if `condition` holds."""

    head: int
    where: int
    condition: Value
    registers: list[int]
    memory: dict[int, int]


class Machine:
    def __init__(
        self,
        decoder: Decoder,
        graph: Graph,
        memory: dict[int, int],
        writable: set[int],
        counter: Counter | None = None,
    ) -> None:
        self.decoder, self.arch, self.graph = decoder, decoder.image.arch, graph
        self.memory, self.writable, self.counter = memory, writable, counter
        self.named = registers(self.arch)
        unknown = (graph.variable(("register", at), 64) for at in range(0, REGISTER_BYTES, 64))
        self.cells = [*chain.from_iterable(unknown), *[0] * (TEMPORARIES * TEMPORARY_BYTES)]
        self.pc = self.steps = 0
        self.stored_by: dict[int, int] = {}  # the instruction that last wrote each address
        self.lowest_store = STACK_TOP  # by this instruction, in the stack
        self.back_edge: BackEdge | None = None
        self.expected: dict[str, Value] = {}

    def __getitem__(self, register: str) -> Value:
        return tuple(self.cells[self.named[register]])

    def __setitem__(self, register: str, value: Value) -> None:
        self._put(self.named[register], value)

    def refusal(self, reason: str) -> Refused:
        return Refused(reason, self.pc)

    def enter(self, entry: int, arguments: Sequence[Value]) -> None:
        """The bytes above a narrow argument are unknown, as the calling conventions allow."""
        arch = self.arch
        words = [
            (value + self.graph.variable(("argument", i), arch.word))[: arch.word]
            for i, value in enumerate(arguments)
        ]
        stacked, back = words[len(arch.arguments) :], constant(RETURN_ADDRESS, arch.word)
        for register, word in zip(arch.arguments, words, strict=False):
            self[register] = word
        if arch.link:
            self[arch.link] = back
        bottom = STACK_TOP - (0 if arch.link else arch.word)
        self.memory.update(enumerate(join(stacked if arch.link else [back, *stacked]), bottom))
        self[arch.stack] = constant(bottom, arch.word)
        self.expected = {register: self[register] for register in arch.preserved}
        self.expected[arch.stack] = constant(STACK_TOP, arch.word)
        self.pc = entry

    def run_to(self, address: int) -> None:
        while self.pc != address:
            self._step()

    def finish(self) -> None:
        self.run_to(RETURN_ADDRESS)
        for register, value in self.expected.items():
            if self[register] != value:
                raise Refused(f"{register} is not restored", self.graph.where)

    def _step(self) -> None:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise self.refusal("the function does not return")
        self.graph.where = self.pc
        instruction = self.decoder[self.pc]
        after = self.pc + instruction.size
        if instruction.ops is None:
            neon32.execute(self, instruction.mnemonic, instruction.operands)
        else:
            after = self._execute(instruction.ops, 0, after)
        if self.lowest_store < STACK_TOP:  # a push moves the stack pointer last
            if self.lowest_store < self._address(self[self.arch.stack]) - self.arch.red_zone:
                raise self.refusal("memory below the stack pointer is written")
            self.lowest_store = STACK_TOP
        self.pc = after

    def _execute(self, ops: list[Op], i: int, after: int) -> int:
        """Returns the address of the next instruction."""
        while i < len(ops):
            name, output, inputs = ops[i]
            if name not in TRANSFERS:
                self._operate(name, output, [self._get(operand) for operand in inputs])
                i += 1
            elif name in TRANSFERS[3:]:
                return self._address(self._get(inputs[0]))
            elif (taken := self._outcome(inputs) if name == "CBRANCH" else 1) is None:
                return self._fork(ops, i, after)
            elif not taken:
                i += 1
            elif isinstance(inputs[0], Absolute):
                return inputs[0].address
            else:
                i += self._distance(inputs[0])
        return after

    def _outcome(self, branch: tuple[Operand, ...]) -> int | None:
        """Of a conditional branch, if it is always the same."""
        target, condition = branch[0], self._get(branch[1])
        if known(condition) is None and isinstance(target, Absolute):
            outcomes = self._for_each_count(condition)
            return outcomes.pop() if len(outcomes) == 1 else None
        return known(condition)

    def _distance(self, operand: Operand) -> int:
        """Of a branch within an instruction's p-code."""
        return signed(self._address(self._get(operand)[:4]), 32)

    def _fork(self, ops: list[Op], i: int, after: int) -> int:
        """Takes a conditional move both ways, or leaves the counter's loop."""
        target, condition = ops[i].inputs[0], self._get(ops[i].inputs[1])
        if isinstance(target, Absolute):
            looping = target.address < self.pc and i + 1 == len(ops) and not self.back_edge
            if looping and self._for_each_count(condition):
                state = self.cells[:REGISTER_BYTES], dict(self.memory)
                self.back_edge = BackEdge(target.address, self.pc, condition, *state)
                return after
            skipped = len(ops) - i if target.address == after else 0
        else:
            skipped = self._distance(target)
        rest = ops[i + 1 :]
        moves = all(op.name not in ("LOAD", "STORE") and self._stays(op) for op in rest)
        if skipped < 2 or not moves:
            raise self.refusal("a branch depends on data")
        places = [op.output for op in rest if isinstance(op.output, slice)]
        before, results = [self._get(place) for place in places], []
        for start in (i + skipped, i + 1):
            for place, value in zip(places, before, strict=True):
                self._put(place, value)
            self._execute(ops, start, after)
            results.append([self._get(place) for place in places])
        for place, a, b in zip(places, *results, strict=True):
            self._put(place, a if a == b else self.graph.apply("SELECT", len(a), condition, a, b))
        return after

    @staticmethod
    def _stays(op: Op) -> bool:
        """Whether `op` keeps clear of memory and of other instructions."""
        outside = any(isinstance(operand, Absolute) for operand in (op.output, *op.inputs))
        return not outside and op.name not in TRANSFERS[3:]

    def _operate(self, name: str, output: slice | Absolute | None, inputs: list[Value]) -> None:
        if output is None:
            if name == "STORE":
                self.store(*inputs)
            elif name not in vectors.NO_EFFECT:
                raise self.refusal(f"{name} has no known meaning")
            return
        size = output.stop - output.start if isinstance(output, slice) else output.size
        if name in OPERATIONS:
            value = self.graph.apply(name, size, *inputs)
        elif name in ("COPY", "INT_ZEXT"):
            value = inputs[0] + (0,) * (size - len(inputs[0]))
        elif name == "SUBPIECE":
            value = inputs[0][inputs[1][0] :][:size]
        elif name == "PIECE":
            value = inputs[1] + inputs[0]
        elif name == "LOAD":
            value = self.load(inputs[0], size)
        elif name == "UNDEFINED":
            value = self.graph.variable((str(output), self.steps), size)
        else:
            function = vectors.FUNCTIONS.get(name) or avx.FUNCTIONS.get(name.partition("_avx")[0])
            value = function(self.graph, *inputs) if function else ()
            if len(value) != size:
                raise self.refusal(f"{name} has no known meaning")
        self._put(output, value)

    def _get(self, operand: Operand) -> Value:
        if isinstance(operand, slice):
            return tuple(self.cells[operand])
        return self._read(*operand) if isinstance(operand, Absolute) else operand

    def _put(self, place: slice | Absolute, value: Value) -> None:
        if isinstance(place, slice):
            assert len(value) == place.stop - place.start
            self.cells[place] = value
        else:
            self.store(constant(place.address, 8), value)

    def _address(self, value: Value) -> int:
        if (address := known(value)) is None:
            raise self.refusal("an address depends on data")
        return address

    def _for_each_count(self, value: Value) -> set[int]:
        """All that `value` can be, or nothing unless the counter alone decides it."""
        if not self.counter:
            return set()
        variable, results = self.counter.variable, set()
        for count in self.counter.values:
            given = zip(variable, constant(count, len(variable)), strict=True)
            if (result := self.graph.evaluate(value, given)) is None:
                return set()
            results.add(result)
        return results

    def load(self, address: Value, size: int) -> Value:
        several = known(address) is None and sorted(self._for_each_count(address))
        first, *others = several or [self._address(address)]
        value = self._read(first, size)
        for other in others:
            hit = self.graph.apply("INT_EQUAL", 1, address, constant(other, len(address)))
            value = self.graph.apply("SELECT", size, hit, self._read(other, size), value)
        return value

    def _read(self, address: int, size: int) -> Value:
        try:
            return tuple([self.memory[at] for at in range(address, address + size)])
        except KeyError:
            data = self.decoder.image.read(address, size)
        if len(data) < size:
            raise self.refusal("unset memory is read")
        return tuple(data)

    def store(self, address: Value, value: Value) -> None:
        start = self._address(address)
        places = range(start, start + len(value))
        in_stack = start >= STACK_TOP - STACK_BYTES and places.stop <= STACK_TOP
        if not in_stack and not self.writable.issuperset(places):
            raise self.refusal("memory outside the outputs and the stack is written")
        if in_stack:
            self.lowest_store = min(self.lowest_store, start)
        self.memory.update(zip(places, value, strict=True))
        self.stored_by.update(dict.fromkeys(places, self.pc))
