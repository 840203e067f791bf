"""Debian's libraries: the system's own on the host, and privately unpacked packages otherwise."""

from pathlib import Path
from typing import NamedTuple

from .. import Error, Unavailable
from ..programs import COMPILERS, Program, run
from .link import PEERS, link


class Library(NamedTuple):
    name: str  # for the linker
    packages: list[str]


LIBRARIES = {
    "openssl": Library("crypto", ["libssl-dev", "libssl3"]),
    "sodium": Library("sodium", ["libsodium-dev", "libsodium23"]),
    "bearssl": Library("bearssl", ["libbearssl-dev", "libbearssl0"]),
    "gf2x": Library("gf2x", ["libgf2x-dev", "libgf2x3"]),
}
ARCHITECTURES = {"host": "amd64", "aarch64": "arm64", "armv7": "armhf"}


def unpacked(name: str, preset: str) -> Path:
    """The root of a library's packages, fetched without touching the system's apt state."""
    root = PEERS / preset / f"{name}.root"
    if root.exists():
        return root
    state = PEERS / preset / "apt"
    (state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    settings = {
        "APT::Architecture": ARCHITECTURES[preset],
        "APT::Architectures": ARCHITECTURES[preset],
        "Dir::State::Lists": state / "lists",
        "Dir::State::Status": state / "status",
        "Dir::Cache": state,
    }
    apt = ["apt-get", *(f"-o{setting}={value}" for setting, value in settings.items())]
    try:
        if not any((state / "lists").glob("*Packages*")):
            run(*apt, "update")
        run(*apt, "download", *LIBRARIES[name].packages, cwd=state)
    except Error as error:
        reason = str(error).splitlines()[-1]
        raise Unavailable(f"cannot fetch Debian's {name} for {preset}: {reason}") from None
    partial = root.with_suffix(".part")
    for package in state.glob("*.deb"):
        run("dpkg-deb", "-x", package, partial)
        package.unlink()
    return partial.rename(root)


def program(name: str, preset: str) -> Program:
    library = f"lib{LIBRARIES[name].name}.so"
    system = Path(run(COMPILERS[preset], f"-print-file-name={library}").strip())
    if preset == "host" and system.is_absolute():
        return Program(link(name, preset, system))
    usr = unpacked(name, preset) / "usr"
    shared = next(usr.glob(f"lib/*/{library}"))
    includes = [f"-I{usr}/include", f"-I{usr}/include/{shared.parent.name}"]
    path = link(name, preset, *includes, shared)
    return Program(path, {"LD_LIBRARY_PATH": str(shared.parent)}, [shared])
