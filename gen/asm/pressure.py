"""Keeps the scheduler from running out of registers.

The source order fits. An instruction may jump the queue only if the remaining ones, still in
source order, fit afterwards as well; so the first of them can always go next.
"""

from dataclasses import dataclass
from itertools import pairwise

from .flow import Live, step_back
from .ir import Instr, Reg

GONE = -(1 << 30)
Change = tuple[int, int, int]  # over these positions, this many more units


@dataclass(eq=False)
class Stay:
    """An unbroken stretch of one register's life."""

    size: int
    users: list[int]  # positions not yet scheduled
    begun: bool = False
    endless: bool = False


class Pressure:
    """One bank in one block. Positions count only the instructions that touch the bank."""

    def __init__(self, bank: str, limit: int, instrs: list[Instr], leaving: Live) -> None:
        self.limit = limit
        members = [n for n, i in enumerate(instrs) if any(o.reg.bank == bank for o in i.operands)]
        self.position = {n: position for position, n in enumerate(members)}
        self.stays: list[list[Stay]] = [[] for _ in members]
        self.brief = [0] * len(members)  # units needed only while the instruction runs
        self.profile = [0] * len(members)  # units in use just after each position
        self.front = 0
        live = dict(leaving)
        current = {reg: Stay(reg.size, [], endless=True) for reg in live if reg.bank == bank}
        for position, n in reversed(list(enumerate(members))):
            self._step_back(position, instrs[n], bank, live, current)
        for stay in current.values():
            stay.begun = True
        self.used = sum(stay.size for stay in current.values())

    def _step_back(
        self, position: int, instr: Instr, bank: str, live: Live, current: dict[Reg, Stay]
    ) -> None:
        operands = [operand for operand in instr.operands if operand.reg.bank == bank]
        exclusive = any(operand.exclusive for operand in operands)
        lingering = {o.reg for o in operands if (o.writes or exclusive) and o.reg not in current}
        self.brief[position] = sum(reg.size for reg in lingering)
        self.profile[position] = sum(stay.size for stay in current.values()) + self.brief[position]
        step_back(live, instr)
        for reg in dict.fromkeys(operand.reg for operand in operands):
            stay = current.setdefault(reg, Stay(reg.size, []))
            stay.users.insert(0, position)
            self.stays[position].append(stay)
            if reg not in live:
                del current[reg]

    def _effect(self, position: int) -> tuple[int, list[Change]]:
        """What running `position` now adds at once, and to the positions that it overtakes."""
        growth, changes = 0, []
        for stay in self.stays[position]:
            users = stay.users
            if not stay.begun:
                growth += stay.size
                changes.append((self.front, users[0], stay.size))
            if users[-1] == position and not stay.endless:
                growth -= stay.size if len(users) == 1 else 0
                changes.append((users[-2] if len(users) > 1 else self.front, position, -stay.size))
        return growth, changes

    def allows(self, n: int) -> bool:
        position = self.position.get(n, self.front)
        if position == self.front:
            return True
        growth, changes = self._effect(position)
        if self.used + growth + self.brief[position] > self.limit:
            return False
        if growth <= 0:
            return True
        cuts = sorted({edge for first, end, _ in changes for edge in (first, end)})
        for first, end in pairwise(cuts):
            extra = sum(size for a, b, size in changes if a <= first < b)
            if extra > 0 and max(self.profile[first:end]) + extra > self.limit:
                return False
        return True

    def run(self, n: int) -> None:
        if n not in self.position:
            return
        position, profile = self.position[n], self.profile
        growth, changes = self._effect(position)
        self.used += growth
        for first, end, size in changes:
            profile[first:end] = [units + size for units in profile[first:end]]
        for stay in self.stays[position]:
            stay.begun = True
            stay.users.remove(position)
        profile[position] = GONE
        while self.front < len(profile) and profile[self.front] < GONE // 2:
            self.front += 1
