"""Packages from conda-forge."""

from pathlib import Path

from ..programs import run
from .link import installed


def prefix(name: str, *packages: str) -> Path:
    create = "micromamba", "create", "-q", "-y", "--override-channels", "-c", "conda-forge"
    return installed(name, lambda root: run(*create, "-p", root / "usr", *packages)) / "usr"
