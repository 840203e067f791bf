"""Writes src/generated/, or checks that it is up to date.

Every module under gen/kernels/ and gen/tables/ may define FILES, a mapping from a file name
to a function that returns the file's text. Modules without it are helpers.
"""

import argparse
import fnmatch
import importlib
import pkgutil
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from . import ROOT, GenerationError

PACKAGES = ("gen.kernels", "gen.tables")
PROCESSES = 2


@cache
def discover() -> dict[str, Callable[[], str]]:
    """Every generated file's name, with the function that makes its text."""
    files: dict[str, Callable[[], str]] = {}
    for package in PACKAGES:
        for module in pkgutil.walk_packages(
            importlib.import_module(package).__path__, package + "."
        ):
            for name, make in getattr(importlib.import_module(module.name), "FILES", {}).items():
                if name in files:
                    raise GenerationError(f"{name} has two generators; one is {module.name}")
                files[name] = make
    return dict(sorted(files.items()))


def matches(name: str, patterns: list[str]) -> bool:
    return not patterns or any(fnmatch.fnmatchcase(name, f"*{pattern}*") for pattern in patterns)


def render(name: str) -> str:
    try:
        return discover()[name]()
    except GenerationError as error:
        error.add_note(f"while generating {name}")
        raise


def render_all(names: list[str]) -> list[str]:
    if len(names) == 1:
        return [render(names[0])]
    with ProcessPoolExecutor(PROCESSES) as pool:
        return list(pool.map(render, names))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m gen", description="Writes src/generated/.")
    parser.add_argument("--check", action="store_true", help="compare only; exit 1 on a difference")
    parser.add_argument(
        "--directory", type=Path, default=ROOT / "src" / "generated", help="where the files are"
    )
    parser.add_argument("pattern", nargs="*", help="only files whose names contain this glob")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    directory: Path = arguments.directory
    names = [name for name in discover() if matches(name, arguments.pattern)]
    present = (path.relative_to(directory) for path in directory.rglob("*") if path.is_file())
    problems = [
        f"{name} has no generator; delete it"
        for name in sorted(path.as_posix() for path in present)
        if name not in discover() and matches(name, arguments.pattern)
    ]
    if arguments.pattern and not names and not problems:
        print(f"gen: no generated file matches {' '.join(arguments.pattern)}", file=sys.stderr)
        return 2

    # All the texts come first, so that a failing generator changes no file.
    for name, text in zip(names, render_all(names), strict=True):
        path = directory / name
        if path.exists() and path.read_bytes() == text.encode():
            continue
        if arguments.check:
            problems.append(f"{name} is out of date; run python3 -m gen {name}")
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
            print(f"wrote {name}")
    for problem in problems:
        print(f"gen: {problem}", file=sys.stderr)
    return 1 if problems and arguments.check else 0


if __name__ == "__main__":
    sys.exit(main())
