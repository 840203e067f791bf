"""Proves the kernels: PYTHONPATH=tools python3 -m prove [WORD...]."""

import argparse
import gc
import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path

from .catalog import Kernel, image_for, kernels


def prove_file(folder: Path, group: list[Kernel]) -> int:
    """Returns the number of refusals. Kernels of one file share many questions to the solver."""
    image, refused = image_for(group, folder), 0
    gc.disable()  # it would spend a third of the time on graphs that only grow
    for kernel in group:
        start = time.process_time()
        refusal = kernel.refusal(image)
        gc.collect(0)
        outcome = f"REFUSED {refusal}" if refusal else f"proved  {kernel}"
        print(f"{time.process_time() - start:5.1f} s  {outcome}\n", end="", flush=True)
        refused += bool(refusal)
    return refused


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m prove", description=__doc__)
    parser.add_argument("words", nargs="*", help="each must be in a kernel's name or its file's")
    words = parser.parse_args().words
    chosen = [k for k in kernels() if all(word in f"{k} {k.source.name}" for word in words)]
    if not chosen:
        parser.error(f"no kernel matches {' '.join(words)}")
    for compiler in sorted({f"{kernel.arch.triple}-gcc" for kernel in chosen}):
        if not shutil.which(compiler):
            sys.exit(f"prove: {compiler} is missing; 'sudo tools/setup.sh' installs it")
    due = [kernel for kernel in chosen if not isinstance(kernel.entry, str)]
    groups = [list(group) for _, group in groupby(due, lambda k: (k.source, k.arch))]
    groups.sort(key=lambda group: -group[0].source.stat().st_size)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(os.cpu_count()) as pool:
        refused = sum(pool.map(partial(prove_file, Path(folder)), groups))
    print(f"{len(due) - refused} proved, {refused} refused, {len(chosen) - len(due)} need no proof")
    return int(refused > 0)


if __name__ == "__main__":
    sys.exit(main())
