"""Our own last release, built from the repository's history."""

from pathlib import Path

from .. import BENCH
from ..programs import Program, run, source_of
from .link import HERE, installed, link

COMMIT = "74e77bc"


def program(preset: str, operation: str, jobs: int) -> Program:
    def install(root: Path) -> None:
        run("git", "archive", "-o", root / "source.tar", COMMIT)
        run("tar", "-xf", "source.tar", cwd=root)
        run("cmake", "--preset", preset, "-DBUILD_TESTING=OFF", "-DNCV_BENCH=OFF", cwd=root)
        run("cmake", "--build", root / "build" / preset, "-t", "neoncurve", "-j", str(jobs))

    root = installed(f"{preset}/release-{COMMIT}", install)
    flags = [f"-I{root}/include", "-D_GNU_SOURCE=", f"-include{HERE}/release.h"]
    library = BENCH / "frame" / "library.c", root / "build" / preset / "libneoncurve.a"
    return Program(link(source_of(operation), preset, *flags, *library), version=COMMIT)
