"""Runs the command and OpenSSL on files in the current directory."""

import base64
import json
import os
import resource
import subprocess
from pathlib import Path

from harness import command, require
from oracle.bincurve import CURVES
from oracle.params import PARAMS

SEC_NAMES = {name: PARAMS["curves"][name]["sec"] for name in CURVES}
HASHES = ["sha1", "sha224", "sha256", "sha384", "sha512"]


def call(*words, stdin=b"", preset="host", backend="", **options):
    environment = {**os.environ, "NCV_BACKEND": backend, **options.pop("env", {})}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    arguments = [*command(preset, "neoncurve"), *map(str, words)]
    return subprocess.run(arguments, input=stdin, env=environment, check=False, **options)


def ncv(*words, **options):
    """The output of a run that must succeed."""
    result = call(*words, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def refused(*words, status=2, **options):
    """The one line of a run that must fail without output."""
    result = call(*words, **options)
    assert (result.returncode, result.stdout or b"") == (status, b""), result.stderr
    line = result.stderr.decode()
    assert line.startswith("neoncurve: ") and line.endswith("\n") and line[:-1].isprintable()
    return line


def limit(which, size):
    return {"preexec_fn": lambda: resource.setrlimit(which, (size, size))}


def public_hex(*words, **options):
    return ncv("pubkey", "--format", "hex", *words, **options).decode().strip()


def inspect(*words, **options):
    return json.loads(ncv("inspect", "--json", *words, **options))


def openssl(*words, stdin=b""):
    require("openssl")
    arguments = ["openssl", *map(str, words)]
    result = subprocess.run(arguments, input=stdin, capture_output=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


def save(name, contents):
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def pem(label, der):
    return f"-----BEGIN {label}-----\n{base64.encodebytes(der).decode()}-----END {label}-----\n"


def key_pair(curve, name="key", *options):
    """Makes NAME and NAME.pub with the command, and returns the public key in hex."""
    ncv("keygen", "--curve", curve, "-o", name, *options)
    ncv("pubkey", "--key", name, "--curve", curve, "-o", f"{name}.pub")
    return public_hex("--key", name, "--curve", curve)
