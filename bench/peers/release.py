"""Our own last release, built from the repository's history."""

import shutil
from pathlib import Path

from .. import BENCH, Error, Unavailable
from ..programs import Program, run, source_of
from .link import HERE, PEERS, link

COMMIT = "74e77bc"


def _built(preset: str, jobs: int) -> Path:
    """A directory with the release's headers and library."""
    root = PEERS / preset / f"release-{COMMIT}"
    if not root.exists():
        work = root.with_suffix(".part")
        work.mkdir(parents=True, exist_ok=True)
        try:
            run("git", "archive", "-o", work / "source.tar", COMMIT)
        except Error:
            raise Unavailable(f"this copy's history lacks the release, {COMMIT}") from None
        run("tar", "-xf", "source.tar", cwd=work)
        run("cmake", "--preset", preset, "-DBUILD_TESTING=OFF", "-DNCV_BENCH=OFF", cwd=work)
        run("cmake", "--build", work / "build" / preset, "-t", "neoncurve", "-j", str(jobs))
        (work / "build" / preset / "libneoncurve.a").rename(work / "include" / "libneoncurve.a")
        (work / "include").rename(root)
        shutil.rmtree(work)
    return root


def program(preset: str, operation: str, jobs: int) -> Program:
    root = _built(preset, jobs)
    flags = [
        f"-I{root}",
        "-D_GNU_SOURCE=",
        "-include",
        HERE / "release.h",
        BENCH / "frame" / "library.c",
    ]
    return Program(link(source_of(operation), preset, *flags, root / "libneoncurve.a"))
