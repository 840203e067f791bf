"""Keeps what is installed for a peer, and links its operations with the benchmark's frame."""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path

from .. import BENCH, BUILD, Error, Unavailable
from ..programs import COMPILERS, digest_of, run

HERE = BENCH / "peers"
PEERS = BUILD / "peers"


def installed(name: str, install: Callable[[Path], object]) -> Path:
    """The directory PEERS/name, which `install` fills if it has not yet done so to the end."""
    root = PEERS / name
    if not (root / "installed").exists():
        shutil.rmtree(root, ignore_errors=True)
        root.mkdir(parents=True)
        try:
            install(root)
        except Error as error:
            raise Unavailable(f"cannot install {name}: {str(error).splitlines()[-1]}") from None
        (root / "installed").touch()
    return root


def link(source: Path, preset: str, *arguments: str | Path) -> Path:
    """Builds a program, unless its files and flags are as they were."""
    sources = [source, BENCH / "frame" / "main.c"]
    files = [*sources, *sorted(HERE.glob("*.h")), BENCH / "frame" / "bench.h"]
    files += [argument for argument in arguments if isinstance(argument, Path)]
    stamp = hashlib.sha256(f"{digest_of(files)} {arguments}".encode()).hexdigest()[:16]
    program = PEERS / preset / f"{source.stem}-{stamp}"
    if not program.exists():
        program.parent.mkdir(parents=True, exist_ok=True)
        run(COMPILERS[preset], "-O3", "-pthread", "-Wl,-z,now", *sources, *arguments, "-o", program)
    return program
