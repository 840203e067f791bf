"""Help, the manual page, completion, info and speed."""

import json
import platform
import re
import subprocess

import pytest

from cli import generate
from harness import ROOT, require, run
from tests.cli.support import SEC_NAMES, ncv

GENERATED = ROOT / "cli/generated"
COMMANDS = ["keygen", "convert", "pubkey", "derive", "sign", "verify", "inspect", "info", "speed"]


def test_generated_files_are_current():
    for name in generate.FILES:
        assert (GENERATED / name).read_text() == generate.render(name), "run -m cli.generate"


def complete(*words):
    script = 'source "$0"; COMP_WORDS=(neoncurve "$@"); COMP_CWORD=$#; _neoncurve'
    script += '; echo "${COMPREPLY[@]}"'
    return run("bash", "-c", script, GENERATED / "neoncurve.bash", *words).split()


def test_help_manual_and_completion_know_the_same_options():
    require("groff")
    page = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", GENERATED / "neoncurve.1"]
    manual = subprocess.run(page, capture_output=True, text=True, check=True)
    assert manual.stderr == ""
    assert complete("") == [*COMMANDS, "--help", "--version"]
    for name in COMMANDS:
        assert f"\n  {name} " in ncv("--help").decode()
        text = ncv(name, "--help").decode()
        assert text == ncv("help", name).decode() and max(map(len, text.splitlines())) < 80
        options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
        assert complete(name, "--") == options
        assert all(option in manual.stdout for option in options[:-1])


def test_bash_completes_values_and_files():
    ncv("keygen", "--curve", "X25519", "-o", "key.pem")
    assert complete("sign", "--hash", "sha2") == ["sha224", "sha256"]
    assert complete("sign", "--format", "=", "h") == ["hex"]
    assert complete("sign", "--key", "k") == ["key.pem"]
    names = json.loads(ncv("info", "--json"))["curves"] + list(filter(None, SEC_NAMES.values()))
    assert complete("keygen", "--curve", "") == names


def test_fish_completes_and_zsh_parses():
    require("fish", "zsh")
    script = f"source {GENERATED}/neoncurve.fish; complete -C 'neoncurve derive --kdf '"
    assert re.findall(r"^\w+", run("fish", "-N", "-c", script), re.MULTILINE) == ["hkdf", "x963"]
    run("zsh", "-n", GENERATED / "neoncurve.zsh")


def test_info_shows_the_back_end_in_use():
    info = json.loads(ncv("info", "--json"))
    assert info["backend"] == info["backends"][-1]
    assert ncv("--version").decode() == f"neoncurve {info['version']}\n"
    assert {f"{name}_code" for name in ("binary", "x25519", "fourq", "gcm", "sha256")} <= set(info)
    held = json.loads(ncv("info", "--json", backend="portable"))
    assert (held["backend"], held["features"]) == ("portable", [])
    assert held["backends"] == info["backends"]
    assert re.search(rb"^backend: +portable$", ncv("info", backend="portable"), re.MULTILINE)


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("sect163k1 verify", ["K-163 ecdsa verify", "K-163 schnorr verify"]),
        ("x25519", ["X25519 keygen", "X25519 ecdh"]),
        ("K12*sign", ["SchnorrQ-K12 sign"]),
        ("256-gcm 1400", ["AES-256-GCM seal 1400", "AES-256-GCM open 1400"]),
    ],
)
def test_speed_times_what_the_pattern_names(pattern, names):
    report = json.loads(ncv("speed", pattern, "--json", backend="portable"))
    assert report["backend"] == "portable"
    assert report["processor"].startswith(platform.machine())
    rows = report["results"]
    assert [row["name"] for row in rows] == names
    for row in rows:
        assert row["microseconds"] * row["per_second"] == pytest.approx(1e6, rel=0.02)
        assert ("megabytes_per_second" in row) == ("GCM" in row["name"])
