"""examples/psi.py, on threads and on a local Dask cluster."""

import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from harness import ROOT
from packages import require_module

EXAMPLE = ROOT / "examples/psi.py"
CLIENT = [f"zoë{i}@example.org" for i in range(4200)]
SHARED = CLIENT[4199::-700]


@pytest.fixture
def files(tmp_path):
    """The client's is as a spreadsheet program saves it."""
    client, server = tmp_path / "client.txt", tmp_path / "server.txt"
    client.write_text("\r\n".join([*CLIENT, "", CLIENT[-1]]), "utf-8-sig")
    server.write_text("".join(f"{line} \n" for line in [*SHARED, CLIENT[0], "other"]), "utf-8")
    return client, server


def psi(nc, *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
    variables = os.environ | {"PYTHONPATH": str(Path(nc.__file__).parents[1])}
    command = [sys.executable, EXAMPLE, *arguments]
    return subprocess.run(
        command, stdout=stdout, stderr=stderr, env=variables, encoding="utf-8", check=False
    )


@pytest.mark.parametrize("options", [[], ["--dask", "local"]])
def test_it_prints_what_the_files_share(nc, files, options):
    if options:
        require_module("distributed")
    result = psi(nc, *files, *options)
    assert result.stdout.splitlines() == [CLIENT[0], *reversed(SHARED)], result.stderr
    assert result.returncode == 0 and "%" not in result.stderr


def test_an_accent_matches_however_it_is_encoded(nc, files):
    files[1].write_text("zoe\N{COMBINING DIAERESIS}7@example.org\n", "utf-8")
    assert psi(nc, *files).stdout == f"{CLIENT[7]}\n"


def test_a_closed_pipe_ends_it_quietly(nc, files):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert psi(nc, files[1], files[1], stdout=pipe).stderr == ""


def test_progress_shows_on_a_terminal(nc, files):
    screen, terminal = pty.openpty()
    with open(screen, "rb", 0) as output, open(terminal, "wb") as errors:
        assert psi(nc, files[1], files[1], stderr=errors).returncode == 0
        assert b" 25% of 32 products\r 50%" in output.read(1000)


def test_a_file_that_cannot_be_read_is_named(nc, files, tmp_path):
    files[0].write_text("a\nb\n", "utf-16")
    files[1].write_text("a\nb\n", "utf-16-le")
    for path, words in ((files[0], "UTF-8"), (files[1], "UTF-8"), (tmp_path / "absent", "No such")):
        result = psi(nc, path, os.devnull)
        assert result.returncode == 1 and f"{path}: " in result.stderr and words in result.stderr
    assert psi(nc, os.devnull, os.devnull).returncode == 0
