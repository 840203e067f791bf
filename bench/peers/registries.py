"""The peers from crates.io and the Go module proxy. Their manifests, beside this file, pin them."""

import json
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from ..programs import Program, digest_of, run
from . import conda
from .link import HERE, installed, link

_RUST_ARM = "aarch64-unknown-linux-gnu"
_AWSLC_SOURCES = "fipsmodule/gcm_only.c fipsmodule/cpucap/cpucap.c mem.c err/err.c thread_pthread.c"
_AWSLC_ARCHITECTURES = {"host": "x86_64", "aarch64": "aarch64", "armv7": "arm"}


def _installed(name: str, preset: str, install: Callable[[Path], object]) -> Path:
    """What `install` makes of a copy of peers/<name>/; it runs again only if that changes."""
    stamp = digest_of(sorted((HERE / name).iterdir()))
    return installed(
        f"{preset}/{name}-{stamp}.root",
        lambda root: install(shutil.copytree(HERE / name, root, dirs_exist_ok=True)),
    )


def _version(name: str) -> str:
    """The one that a manifest pins."""
    manifest = next(path for path in (HERE / name).iterdir() if path.suffix in (".toml", ".mod"))
    return str(re.findall(r'(?:version = "=| v)([\d.]+)', manifest.read_text())[0])


def _awslc_source() -> tuple[Path, str]:
    """AWS-LC's tree inside the crate, and its version."""

    def fetch(root: Path) -> None:
        packages = json.loads(run("cargo", "metadata", "--format-version=1", cwd=root))["packages"]
        crate = next(Path(p["manifest_path"]).parent for p in packages if p["name"] == "aws-lc-sys")
        shutil.copytree(crate / "aws-lc", root / "aws-lc")
        for header in (crate / "generated-include" / "openssl").iterdir():
            (root / "aws-lc" / "include" / "openssl" / header.name).touch()  # No name prefix.
        # One file includes the whole module's; AES-GCM needs few of them.
        module = root / "aws-lc" / "crypto" / "fipsmodule"
        others = r'#include "(?!aes/|modes/|cipher/|cpucap/)[^"]*\.c"'
        (module / "gcm_only.c").write_text(re.sub(others, "", (module / "bcm.c").read_text()))

    tree = _installed("awslc", "host", fetch) / "aws-lc"
    header = (tree / "include" / "openssl" / "base.h").read_text()
    return tree, re.findall(r'AWSLC_VERSION_NUMBER_STRING "(.*)"', header)[0]


def awslc(preset: str) -> Program:
    """Only the files that AES-GCM reaches; the linker drops what in them refers to others."""
    tree, version = _awslc_source()
    kernels = tree / "generated-src" / f"linux-{_AWSLC_ARCHITECTURES[preset]}" / "crypto/fipsmodule"
    sources = [tree / "crypto" / name for name in _AWSLC_SOURCES.split()]
    sources += sorted(path for path in kernels.iterdir() if re.search("aes|ghash", path.name))
    flags = [f"-I{tree}/include", "-DNDEBUG", "-ffunction-sections", "-fdata-sections"]
    path = link(HERE / "awslc.c", preset, *flags, "-Wl,--gc-sections", *sources)
    return Program(path, version=version)


def s2n(preset: str, variant: str = "") -> Program:
    tree, version = _awslc_source()
    root = tree / "third_party" / "s2n-bignum" / "s2n-bignum-imported"
    directory = root / ("x86_att" if preset == "host" else "arm") / "curve25519"
    sources = [directory / f"curve25519_{name}{variant}.S" for name in ("x25519", "x25519base")]
    names = [f"-Dcurve25519_{n}{variant}=curve25519_{n}" for n in ("x25519", "x25519base")]
    path = link(HERE / "s2n.c", preset, f"-I{root}/include", f"-I{tree}/include", *names, *sources)
    return Program(path, version=f"from AWS-LC {version}")


def _crate(name: str, preset: str) -> Program:
    def build(root: Path) -> None:
        command = ["cargo", "build", "--release", "--target-dir=target"]
        environment = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"}
        if preset == "aarch64":
            rust = conda.prefix("host/rust", "rust=1.94", f"rust-std-{_RUST_ARM}")
            command += [f"--target={_RUST_ARM}"]
            environment |= {"RUSTFLAGS": "-C target-feature=+aes", "RUSTC": f"{rust}/bin/rustc"}
        run(*command, cwd=root, env=environment)

    library = next(_installed(name, preset, build).glob(f"target/**/release/lib{name}_peer.a"))
    return Program(link(HERE / f"{name}.c", preset, library, "-ldl", "-lm"), version=_version(name))


def crrl(preset: str) -> Program:
    return _crate("crrl", preset)


def ring(preset: str) -> Program:
    return _crate("ring", preset)


def circl(preset: str) -> Program:
    build = "go", "build", "-mod=mod", "-buildvcs=false", "-buildmode=c-archive", "-o=peer.a"
    library = _installed("circl", preset, lambda root: run(*build, cwd=root)) / "peer.a"
    return Program(link(HERE / "circl.c", preset, library), version=_version("circl"))
