"""Reads the source manifest, whose syntax src/backends.txt gives."""

from dataclasses import dataclass

from . import ROOT, GenerationError


@dataclass(frozen=True)
class Backend:
    name: str
    architecture: str
    needs: list[str]
    may_use: list[str]


def _lines(path: str) -> list[list[str]]:
    text = (ROOT / "src" / path).read_text()
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]


def _list(word: str) -> list[str]:
    return [] if word == "-" else word.split(",")


def backends() -> list[Backend]:
    """Slowest first. A name has one for each architecture that it serves."""
    rows = [line for line in _lines("backends.txt") if line[0] == "backend"]
    return [Backend(row[1], row[2], _list(row[3]), _list(row[4])) for row in rows]


def compiled_for(module: str, file: str) -> list[tuple[str, str]]:
    """The back ends that a file of a module is compiled for, each with its architecture; the best
    comes first."""
    rows = [line for line in _lines(f"{module}/sources.txt") if line[0] == file]
    if not rows:
        raise GenerationError(f"src/{module}/sources.txt does not list {file}")
    order = list(dict.fromkeys(backend.name for backend in backends()))
    pairs = [(name, row[1]) for row in rows for name in _list(row[2])]
    return sorted(pairs, key=lambda pair: -order.index(pair[0]))
