"""Liveness, and the two clean-ups that need nothing else: dead code and needless copies."""

from collections import defaultdict

from .ir import Block, Instr, Reg

UNITS = ((), (0,), (1,), (0, 1))  # the set bits of a mask

Live = dict[Reg, int]  # the live units of each register

# For each unit of a register, the moments at which it is occupied, as a bit mask. The n-th
# instruction reads at moment 2n and writes at 2n + 1.
Lifetimes = dict[Reg, list[int]]


def step_back(live: Live, instr: Instr) -> None:
    """Turns what is live after `instr` into what is live before it."""
    for operand in instr.operands:
        if operand.writes and (rest := live.pop(operand.reg, 0) & ~operand.units):
            live[operand.reg] = rest
    for operand in instr.operands:
        if operand.reads:
            live[operand.reg] = live.get(operand.reg, 0) | operand.units


def liveness(blocks: list[Block]) -> tuple[list[Live], list[Live]]:
    """What is live on entry to each block, and on exit."""
    index = {block.label: i for i, block in enumerate(blocks) if block.label}
    entry: list[Live] = [{} for _ in range(len(blocks) + 1)]
    leaving: list[Live] = [{} for _ in blocks]
    stale = True
    while stale:
        stale = False
        for i, block in reversed(list(enumerate(blocks))):
            live = dict(entry[i + 1]) if block.falls_through else {}
            for reg, units in entry[index[block.target]].items() if block.target else ():
                live[reg] = live.get(reg, 0) | units
            leaving[i] = dict(live)
            for instr in reversed(block.instrs):
                step_back(live, instr)
            stale |= block.label is not None and live != entry[i]
            entry[i] = live
    return entry[:-1], leaving


def lifetimes(blocks: list[Block]) -> Lifetimes:
    spans: Lifetimes = {}

    def occupy(reg: Reg, unit: int, first: int, end: int) -> None:
        spans.setdefault(reg, [0] * reg.size)[unit] |= (1 << end) - (1 << first)

    start = 0
    for block, leaving in zip(blocks, liveness(blocks)[1], strict=True):
        now = end = start + 2 * len(block.instrs)
        until = {(reg, unit): end for reg, units in leaving.items() for unit in UNITS[units]}
        for instr in reversed(block.instrs):
            now -= 2
            for operand in instr.operands:
                for unit in UNITS[operand.units] if operand.writes else ():
                    last = until.pop((operand.reg, unit), now + 2)
                    occupy(operand.reg, unit, now + 1 - operand.exclusive, last)
            for operand in instr.operands:
                for unit in UNITS[operand.units] if operand.reads else ():
                    until.setdefault((operand.reg, unit), now + 1)
        for (reg, unit), last in until.items():
            occupy(reg, unit, start, last)
        start = end
    return spans


def remove_dead_code(blocks: list[Block]) -> list[Block]:
    while True:
        kept_blocks, again = [], False
        entries, exits = liveness(blocks)
        for block, entry, live in zip(blocks, entries, exits, strict=True):
            kept = []
            for instr in reversed(block.instrs):
                needed = any(o.writes and live.get(o.reg, 0) & o.units for o in instr.operands)
                if needed or not instr.removable:
                    kept.append(instr)
                    step_back(live, instr)
            again |= live != entry
            kept_blocks.append(block.with_instrs(kept[::-1]))
        blocks = kept_blocks
        if not again:
            return blocks


def coalesce(blocks: list[Block]) -> list[Block]:
    """Merges the two registers of each copy, unless their values are needed at the same time.

    The scheduler keeps a register's reads and writes in order, so this stays right afterwards.
    """
    instrs = [instr for block in blocks for instr in block.instrs]
    copies = [instr for instr in instrs if instr.is_copy]
    if not copies:
        return blocks
    spans = lifetimes(blocks)
    pinned = {operand.reg for instr in instrs for operand in instr.operands if operand.pin}
    listed: dict[Reg, bool] = defaultdict(bool)
    for instr in instrs:
        listed.update({instr.operands[i].reg: True for run, _ in instr.runs for i in run})
    merged: dict[Reg, Reg] = {}

    def find(reg: Reg) -> Reg:
        while reg in merged:
            reg = merged[reg]
        return reg

    gone = set()
    for copy in copies:
        a, b = (find(operand.reg) for operand in copy.operands)
        if a.size != b.size or copy.operands[0].units != copy.operands[1].units:
            continue
        if a is not b:
            overlap = any(x & y for x, y in zip(spans[a], spans[b], strict=True))
            if overlap or a in pinned or b in pinned or (listed[a] and listed[b]):
                continue
            merged[b] = a
            spans[a] = [x | y for x, y in zip(spans[a], spans[b], strict=True)]
            listed[a] |= listed[b]
        gone.add(copy)

    def renamed(instr: Instr) -> Instr:
        if not any(operand.reg in merged for operand in instr.operands):
            return instr
        return instr.with_operands([operand.on(find(operand.reg)) for operand in instr.operands])

    return [
        block.with_instrs([renamed(instr) for instr in block.instrs if instr not in gone])
        for block in blocks
    ]
