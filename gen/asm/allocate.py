"""Gives machine registers to a scheduled kernel, and frame offsets to its spill slots."""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from .. import GenerationError
from .arch import Arch, round_up
from .flow import Lifetimes, lifetimes
from .ir import Block, Instr, Reg, Region

EVICTIONS = 3000


@dataclass(eq=False)
class Bundle:
    """Registers at fixed distances from each other, placed as one."""

    offsets: dict[Reg, int]
    spans: dict[int, int] = field(default_factory=dict)  # occupied moments, by offset
    choices: list[int] = field(default_factory=list)
    place: int | None = None
    evictions: int = 0

    @property
    def birth(self) -> int:
        return min((span & -span).bit_length() for span in self.spans.values() if span)


def _bundles(instrs: list[Instr], spans: Lifetimes) -> dict[Reg, Bundle]:
    bundles = {reg: Bundle({reg: 0}) for reg in spans}
    for instr in instrs:
        for run, _ in instr.runs:
            for i, j in pairwise(run):
                a, b = instr.operands[i], instr.operands[j]
                ours, theirs = bundles[a.reg], bundles[b.reg]
                shift = ours.offsets[a.reg] + a.first + a.size - theirs.offsets[b.reg] - b.first
                if ours is theirs and shift:
                    raise GenerationError(f"`{instr.shape}` lists registers in a second order")
                for reg, offset in list(theirs.offsets.items()):
                    ours.offsets[reg], bundles[reg] = offset + shift, ours
    for reg, bundle in bundles.items():
        for offset, span in enumerate(spans[reg], bundle.offsets[reg]):
            if bundle.spans.get(offset, 0) & span:
                raise GenerationError("two register lists need one register twice; copy a value")
            bundle.spans[offset] = bundle.spans.get(offset, 0) | span
    return bundles


class Allocator:
    """First fit in order of birth; what does not fit evicts the cheapest obstacles."""

    def __init__(self, arch: Arch, blocks: list[Block], units: dict[str, list[int]]) -> None:
        instrs = [instr for block in blocks for instr in block.instrs]
        self.bundles = _bundles(instrs, lifetimes(blocks))
        self.stuck = ""  # the bank in which the search gave up
        self.busy: dict[tuple[str, int], int] = defaultdict(int)
        self.tenants: dict[tuple[str, int], dict[Bundle, int]] = defaultdict(dict)
        self.partners: dict[Bundle, list[tuple[int, Reg, int]]] = defaultdict(list)
        for bundle in dict.fromkeys(self.bundles.values()):
            usable = units[next(iter(bundle.offsets)).bank]
            lowest, allowed = min(bundle.spans), set(usable)
            bundle.choices = [
                unit - lowest
                for unit in usable
                if all(unit - lowest + offset in allowed for offset in bundle.spans)
                and all((unit - lowest + at) % reg.size == 0 for reg, at in bundle.offsets.items())
            ]
        for instr in instrs:
            self._restrict(arch, instr)

    def _restrict(self, arch: Arch, instr: Instr) -> None:
        if not (
            instr.runs or instr.ceilings or instr.is_copy or any(o.pin for o in instr.operands)
        ):
            return
        for index, operand in enumerate(instr.operands):
            bundle = self.bundles[operand.reg]
            offset = bundle.offsets[operand.reg] + operand.first
            step = next((align for run, align in instr.runs if run[0] == index), 1)
            allowed = range(0, instr.ceilings.get(index, 32), step)
            if operand.pin:
                allowed = range(arch.unit_of(operand), arch.unit_of(operand) + 1)
            bundle.choices = [place for place in bundle.choices if place + offset in allowed]
            if not bundle.choices:
                raise GenerationError(f"no register suits operand {index} of `{instr.shape}`")
            if instr.is_copy:
                other = instr.operands[1 - index]
                self.partners[bundle].append((offset, other.reg, other.first))

    def _claims(self, bundle: Bundle, place: int) -> list[tuple[tuple[str, int], int]]:
        bank = next(iter(bundle.offsets)).bank
        return [((bank, place + offset), span) for offset, span in bundle.spans.items()]

    def _toggle(self, bundle: Bundle, place: int) -> None:
        bundle.place = place if bundle.place is None else None
        for unit, span in self._claims(bundle, place):
            self.busy[unit] ^= span
            if self.tenants[unit].pop(bundle, None) is None:
                self.tenants[unit][bundle] = span

    def _wishes(self, bundle: Bundle) -> list[int]:
        """Places that would turn a copy into nothing."""
        return [
            place + self.bundles[reg].offsets[reg] + first - offset
            for offset, reg, first in self.partners[bundle]
            if (place := self.bundles[reg].place) is not None
        ]

    def _obstacles(self, bundle: Bundle, place: int) -> list[Bundle]:
        claims = self._claims(bundle, place)
        found = (
            b for unit, span in claims for b, held in self.tenants[unit].items() if held & span
        )
        return list(dict.fromkeys(found))

    def run(self) -> dict[Reg, int] | None:
        """The first unit of every register, or None if the search gives up."""
        shake = random.Random(0).random
        queue = sorted(
            dict.fromkeys(self.bundles.values()),
            key=lambda b: (len(b.choices) > 1, -len(b.spans), b.birth),
        )[::-1]
        budget = EVICTIONS
        while queue:
            bundle = queue.pop()
            places = [p for p in self._wishes(bundle) if p in bundle.choices] + bundle.choices
            fits = (
                p for p in places if not any(self.busy[u] & s for u, s in self._claims(bundle, p))
            )
            place = next(fits, None)
            if place is None:
                if not (budget := budget - 1):
                    self.stuck = next(iter(bundle.offsets)).bank
                    return None
                prices = {
                    p: shake() + sum(map(_price, self._obstacles(bundle, p)))
                    for p in bundle.choices
                }
                place = min(prices, key=prices.__getitem__)
                for obstacle in self._obstacles(bundle, place):
                    self._toggle(obstacle, obstacle.place or 0)
                    obstacle.evictions += 1
                    queue.append(obstacle)
            self._toggle(bundle, place)
        return {reg: (b.place or 0) + b.offsets[reg] for reg, b in self.bundles.items()}


def _price(bundle: Bundle) -> int:
    return EVICTIONS if len(bundle.choices) == 1 else len(bundle.spans) + bundle.evictions


def place_spill_slots(blocks: list[Block], start: int) -> int:
    """Lays the slots out from `start`, sharing what it can; returns where they end."""
    moments: dict[Region, int] = {}
    home: dict[Region, Block] = {}
    instrs = ((block, instr) for block in blocks for instr in block.instrs)
    for now, (block, instr) in enumerate(instrs):
        for access in instr.accesses:
            if (slot := access.region).name != "spill":
                continue
            if home.setdefault(slot, block) is not block or not (slot in moments or access.writes):
                moments[slot] = -1  # it lives across blocks
            span = moments.get(slot, 1 << now)
            moments[slot] = span | (2 << now) - (span & -span)
    busy: dict[int, int] = defaultdict(int)  # by 4-byte word
    end = start
    # Vector slots come first, since ARMv7 reaches them with shorter offsets.
    for slot, span in sorted(moments.items(), key=lambda item: -item[0].size):
        slot.offset = round_up(start, slot.size)
        while any(busy[slot.offset + at] & span for at in range(0, slot.size, 4)):
            slot.offset += slot.size
        for at in range(0, slot.size, 4):
            busy[slot.offset + at] |= span
        end = max(end, slot.offset + slot.size)
    return end
