"""What a specification is written with: memory, calls of the kernel, and claims on the results."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count as counting

from . import Refused
from .bits import Domain, Element, Formula, Layout, bits_of
from .decode import decoder
from .image import Image
from .integers import Integers
from .machine import Counter, Machine
from .terms import Graph, Value, constant, join

ARENA, GAP = 0x5000_0000, 256  # where the arguments lie, and the unset bytes between them


@dataclass(frozen=True)
class Unset:
    """A member that the kernel must write before it reads it."""

    layout: Layout


@dataclass(frozen=True)
class Holding:
    """A member with the given bytes."""

    layout: Layout
    value: Value


@dataclass(frozen=True, eq=False)
class Place:
    """A member of a struct, with its bytes before a call. As an argument it is a pointer."""

    address: int
    layout: Layout
    value: Value
    struct: list["Place"] = field(repr=False)

    @property
    def addresses(self) -> range:
        return range(self.address, self.address + self.layout.size)

    @property
    def held(self) -> Holding:
        """The same value, as a member for another struct."""
        return Holding(self.layout, self.value)

    def read_as(self, layout: Layout) -> "Place":
        return replace(self, layout=layout, value=self.value[: layout.size])


@dataclass(frozen=True)
class Secret:
    """An argument with few values, of which nothing may steer a branch or an address."""

    variable: Value
    values: Sequence[int]


# An int fills its register, and a tuple of bytes only the low part.
Argument = Place | Secret | Counter | Value | int


def u32(number: int) -> Value:
    return constant(number, 4)


class Proof:
    """Of the kernel `name`."""

    def __init__(self, image: Image, name: str) -> None:
        self.image, self.name, self.arch = image, name, image.arch
        self.graph = Graph()
        self.runs: list[Run] = []
        self.layouts: dict[Value, Layout] = {}
        self._domain: Callable[[Graph], Domain] | None = None
        self._free, self._names = ARENA, counting()
        self._claimed: set[Hashable] = set()

    @cached_property
    def domain(self) -> Domain:
        """That of the first layout which has one."""
        domain = self._domain(self.graph) if self._domain else Integers(0, self.graph)
        domain.layouts = self.layouts
        return domain

    def arbitrary(self, layout: Layout) -> Value:
        """Any valid value."""
        variable = self.graph.variable(next(self._names), layout.size)
        self.layouts[variable] = layout
        return variable

    def struct(self, *members: Layout | Unset | Holding) -> list[Place]:
        """Consecutive members. One that is given as a layout holds any valid value."""
        places: list[Place] = []
        for member in members:
            if isinstance(member, Layout):
                member = Holding(member, self.arbitrary(member))
            value = member.value if isinstance(member, Holding) else ()
            places.append(Place(self._free, member.layout, value, places))
            self._free += member.layout.size
            self._domain = self._domain or member.layout.domain()
        self._free += GAP + -self._free % GAP
        return places

    def one(self, member: Layout | Unset | Holding) -> Place:
        return self.struct(member)[0]

    def secret(self, values: Sequence[int], size: int = 0) -> Secret:
        """Of `size` bytes, or a whole register."""
        return Secret(self.arbitrary(Layout(size or self.arch.word)), values)

    def each(self, secret: Secret) -> Iterator[int]:
        """Claims that are made in a turn of this loop are about that value of `secret`."""
        unknown = self.domain[secret.variable]
        for number in secret.values:
            self.domain.assume({secret.variable: bits_of(number, len(unknown))})
            yield number
        self.domain.assume({secret.variable: unknown})

    def start(
        self, arguments: Sequence[Argument], writes: Sequence[Place], name: str | None = None
    ) -> Machine:
        """A machine at the kernel's first instruction."""
        entry = self.image.functions[name or self.name]
        thumb = self.arch.family == "arm" and entry % 2 == 1
        memory: dict[int, int] = {}
        for pointer in (argument for argument in arguments if isinstance(argument, Place)):
            for member in pointer.struct:
                memory.update(enumerate(member.value, member.address))
        writable = {address for place in writes for address in place.addresses}
        counter = next((a for a in arguments if isinstance(a, Counter)), None)
        machine = Machine(decoder(self.image, thumb), self.graph, memory, writable, counter)
        machine.enter(entry - thumb, [self.word(argument) for argument in arguments])
        return machine

    def word(self, argument: Argument) -> Value:
        if isinstance(argument, Secret | Counter):
            return argument.variable
        if isinstance(argument, tuple):
            return argument
        number = argument.address if isinstance(argument, Place) else argument
        return constant(number, self.arch.word)

    def call(self, *arguments: Argument, writes: Sequence[Place], name: str | None = None) -> "Run":
        """Runs the kernel, or another of its file. It may read the structs that it is given."""
        return Run(self, self.start(arguments, writes, name), arguments, name or self.name)

    def operation(self, formula: Formula, result: Layout, *operands: Layout) -> None:
        """Proves f(r, a, ...), with r apart, in the place of each operand, and all in one place."""
        apart = [self.one(layout) for layout in operands]
        calls = [(r, apart) for r in (self.one(Unset(result)), *apart)]
        if len(operands) > 1:
            calls.append((apart[0], [apart[0]] * len(apart)))
        for place, inputs in calls:
            r = place.read_as(result)
            self.call(r, *inputs, writes=[r]).ensure([r], formula, *inputs)

    def claim(self, results: list[Element], formula: Formula, inputs: list[Element]) -> None:
        key = formula, *((e.layout, *e.bits) for e in results + inputs)
        if key not in self._claimed:
            self._claimed.add(key)
            self.domain.claim(results, formula, inputs)

    def conclude(self) -> None:
        assert any(run.claims for run in self.runs), "the specification claims nothing"
        self.domain.conclude()


class Run:
    """A finished call."""

    def __init__(
        self, proof: Proof, machine: Machine, arguments: Sequence[Argument], name: str
    ) -> None:
        self.proof, self.machine, self.arguments, self.name = proof, machine, arguments, name
        self.claims = 0
        machine.finish()
        proof.runs.append(self)

    def after(self, place: Place) -> Place:
        """`place` with the bytes that the call left there."""
        if not all(address in self.machine.memory for address in place.addresses):
            raise Refused("a result is not written", self.proof.image.functions[self.name])
        return replace(place, value=tuple(self.machine.memory[a] for a in place.addresses))

    def _result(self, place: Place) -> Element:
        self.claims += 1
        where = self.machine.stored_by.get(place.address, self.proof.image.functions[self.name])
        return Element(place.layout, self.proof.domain[self.after(place).value], where)

    def ensure(self, results: Sequence[Place], formula: Formula, *inputs: Place) -> None:
        """Afterwards `results` are valid, and equal the list that formula(*inputs) returns."""
        domain = self.proof.domain
        domain[join(self.after(place).value for place in results)]  # in the program's order
        before = [Element(place.layout, domain[place.value]) for place in inputs]
        self.proof.claim([self._result(place) for place in results], formula, before)

    def copies(self, results: Sequence[Place], sources: Sequence[Place | Value]) -> None:
        """Afterwards `results` have exactly the bytes of `sources`."""
        for place, source in zip(results, sources, strict=True):
            result = self._result(place)
            if (
                result.bits
                != self.proof.domain[source.value if isinstance(source, Place) else source]
            ):
                raise Refused("the bytes stored here are not the ones specified", result.where)
