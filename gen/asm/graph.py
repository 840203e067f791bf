"""The dependencies among the instructions of a block."""

from collections import defaultdict
from dataclasses import dataclass

from armcost.insn import FLAGS, Insn

from .arch import Arch
from .flow import UNITS
from .ir import Access, Block

ORDER, MEMORY = -1, -2  # in place of operand numbers, on edges that carry no register


@dataclass(frozen=True, slots=True)
class Edge:
    source: int  # the earlier instruction
    written: int = ORDER  # the cost model's number of the register, in the source's shape
    read: int = ORDER  # and in the dependent instruction's


class Graph:
    def __init__(self, arch: Arch, block: Block) -> None:
        self.instrs = block.instrs
        self.insns = [arch.decode(instr.shape) or Insn("nop") for instr in block.instrs]
        self.edges: list[list[Edge]] = []
        writer: dict[object, tuple[int, int]] = {}
        readers: dict[object, list[int]] = defaultdict(list)
        for n, (instr, insn) in enumerate(zip(self.instrs, self.insns, strict=True)):
            reads: list[tuple[object, int]] = [(FLAGS, FLAGS)] * (FLAGS in insn.sources)
            writes: list[tuple[object, int]] = [(FLAGS, FLAGS)] * (FLAGS in insn.results)
            for index, operand in enumerate(instr.operands):
                number = arch.model_number(instr, index)
                places = [((operand.reg, unit), number) for unit in UNITS[operand.units]]
                reads += places * operand.reads
                writes += places * operand.writes
            edges = [Edge(*writer[place], number) for place, number in reads if place in writer]
            for place, _ in writes:
                edges += map(Edge, readers.pop(place, []))
                edges += [Edge(writer[place][0])] if place in writer else []
            for place, _ in reads:
                readers[place].append(n)
            writer.update({place: (n, number) for place, number in writes})
            self.edges.append(list(dict.fromkeys(edges)))
        self._order_memory()
        if block.closed:
            self.edges[-1] += map(Edge, range(len(self.instrs) - 1))
        self.before = [sorted({edge.source for edge in edges}) for edges in self.edges]
        self.after: list[list[int]] = [[] for _ in self.instrs]
        for n, sources in enumerate(self.before):
            for source in sources:
                self.after[source].append(n)

    def _order_memory(self) -> None:
        seen: dict[object, list[tuple[int, Access]]] = defaultdict(list)
        for n, instr in enumerate(self.instrs):
            for access in instr.accesses:
                group = seen[access.region if access.region.hidden else None]
                for source, earlier in group:
                    if source != n and earlier.conflicts(access):
                        forwards = earlier.writes and not access.writes
                        self.edges[n].append(Edge(source, MEMORY if forwards else ORDER))
                group.append((n, access))
