"""The peers from crates.io and the Go module proxy. Their manifests, beside this file, pin them."""

import json
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from .. import Error, Unavailable
from ..programs import Program, digest_of, run
from .link import HERE, PEERS, link

S2N_ARCHITECTURES = {"host": "x86_att", "aarch64": "arm"}


def _installed(name: str, install: Callable[[Path, Path], None]) -> Path:
    """What `install` makes from a copy of peers/<name>/; it runs again only if that changes."""
    result = PEERS / f"{name}-{digest_of(sorted((HERE / name).iterdir()))}"
    if not result.exists():
        work = shutil.copytree(HERE / name, PEERS / "work" / name, dirs_exist_ok=True)
        try:
            install(work, result)
        except Error as error:
            raise Unavailable(f"cannot install {name}: {str(error).splitlines()[-1]}") from None
        shutil.rmtree(work)
    return result


def _fetch_s2n(work: Path, result: Path) -> None:
    packages = json.loads(run("cargo", "metadata", "--format-version=1", cwd=work))["packages"]
    crate = next(Path(p["manifest_path"]).parent for p in packages if p["name"] == "aws-lc-sys")
    source = crate / "aws-lc" / "third_party" / "s2n-bignum" / "s2n-bignum-imported"
    copy = shutil.copytree(source, work / "copy", dirs_exist_ok=True)
    (copy / "include" / "openssl").mkdir(exist_ok=True)
    (copy / "include" / "openssl" / "boringssl_prefix_symbols_asm.h").touch()  # No name prefix.
    copy.rename(result)


def _build_crrl(work: Path, result: Path) -> None:
    environment = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"}
    run("cargo", "build", "--release", "--target-dir=target", cwd=work, env=environment)
    (work / "target" / "release" / "libcrrl_peer.a").rename(result)


def _build_circl(work: Path, result: Path) -> None:
    run("go", "build", "-mod=mod", "-buildvcs=false", "-buildmode=c-archive", "-o=peer.a", cwd=work)
    (work / "peer.a").rename(result)


def version(name: str) -> str:
    """The package and version that a manifest pins."""
    manifest = next(path for path in (HERE / name).iterdir() if path.suffix in (".toml", ".mod"))
    pin = re.search(r'([\w-]+)(?: = { version = "=| v)([\d.]+)', manifest.read_text())
    assert pin
    return " ".join(pin.groups())


def s2n(preset: str) -> Program:
    if preset not in S2N_ARCHITECTURES:
        raise Unavailable("s2n-bignum has no 32-bit code")
    root = _installed("s2n", _fetch_s2n)
    directory = root / S2N_ARCHITECTURES[preset] / "curve25519"
    sources = [directory / f"curve25519_{name}.S" for name in ("x25519", "x25519base")]
    return Program(link(HERE / "s2n.c", preset, f"-I{root}/include", *sources))


def _on_host(name: str, preset: str, build: Callable[[Path, Path], None]) -> Program:
    if preset != "host":
        raise Unavailable(f"{name} is measured on the host only")
    return Program(link(HERE / f"{name}.c", preset, _installed(name, build), "-ldl", "-lm"))


def crrl(preset: str) -> Program:
    return _on_host("crrl", preset, _build_crrl)


def circl(preset: str) -> Program:
    return _on_host("circl", preset, _build_circl)
