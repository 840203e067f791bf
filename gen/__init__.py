"""Generators of the tables and assembly kernels in src/generated/ (docs/generator.md)."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The Python model (`oracle`) and the pipeline tables (`armcost`) are not installed packages.
sys.path += [str(ROOT / "tools"), str(ROOT / "tools" / "armcost")]


class GenerationError(Exception):
    """A description is wrong: a bound overflows, registers run out, an operand is misused."""
