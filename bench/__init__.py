"""The benchmark: modelled cycles on ARM, and times beside peers on this machine."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BENCH = ROOT / "bench"
BUILD = Path(os.environ.get("NCV_BUILD_DIR", ROOT / "build")).resolve()

sys.path.append(str(ROOT / "tools" / "armcost"))  # Not an installed package.


class Error(Exception):
    """A failure to report without a traceback."""


class Unavailable(Error):
    """A program cannot be had here; its figures are skipped, with this reason."""


class Absent(Error):
    """The library does not have this call yet."""
