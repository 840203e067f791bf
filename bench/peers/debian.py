"""Debian's packages, unpacked privately: the system's own apt state is untouched."""

import os
from pathlib import Path

from .. import Unavailable
from ..programs import COMPILERS, Program, run
from .link import HERE, PEERS, installed, link

ARCHITECTURES = {"host": "amd64", "aarch64": "arm64", "armv7": "armhf"}
CURRENT = "trixie"  # Debian 13
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def _apt(preset: str, suite: str) -> list[str]:
    """apt-get, with lists of its own for a suite; for the system's, if that is empty."""
    state = PEERS / preset / f"apt{suite}"
    (state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    settings: dict[str, str | Path] = {
        "APT::Architecture": ARCHITECTURES[preset],
        "APT::Architectures": ARCHITECTURES[preset],
        "Dir::State::Lists": state / "lists",
        "Dir::State::Status": state / "status",
        "Dir::Cache": state,
    }
    if suite:
        known = run("apt-get", "indextargets", "--no-release-info", "--format=$(REPO_URI)").split()
        if not (mirrors := [uri for uri in known if uri.endswith("/debian/")]):
            raise Unavailable("apt has no Debian mirror")
        line = f"[signed-by={KEYRING}] {mirrors[0]} {suite} main\n"
        (state / "sources.list").write_text(f"deb {line}deb-src {line}")
        settings |= {"Dir::Etc::SourceList": state / "sources.list", "Dir::Etc::SourceParts": "-"}
    apt = ["apt-get", *(f"-o{setting}={value}" for setting, value in settings.items())]
    if not any((state / "lists").glob("*Packages*")):
        run(*apt, "update")
    return apt


def unpacked(name: str, preset: str, *packages: str, suite: str = "") -> Path:
    """A root with these packages, and the first one's version in the file `version`."""

    def install(root: Path) -> None:
        run(*_apt(preset, suite), "download", *packages, cwd=root)
        first = next(root.glob(f"{packages[0]}_*.deb"))
        (root / "version").write_text(run("dpkg-deb", "--field", first, "Version"))
        for package in root.glob("*.deb"):
            run("dpkg-deb", "-x", package, root)
            package.unlink()

    return installed(f"{preset}/{name}.root", install)


def version(root: Path) -> str:
    """Without Debian's revision."""
    return (root / "version").read_text().strip().split("-")[0].split("+")[0]


def _library(name: str, preset: str, library: str, *packages: str, suite: str = "") -> Program:
    root = unpacked(name, preset, *packages, suite=suite)
    shared = next(root.glob(f"usr/lib/*/lib{library}.so"))
    includes = f"-I{root}/usr/include", f"-I{root}/usr/include/{shared.parent.name}"
    path = link(HERE / f"{name}.c", preset, *includes, shared)
    return Program(path, {"LD_LIBRARY_PATH": str(shared.parent)}, [shared], version(root))


def sodium(preset: str) -> Program:
    return _library("sodium", preset, "sodium", "libsodium-dev", "libsodium23")


def bearssl(preset: str) -> Program:
    return _library("bearssl", preset, "bearssl", "libbearssl-dev", "libbearssl0")


def ipsec(preset: str) -> Program:
    return _library("ipsec", preset, "IPSec_MB", "libipsec-mb-dev", "libipsec-mb2", suite=CURRENT)


def gf2x(preset: str) -> Program:
    """From the source package, as the binary one has no PCLMUL."""

    def install(root: Path) -> None:
        run(*_apt("host", CURRENT), "source", "--tar-only", "gf2x", cwd=root)
        run("tar", "--strip-components=1", "-xf", next(root.glob("*.orig.tar.*")), cwd=root)
        host = run(COMPILERS[preset], "-dumpmachine").strip()
        target = ["CFLAGS=-O2 -mpclmul -msse4.1"] if preset == "host" else [f"--host={host}"]
        run("./configure", "--disable-shared", *target, cwd=root)
        run("make", f"-j{os.cpu_count()}", cwd=root)

    root = installed(f"{preset}/gf2x", install)
    path = link(HERE / "gf2x.c", preset, f"-I{root}", root / ".libs" / "libgf2x.a")
    return Program(path, version=next(root.glob("*.orig.tar.*")).name[5:].split(".orig")[0])
