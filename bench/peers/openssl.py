"""OpenSSL: the newest that installs, that with our provider, and the system's own."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from ..programs import Program, build, run
from . import conda, debian
from .link import HERE, link

# Debian 13's library needs that release's libc, so these make a whole root for the emulator.
_PACKAGES = "libssl-dev", "libssl3t64", "libc6", "libgcc-s1", "libzstd1", "zlib1g"
_OTHER_LIBC = "-Wl,--allow-shlib-undefined"
# The installed configuration, told to serve even where it would step aside for OpenSSL's own code.
_ALWAYS = """openssl_conf = openssl_init
.include {prefix}/share/neoncurve/openssl.cnf
neoncurve_properties::default_properties = ?provider=neoncurve,?neoncurve.keys=no
"""


def _installation(preset: str) -> tuple[Path, Path]:
    """The directory above include/openssl, and libcrypto."""
    if preset == "host":
        usr = conda.prefix("host/openssl", "openssl")
        return usr, usr / "lib" / "libcrypto.so"
    usr = debian.unpacked("openssl", preset, *_PACKAGES, suite=debian.CURRENT) / "usr"
    crypto = next(usr.glob("lib/*/libcrypto.so"))
    if not (usr.parent / "lib").exists():
        shutil.copytree(usr / "include" / crypto.parent.name, usr / "include", dirs_exist_ok=True)
        (usr.parent / "lib").symlink_to("usr/lib")
    return usr, crypto


def _version(usr: Path) -> str:
    header = (usr / "include" / "openssl" / "opensslv.h").read_text()
    return str(re.findall(r'define OPENSSL_VERSION_STR "(.*)"', header)[0])


def newest(preset: str) -> Program:
    usr, crypto = _installation(preset)
    path = link(HERE / "openssl.c", preset, f"-I{usr}/include", crypto, _OTHER_LIBC)
    environment = {"LD_LIBRARY_PATH": str(crypto.parent), "OPENSSL_CONF": "/dev/null"}
    return Program(path, environment, [crypto], _version(usr), sysroot=usr.parent)


def system(preset: str) -> Program:
    crypto = Path(run("cc", "-print-file-name=libcrypto.so").strip())
    path = link(HERE / "openssl.c", preset, crypto)
    return Program(path, {"OPENSSL_CONF": "/dev/null"}, [crypto], _version(Path("/usr")))


def with_provider(preset: str, jobs: int) -> Program:
    """The same program, with the module that CMake builds and installs for the same OpenSSL."""
    stock, (usr, crypto) = newest(preset), _installation(preset)
    options = f"-DOPENSSL_INCLUDE_DIR={usr}/include", f"-DOPENSSL_CRYPTO_LIBRARY={crypto}"
    directory = build(preset, "neoncurve_provider", jobs, "-DNCV_PROVIDER=ON", *options)
    prefix = directory / "installed"
    run("cmake", "--install", directory, "--component", "provider", "--prefix", prefix)
    config = prefix / "always.cnf"
    config.write_text(_ALWAYS.format(prefix=prefix))
    environment = {**stock.environment, "OPENSSL_CONF": str(config), "BENCH_PROVIDER": "neoncurve"}
    module = prefix / "lib" / "ossl-modules" / "neoncurve.so"
    return replace(stock, environment=environment, loads=[crypto, module], version="")
