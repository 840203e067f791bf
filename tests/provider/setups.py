"""The provider, built for each OpenSSL that it is tested with."""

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

WORK = BUILD / "provider"
SANITIZE = ["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
STRICT = ["-std=c11", "-O1", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include"]


@dataclass
class Setup:
    name: str
    library: Path  # libneoncurve.a
    compiler: list  # with the flags that find this OpenSSL's headers
    crypto: str | Path = "-lcrypto"
    launcher: list = field(default_factory=list)
    openssl: str | Path = "openssl"

    @property
    def config(self):
        return WORK / self.name / "with-provider.cnf"

    def include(self, fragment):
        self.config.write_text(f"openssl_conf = openssl_init\n.include {fragment}\n")
        return self

    def command(self, *arguments):
        return [str(word) for word in (*self.launcher, self.openssl, *arguments)]

    def compile(self, name, *arguments):
        output = WORK / self.name / name
        output.parent.mkdir(parents=True, exist_ok=True)
        run(*self.compiler, *STRICT, *arguments, self.library, self.crypto, "-o", output)
        return output

    def with_module(self):
        """Saves building the library again, which CMake would do."""
        module = self.compile("neoncurve.so", "-shared", "-fPIC", *ROOT.glob("provider/*.c"))
        fragment = module.with_name("openssl.cnf")
        template = (ROOT / "provider/openssl.cnf.in").read_text()
        fragment.write_text(template.replace("@module@", str(module)))
        return self.include(fragment)


def environment(config=None):
    """Without a configuration, that of stock OpenSSL."""
    return os.environ | {"OPENSSL_CONF": str(config or os.devnull), "NCV_PROVIDER_TRACE": "1"}


def installed(name, *options):
    """Builds and installs as a user would, under WORK / name / "prefix"."""
    require("cmake", "ninja", "openssl")
    directory = WORK / name
    options = ["-DNCV_PROVIDER=ON", "-DNCV_MODULES=gcm;x25519", "-DNCV_WERROR=ON", *options]
    run("cmake", "-S", ROOT, "-B", directory, "-G", "Ninja", *options)
    run("cmake", "--build", directory)
    shutil.rmtree(directory / "prefix", ignore_errors=True)
    run("cmake", "--install", directory, "--prefix", directory / "prefix")
    setup = Setup(name, directory / "libneoncurve.a", ["cc"])
    return setup.include(directory / "prefix/share/neoncurve/openssl.cnf")


def sanitized():
    setup = installed("asan", "-DCMAKE_BUILD_TYPE=None", f"-DCMAKE_C_FLAGS={' '.join(SANITIZE)}")
    setup.compiler += SANITIZE
    return setup


def newest():
    """conda-forge's current OpenSSL."""
    prefix = WORK / "conda-forge"
    if not (prefix / "bin/openssl").exists():
        if not shutil.which("micromamba"):
            pytest.skip("micromamba is not on PATH, so conda-forge's OpenSSL is not tested")
        channel = ["--override-channels", "-c", "conda-forge"]
        run("micromamba", "create", "-q", "-y", "-p", prefix, *channel, "openssl")
    compiler = ["cc", f"-I{prefix}/include", f"-Wl,-rpath,{prefix}/lib"]
    crypto, openssl = prefix / "lib/libcrypto.so", prefix / "bin/openssl"
    return Setup("newest", get("system").library, compiler, crypto, [], openssl).with_module()


def emulated(preset):
    """Debian's OpenSSL for ARM."""
    library = built(preset, "libneoncurve.a")
    require(COMPILERS[preset], EMULATORS[preset][0])
    try:
        usr = unpacked("openssl-command", preset, "openssl", "libssl-dev", "libssl3") / "usr"
    except Unavailable as error:
        missing(f"Debian's OpenSSL for {preset} ({error})")
    crypto = next(usr.glob("lib/*/libcrypto.so"))
    compiler = [COMPILERS[preset], f"-I{usr}/include", f"-I{usr}/include/{crypto.parent.name}"]
    launcher = [*EMULATORS[preset], "-E", f"LD_LIBRARY_PATH={crypto.parent}"]
    return Setup(preset, library, compiler, crypto, launcher, usr / "bin/openssl").with_module()


@functools.cache
def get(name):
    if name in EMULATORS:
        return emulated(name)
    return {"system": lambda: installed("system"), "asan": sanitized, "newest": newest}[name]()
