"""Makes the source order fit the registers, by Belady's rule: evict what is needed last.

Every stay of a value in a register gets a virtual register of its own, which leaves the
scheduler no false dependencies. A value that lives across blocks is either in one register at
every boundary or, once any block has had to evict it, in memory at every boundary ("parked").
"""

from collections import defaultdict
from dataclasses import replace

from .. import GenerationError
from .arch import Arch
from .flow import Live, lifetimes, liveness, remove_dead_code, step_back
from .ir import BANKS, Block, Instr, Mem, Operand, Reg, Region

Recipes = dict[Reg, list[Instr]]
FAR = 1 << 20


def _sources(recipe: list[Instr]) -> list[Operand]:
    return [operand for instr in recipe for operand in instr.operands if operand.reads]


def _valid_recipes(blocks: list[Block]) -> Recipes:
    """The recipes whose registers and memory stay unchanged for as long as the value lives."""
    instrs = [instr for block in blocks for instr in block.instrs]
    stores = [(n, a) for n, instr in enumerate(instrs) for a in instr.accesses if a.writes]
    recipes = {}
    for reg, spans in lifetimes(blocks).items():
        if not reg.recipe or any(source.reg.writes != 1 for source in _sources(reg.recipe)):
            continue
        span = spans[0] | spans[-1]
        loads = [access for instr in reg.recipe for access in instr.accesses]
        if not any(span >> 2 * n + 1 & 1 and a.conflicts(b) for n, a in stores for b in loads):
            recipes[reg] = reg.recipe
    return recipes


def _with_phantoms(instr: Instr, recipes: Recipes) -> Instr:
    operands = list(instr.operands)
    for operand in operands:  # grows, for recipes that build on recipes
        if operand.reads and operand.reg in recipes:
            operands += [replace(source, phantom=True) for source in _sources(recipes[operand.reg])]
    return instr.with_operands(operands)


class Spiller:
    def __init__(self, arch: Arch, blocks: list[Block], parked: set[Reg]) -> None:
        self.arch = arch
        self.recipes = _valid_recipes(blocks)
        self.blocks = [
            block.with_instrs([_with_phantoms(instr, self.recipes) for instr in block.instrs])
            for block in blocks
        ]
        self.entries, self.exits = liveness(self.blocks)
        self._parked_by_author = parked
        self.parked: set[Reg] = set()
        self.limits: dict[str, int] = {}
        self.peak: dict[str, int] = {}
        self._slots: dict[Reg, Region] = {}

    def run(self, limits: dict[str, int]) -> list[Block]:
        """The kernel with at most `limits` units live at once; `peak` says how many it reached."""
        self.limits, self.parked = limits, set(self._parked_by_author)
        while True:
            self.peak = dict.fromkeys(BANKS, 0)
            count = len(self.parked)
            walks = zip(self.blocks, self.entries, self.exits, strict=True)
            blocks = [_Walk(self, *walk).run() for walk in walks]
            if count == len(self.parked):
                return self._without_unread_slots(remove_dead_code(blocks))

    def _without_unread_slots(self, blocks: list[Block]) -> list[Block]:
        instrs = [instr for block in blocks for instr in block.instrs]
        read = {access.region for instr in instrs for access in instr.accesses if not access.writes}
        unread = set(self._slots.values()) - read
        return [
            block.with_instrs(
                [i for i in block.instrs if not any(a.region in unread for a in i.accesses)]
            )
            for block in blocks
        ]

    def transfer(self, reg: Reg, stay: Reg, units: int, *, store: bool) -> list[Instr]:
        width = self.arch.unit_bytes[reg.bank]
        slot = self._slots.setdefault(reg, Region("spill", width * reg.size, hidden=True))
        instrs = [
            self.arch.parse(text)
            for unit in range(reg.size)
            if units >> unit & 1
            for text in self.arch.transfer(
                Operand(stay, 1 << unit), Mem(slot, width * unit, width, store)
            )
        ]
        for instr in instrs:
            instr.step = f"{'spill' if store else 'reload'} {reg.name}".strip()
            instr.removable = not store
        return instrs


class _Walk:
    """One pass over one block."""

    def __init__(self, spiller: Spiller, block: Block, entry: Live, leaving: Live) -> None:
        self.spiller, self.block, self.leaving = spiller, block, leaving
        self.live = dict(entry)
        self.now = 0
        self.output: list[list[Instr]] = [[]]
        self.stays = {reg: reg for reg in entry if reg not in spiller.parked}
        self.used = {bank: sum(r.size for r in self.stays if r.bank == bank) for bank in BANKS}
        self.dirty: dict[Reg, tuple[int, list[Instr]]] = {}  # units; where their store would go
        self.uses: dict[Reg, list[int]] = defaultdict(list)  # latest first
        self.after: list[Live] = []  # latest first; only each instruction's own registers
        self.last_birth: dict[Reg, int] = {}
        live = dict(leaving)
        for n, instr in reversed(list(enumerate(block.instrs))):
            self.after.append({operand.reg: live.get(operand.reg, 0) for operand in instr.operands})
            step_back(live, instr)
            for reg in self.after[-1]:
                self.uses[reg].append(n)
                if reg not in live:
                    self.last_birth.setdefault(reg, n)

    def run(self) -> Block:
        for bank in BANKS:
            self._make_room(bank, 0, set())
        for instr in self.block.instrs:
            self._place(instr, self.after.pop())
            self.now += 1
        return self.block.with_instrs([instr for group in self.output for instr in group])

    def _place(self, instr: Instr, after: Live) -> None:
        operands = [operand for operand in instr.operands if not operand.phantom]
        regs = dict.fromkeys(operand.reg for operand in operands)
        busy = set(regs)
        for reg in regs:
            if reg in self.live:
                self._fetch(reg, busy)
        stays = {reg: self.stays[reg] for reg in regs if reg in self.live}
        written = dict.fromkeys(operand.reg for operand in operands if operand.writes)
        if not any(operand.exclusive for operand in operands):
            for reg in stays:
                if not after[reg] and reg not in written:
                    self._release(reg)
        for reg in written:
            if reg not in stays:
                self._make_room(reg.bank, reg.size, busy)
                crosses = reg in self.leaving and self.last_birth[reg] == self.now
                stays[reg] = self._admit(reg, fresh=not crosses or reg in self.spiller.parked)
        self.output.append([instr.with_operands([o.on(stays[o.reg]) for o in operands])])
        for operand in operands:
            if operand.writes and operand.reg not in self.spiller.recipes:
                units = self.dirty[operand.reg][0] if operand.reg in self.dirty else 0
                self.dirty[operand.reg] = units | operand.units, self.output[-1]
        for reg, units in after.items():
            self.uses[reg].pop()
            self.live[reg] = units
            if not units:
                del self.live[reg]
                self._release(reg)
            elif reg in self.spiller.parked and reg in self.stays and not self.uses[reg]:
                self._evict(reg)

    def _fetch(self, reg: Reg, busy: set[Reg]) -> None:
        if reg in self.stays:
            return
        recipe = self.spiller.recipes.get(reg, [])
        sources = [source.reg for source in _sources(recipe)]
        busy = busy | set(sources)
        for source in sources:
            self._fetch(source, busy)
        self._make_room(reg.bank, reg.size, busy)
        stay = self._admit(reg, fresh=True)
        self.output.append(
            [i.with_operands([o.on(self.stays[o.reg]) for o in i.operands]) for i in recipe]
            or self.spiller.transfer(reg, stay, self.live[reg], store=False)
        )

    def _admit(self, reg: Reg, *, fresh: bool) -> Reg:
        self.stays[reg] = Reg(reg.bank, reg.size, reg.name) if fresh else reg
        self.used[reg.bank] += reg.size
        self.spiller.peak[reg.bank] = max(self.spiller.peak[reg.bank], self.used[reg.bank])
        return self.stays[reg]

    def _release(self, reg: Reg) -> None:
        self.dirty.pop(reg, None)
        if self.stays.pop(reg, None):
            self.used[reg.bank] -= reg.size

    def _evict(self, reg: Reg) -> None:
        if self.stays[reg] is reg:
            self.spiller.parked.add(reg)
        elif reg in self.dirty:
            units, group = self.dirty[reg]
            group += self.spiller.transfer(reg, self.stays[reg], units & self.live[reg], store=True)
        self._release(reg)

    def _idleness(self, reg: Reg) -> float:
        """The wait until the next use, halved if eviction takes a store as well as a load."""
        if self.uses[reg]:
            wait = self.uses[reg][-1] - self.now
        else:
            wait = len(self.block.instrs) - self.now if reg in self.dirty else FAR
        return wait / 2 if reg in self.dirty else wait

    def _make_room(self, bank: str, size: int, busy: set[Reg]) -> None:
        while self.used[bank] + size > self.spiller.limits[bank]:
            idle = [reg for reg in self.stays if reg.bank == bank and reg not in busy]
            if not idle:
                shape = self.block.instrs[self.now].shape
                raise GenerationError(f"too few {bank} registers for `{shape}`")
            self._evict(max(idle, key=self._idleness))
