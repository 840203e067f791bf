"""The time and memory of examples/psi.py, on the Python package as pip installs it."""

import os
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from . import BUILD, ROOT, Error
from .keys import Figures, Key
from .programs import Program, run

# A child's peak memory starts from its parent's, so the parent is a small process of its own.
_WATCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


@cache
def program() -> Program:
    site = BUILD / "bench-python"
    run(sys.executable, "-m", "pip", "install", "--upgrade", "--target", site, ROOT)
    return Program(ROOT / "examples" / "psi.py", {"PYTHONPATH": str(site)})


def measure(example: Program, key: Key) -> Figures:
    """The subject is the size of each set. They share half their identifiers."""
    size = int(key.subject)
    client, server = ([f"user{i + j}@example.org" for i in range(size)] for j in (0, size // 2))
    with tempfile.TemporaryDirectory() as directory:
        files = [Path(directory) / name for name in ("client", "server")]
        for file, identifiers in zip(files, (client, server), strict=True):
            file.write_text("\n".join(identifiers))
        command = [
            sys.executable,
            "-c",
            _WATCHER,
            sys.executable,
            *map(str, [example.path, *files]),
        ]
        start = time.monotonic()
        *shared, busy, kibibytes = run(*command, env=os.environ | example.environment).split()
        seconds = time.monotonic() - start
    if shared != client[size // 2 :]:
        raise Error(f"{key} gave the wrong intersection")
    figures = {"seconds": seconds, "busy_seconds": float(busy), "mebibytes": int(kibibytes) / 1024}
    return {name: round(figure, 2) for name, figure in figures.items()}
