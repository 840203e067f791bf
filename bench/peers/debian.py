"""Debian's libraries: the system's own on the host, and privately unpacked packages otherwise."""

from pathlib import Path
from typing import NamedTuple

from .. import ROOT, Error, Unavailable
from ..programs import COMPILERS, Program, build, run
from .link import HERE, PEERS, link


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


def unpacked(name: str, preset: str, *packages: str) -> Path:
    """The root of a library's packages, or of those given; the system's apt state is untouched."""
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
        run(*apt, "download", *(packages or LIBRARIES[name].packages), cwd=state)
    except Error as error:
        reason = str(error).splitlines()[-1]
        raise Unavailable(f"cannot fetch Debian's {name} for {preset}: {reason}") from None
    partial = root.with_suffix(".part")
    for package in state.glob("*.deb"):
        run("dpkg-deb", "-x", package, partial)
        package.unlink()
    return partial.rename(root)


def _installation(name: str, preset: str) -> tuple[Path, list[str]]:
    """The shared library, and the flags that find its headers."""
    library = f"lib{LIBRARIES[name].name}.so"
    system = Path(run(COMPILERS[preset], f"-print-file-name={library}").strip())
    if preset == "host" and system.is_absolute():
        return system, []
    usr = unpacked(name, preset) / "usr"
    shared = next(usr.glob(f"lib/*/{library}"))
    return shared, [f"-I{usr}/include", f"-I{usr}/include/{shared.parent.name}"]


def program(name: str, preset: str) -> Program:
    shared, includes = _installation(name, preset)
    path = link(HERE / f"{name}.c", preset, *includes, shared)
    return Program(path, {"LD_LIBRARY_PATH": str(shared.parent)}, [shared])


def with_provider(preset: str, jobs: int) -> Program:
    """The OpenSSL program, told to load our provider as built against the same OpenSSL."""
    sources = sorted(ROOT.glob("provider/*.c"))
    shared, includes = _installation("openssl", preset)
    library = build(preset, "neoncurve", jobs) / "libneoncurve.a"
    provider = PEERS / preset / "neoncurve.so"
    flags = ["-O3", "-shared", "-fPIC", "-fvisibility=hidden", f"-I{ROOT}/include"]
    flags += [f"-Wl,-z,now,-z,defs,--version-script={ROOT}/provider/exports.map"]
    stock = program("openssl", preset)
    run(COMPILERS[preset], *flags, *includes, *sources, library, shared, "-o", provider)
    environment = {**stock.environment, "BENCH_PROVIDER": str(provider)}
    return Program(stock.path, environment, [shared, provider])


def version(name: str) -> str:
    """That of the host's package."""
    return run("dpkg-query", "--show", "--showformat=${Version}", LIBRARIES[name].packages[0])
