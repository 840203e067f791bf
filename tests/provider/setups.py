"""The provider as CMake builds and installs it, for each OpenSSL that it is tested with."""

import contextlib
import fcntl
import functools
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from bench import Unavailable
from bench.peers.debian import unpacked
from bench.programs import COMPILERS
from harness import BUILD, EMULATORS, ROOT, built, missing, require, run
from provider import no_ec2m

WORK = BUILD / "provider"
SANITIZE = ["-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
ALWAYS = "neoncurve_properties::default_properties = ?provider=neoncurve,?neoncurve.keys=no\n"


@dataclass
class Setup:
    name: str
    preset: str = "host"
    flags: list = field(default_factory=list)  # for everything that is compiled against it
    crypto: Path | None = None  # None for the system's
    openssl: str | Path = "openssl"
    launcher: list = field(default_factory=list)

    @property
    def prefix(self):
        return WORK / self.name / "prefix"

    @property
    def module(self):
        return self.prefix / "lib/ossl-modules/neoncurve.so"

    @property
    def include(self):
        return f".include {self.prefix}/share/neoncurve/openssl.cnf\n"

    @property
    def shipped(self):
        """The configuration that users get."""
        return WORK / self.name / "shipped.cnf"

    @property
    def config(self):
        """The same, but it prefers us even on a processor where we would step aside."""
        return WORK / self.name / "always.cnf"

    def command(self, *arguments):
        return [str(word) for word in (*self.launcher, self.openssl, *arguments)]

    def compile(self, name, *arguments):
        output = WORK / self.name / name
        strict = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include"]
        libraries = [built(self.preset, "libneoncurve.a"), self.crypto or "-lcrypto"]
        if self.crypto:
            libraries.append(f"-Wl,-rpath,{self.crypto.parent}")
        run(COMPILERS[self.preset], *self.flags, *strict, *arguments, *libraries, "-o", output)
        return output

    def install(self, *options):
        """Without options, it links the preset's library, which saves compiling that again."""
        require("cmake", "ninja", "openssl")
        directory = WORK / self.name
        options = [*options] or [f"-DNCV_PROVIDER_LIBRARY={built(self.preset, 'libneoncurve.a')}"]
        options += ["-DNCV_PROVIDER=ON", "-DBUILD_TESTING=OFF", "-DNCV_BENCH=OFF"]
        options += ["-DCMAKE_BUILD_TYPE=" + ("None" if "-O1" in self.flags else "Release")]
        options += [f"-DCMAKE_C_FLAGS={' '.join(self.flags)}"]
        if self.crypto:
            headers = self.flags[0].removeprefix("-I")
            options += [
                f"-DOPENSSL_INCLUDE_DIR={headers}",
                f"-DOPENSSL_CRYPTO_LIBRARY={self.crypto}",
            ]
            options += [f"-DCMAKE_INSTALL_RPATH={self.crypto.parent}"]  # It lies in the project.
        run("cmake", "--preset", self.preset, "-B", directory, *options, cwd=ROOT)
        run("cmake", "--build", directory, "--target", "neoncurve_provider", "neoncurve-openssl")
        run("cmake", "--install", directory, "--component", "provider", "--prefix", self.prefix)
        shipped = "openssl_conf = openssl_init\n" + self.include
        for path, text in ((self.shipped, shipped), (self.config, shipped + ALWAYS)):
            path.with_suffix(".new").write_text(text)
            path.with_suffix(".new").replace(path)  # Another process may be reading it.
        return self


def environment(config=None):
    """Without a configuration, that of stock OpenSSL."""
    return os.environ | {"OPENSSL_CONF": str(config or os.devnull), "NCV_PROVIDER_TRACE": "1"}


def under(name, prefix):
    crypto, openssl = prefix / "lib/libcrypto.so", prefix / "bin/openssl"
    return Setup(name, "host", [f"-I{prefix}/include"], crypto, openssl)


def newest():
    """conda-forge's current OpenSSL."""
    prefix = WORK / "conda-forge"
    if not (prefix / "bin/openssl").exists():
        if not shutil.which("micromamba"):
            pytest.skip("micromamba is not on PATH, so conda-forge's OpenSSL is not tested")
        channel = ["--override-channels", "-c", "conda-forge"]
        run("micromamba", "create", "-q", "-y", "-p", prefix, *channel, "openssl")
    return under("newest", prefix)


def emulated(preset):
    """Debian's OpenSSL for ARM."""
    require(COMPILERS[preset], EMULATORS[preset][0])
    try:
        usr = unpacked("openssl-command", preset, "openssl", "libssl-dev", "libssl3") / "usr"
    except Unavailable as error:
        missing(f"Debian's OpenSSL for {preset} ({error})")
    crypto = next(usr.glob("lib/*/libcrypto.so"))
    flags = [f"-I{usr}/include", f"-I{usr}/include/{crypto.parent.name}"]
    launcher = [*EMULATORS[preset], "-E", f"LD_LIBRARY_PATH={crypto.parent}"]
    return Setup(preset, preset, flags, crypto, usr / "bin/openssl", launcher)


@contextlib.contextmanager
def alone(name):
    """Test files run in parallel, and share these builds."""
    WORK.mkdir(parents=True, exist_ok=True)
    with (WORK / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@functools.cache
def get(name):
    makers = {
        "system": lambda: Setup(name),
        "asan": lambda: Setup(name, flags=SANITIZE),
        "newest": newest,
        "no-ec2m": lambda: under(name, no_ec2m.installed(WORK / "no-ec2m-openssl")),
    }
    with alone(name):
        return (emulated(name) if name in EMULATORS else makers[name]()).install()
