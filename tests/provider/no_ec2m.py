"""An OpenSSL without binary curves, as Fedora and RHEL build it, from Debian's source package."""

import os
import platform
import tempfile
from pathlib import Path

from bench.peers.debian import _apt
from harness import require, run

# Only the first matters. The others shorten the build.
LEFT_OUT = """ec2m tests asm legacy engine aria bf blake2 camellia cast chacha cmp comp ct des dh
    dsa dtls idea md4 ocb ocsp poly1305 rc2 rc4 rmd160 scrypt seed siphash siv sm2 sm3 sm4 srp
    srtp ts whirlpool"""


def unpack_source(directory):
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    run(*_apt("host", release), "source", "openssl", cwd=directory)
    return next(directory.glob("openssl-*/Configure")).parent


def installed(prefix):
    if not (prefix / "bin/openssl").exists():
        require("apt-get", "dpkg-source", "perl", "make")
        with tempfile.TemporaryDirectory() as directory:
            source = unpack_source(Path(directory))
            options = [f"--prefix={prefix}", "--libdir=lib", f"-Wl,-rpath,{prefix}/lib", "-O0"]
            run("perl", "Configure", *options, *(f"no-{x}" for x in LEFT_OUT.split()), cwd=source)
            run("make", f"-j{os.cpu_count()}", "build_sw", cwd=source)
            run("make", "install_sw", cwd=source)
    return prefix
