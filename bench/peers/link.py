"""Links a peer's operations with the benchmark's frame."""

from pathlib import Path

from .. import BENCH, BUILD
from ..programs import COMPILERS, digest_of, run

HERE = BENCH / "peers"
PEERS = BUILD / "peers"


def link(source: Path, preset: str, *arguments: str | Path) -> Path:
    """Builds a program, unless its files are as they were."""
    sources = [source, BENCH / "frame" / "main.c"]
    headers = [HERE / "exchange.h", BENCH / "frame" / "bench.h"]
    stamp = digest_of([*sources, *headers, *(a for a in arguments if isinstance(a, Path))])
    program = PEERS / preset / f"{source.stem}-{stamp}"
    if not program.exists():
        program.parent.mkdir(parents=True, exist_ok=True)
        run(COMPILERS[preset], "-O2", "-pthread", "-Wl,-z,now", *sources, *arguments, "-o", program)
    return program
