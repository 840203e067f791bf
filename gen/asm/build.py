"""Runs the passes: spill, coalesce, schedule, allocate, print."""

from collections.abc import Sequence
from dataclasses import dataclass

from armcost import cores

from .. import GenerationError
from .aarch64 import AARCH64
from .allocate import Allocator, place_spill_slots
from .arch import Saved
from .flow import coalesce, liveness, remove_dead_code
from .ir import BANKS, GPR, INCOMING, VEC, Block, Instr, Reg
from .kernel import Kernel
from .loads import split_loads
from .schedule import Scheduler, Tuning
from .spill import Spiller

DEFAULT_TUNINGS = (Tuning(slack=1), Tuning(slack=2, horizon=12, stretch=1))
MAX_FRAME = 4080  # within one page, so that no guard page is stepped over
RETRIES = 8
COMMENT_COLUMN = 48
HALVES_UNDER_WAY = 3  # general registers that split loads want at a time

Spilled = tuple[list[Scheduler], list[Block], dict[str, int]]  # the last is the peak pressure


@dataclass
class Function:
    """A finished kernel."""

    kernel: Kernel
    lines: list[str]
    stack: int
    instructions: int
    spills: int  # stores and loads
    cycles: list[list[int]]  # for each block and core, by the scheduler's in-order estimate
    score: int
    tuning: Tuning


class _Builder:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.arch = kernel, kernel.arch
        self.cores = [cores.load()[name] for name in kernel.cores]
        blocks = remove_dead_code(kernel.finish())
        if undefined := liveness(blocks)[0][0]:
            reg = next(iter(undefined))
            reader = next(i for b in blocks for i in b.instrs if reg in [o.reg for o in i.operands])
            raise GenerationError(f"{kernel.name}: an operand of `{reader.shape}` is never set")
        self.spiller = Spiller(self.arch, blocks, kernel.parked)
        self._spilled: dict[tuple[int, ...], Spilled] = {}

    def _units(self, bank: str, tuning: Tuning) -> list[int]:
        preserved = [] if bank in self.kernel.volatile_only else self.arch.preserved[bank]
        return self.arch.volatile[bank] + preserved[: tuning.saved if bank == GPR else None]

    def _spill(self, limits: dict[str, int], tuning: Tuning) -> Spilled:
        key = (*limits.values(), tuning.split_pairs, tuning.split_vectors)
        if key not in self._spilled:
            blocks, peak = self.spiller.run(limits), self.spiller.peak
            if tuning.split_pairs or tuning.split_vectors:
                if self.arch is not AARCH64:
                    raise GenerationError(f"{self.kernel.name}: only AArch64 loads can be split")
                blocks = split_loads(blocks, pairs=tuning.split_pairs, vectors=tuning.split_vectors)
                peak[GPR] += HALVES_UNDER_WAY * tuning.split_vectors
            blocks = coalesce(blocks)
            pairs = zip(blocks, liveness(blocks)[1], strict=True) if self.cores else ()
            schedulers = [Scheduler(self.arch, self.cores, *pair) for pair in pairs]
            self._spilled[key] = schedulers, blocks, peak
        return self._spilled[key]

    def attempt(self, tuning: Tuning) -> Function:
        """Register lists and loops can defeat the allocator; then retry with fewer registers."""
        width = {GPR: 1, VEC: self.arch.vector_units}
        slack = {bank: tuning.slack * width[bank] if self.cores else 0 for bank in BANKS}
        slack[GPR] = max(slack[GPR], tuning.split_vectors)
        units = {bank: self._units(bank, tuning) for bank in BANKS}
        limits = {bank: len(units[bank]) for bank in BANKS}
        for _ in range(RETRIES):
            schedulers, blocks, peak = self._spill({b: limits[b] - slack[b] for b in BANKS}, tuning)
            allowed = dict(limits)
            for bank in BANKS:  # saving registers is not worth it for reordering alone
                if peak[bank] + slack[bank] <= len(self.arch.volatile[bank]):
                    allowed[bank] = min(limits[bank], len(self.arch.volatile[bank]))
            cycles: list[list[int]] = []
            if schedulers:
                results = [scheduler.run(allowed, tuning) for scheduler in schedulers]
                blocks, cycles = [block for block, _ in results], [count for _, count in results]
            allocator = Allocator(self.arch, blocks, units)
            if (places := allocator.run()) is not None:
                return self._print(blocks, places, cycles, tuning)
            limits[allocator.stuck] -= 1
        raise GenerationError(f"{self.kernel.name}: pinned or listed registers cannot be placed")

    def _print(
        self, blocks: list[Block], places: dict[Reg, int], cycles: list[list[int]], tuning: Tuning
    ) -> Function:
        arch = self.arch
        used = {(reg.bank, unit + i) for reg, unit in places.items() for i in range(reg.size)}
        saved: Saved = {b: [unit for unit in arch.preserved[b] if (b, unit) in used] for b in BANKS}
        enter, leave, stack = arch.frame(saved, place_spill_slots(blocks, self.kernel.frame))
        if stack > MAX_FRAME:
            raise GenerationError(f"{self.kernel.name}: a frame of {stack} bytes is too large")
        INCOMING.offset = stack
        lines = [_line(text, "enter") for text in enter]
        score = sum(map(len, saved.values())) * 2 * max(len(self.cores), 1)
        for block in blocks:
            lines += [f"{block.label}:"] if block.label else []
            for instr in block.instrs:
                lines += [_line(text, instr.step) for text in self._text(instr, places)]
        lines += [_line(text, "leave") for text in leave]
        score += sum(b.weight * sum(count) for b, count in zip(blocks, cycles, strict=False))
        count = sum(line.endswith("*/") for line in lines)
        spills = sum(a.region.name == "spill" for b in blocks for i in b.instrs for a in i.accesses)
        return Function(self.kernel, lines, stack, count, spills, cycles, score, tuning)

    def _text(self, instr: Instr, places: dict[Reg, int]) -> list[str]:
        units = [places[operand.reg] + operand.first for operand in instr.operands]
        if instr.is_copy and units[0] == units[1]:
            return []
        return list(map(self.arch.spell, self.arch.render(instr, units.__getitem__).splitlines()))


def _line(text: str, step: str) -> str:
    if text.startswith(("NCV_", "ncv_")) and step in ("enter", "leave"):
        return f"    {text}"
    return f"    {text:{COMMENT_COLUMN - 5}} /* {step} */"


def build(kernel: Kernel, tunings: Sequence[Tuning] | None = None) -> Function:
    """The best of one attempt for each tuning, by the estimated cycles."""
    builder = _Builder(kernel)
    tunings = (tunings or DEFAULT_TUNINGS) if kernel.cores else [Tuning()]
    return min(map(builder.attempt, tunings), key=lambda function: function.score)
