"""Inputs and outputs as files, links, descriptors and pipes: nothing is lost, and nothing leaks."""

import os
import re
import resource
import shlex
import signal
import stat
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from harness import built, require, run
from tests.cli.support import call, key_pair, limit, ncv, public_hex, refused, save

KEYGEN = ["keygen", "--curve", "X25519"]
NOBODY = 65534
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="making another user's files takes root")


def mode(name):
    return stat.S_IMODE(os.stat(name).st_mode)


def program():
    return str(built("host", "neoncurve"))


def shell(line):
    script = f'neoncurve() {{ {shlex.quote(program())} "$@"; }}; {line}'
    return subprocess.run(["bash", "-c", script], capture_output=True, input=b"", check=False)


def contents():
    return {name: Path(name).read_bytes() for name in os.listdir() if os.path.isfile(name)}


@pytest.mark.parametrize("umask", [0o000, 0o022, 0o277])
def test_secrets_are_for_their_owner_whatever_the_umask(umask):
    ncv("keygen", "--curve", "X25519", "-o", "key", umask=umask)
    ncv("pubkey", "--key", "key", "-o", "pub", umask=umask)
    ncv("derive", "--key", "key", "--pub", "pub", "-o", "secret", umask=umask)
    with open("redirected", "wb") as file:
        ncv("keygen", "--curve", "X25519", stdout=file)
    assert [mode(name) for name in ("key", "secret", "redirected")] == [0o600] * 3
    assert mode("pub") == 0o666 & ~umask


def test_only_force_replaces_a_file():
    keygen = ["keygen", "--curve", "X25519", "-o"]
    os.chmod(save("old", "precious"), 0o644)
    os.symlink("old", "link")
    os.symlink("nowhere", "dangling")
    for name in ("old", "link", "dangling"):
        assert "--force" in refused(*keygen, name)
    refused("pubkey", "--key", "absent", "-o", "old", "--force")
    assert Path("old").read_text() == "precious"

    ncv(*keygen, "link", "--force")
    assert os.path.islink("link") and mode("old") == 0o600
    assert "private key's own file" in refused("pubkey", "--key", "old", "-o", "link", "--force")
    assert "PRIVATE KEY" in Path("old").read_text()
    assert sorted(os.listdir()) == ["dangling", "link", "old"]


def test_a_full_disk_is_reported_and_leaves_no_part_of_a_file():
    keygen = ["keygen", "--curve", "K-283"]
    save("old", "precious")
    for output in (["-o", "new"], ["-o", "old", "--force"]):
        assert "cannot write" in refused(*keygen, *output, **limit(resource.RLIMIT_FSIZE, 100))
    with open("redirected", "wb") as file:
        refused(*keygen, stdout=file, **limit(resource.RLIMIT_FSIZE, 100))
    contents = {name: Path(name).read_text() for name in os.listdir()}
    assert contents == {"old": "precious", "redirected": ""}

    with open("/dev/full", "wb") as full:
        for words in (keygen, ["info"], ["--help"]):
            assert "disk is full" in refused(*words, stdout=full)


def test_a_pipe_is_written_to_and_a_closed_one_is_an_error():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    ncv("keygen", "--curve", "FourQ", "--format", "hex", "-o", "pipe")
    assert len(os.read(reader, 100)) == 65 and Path("pipe").is_fifo()
    with open("pipe", "wb") as pipe:
        os.close(reader)
        assert "Broken pipe" in refused("keygen", "--curve", "FourQ", stdout=pipe)


@pytest.fixture
def inputs():
    key_pair("K-163")
    save("message", "precious")
    save("passphrase", "word\n")
    os.symlink("message", "link")
    os.link("message", "twin")
    os.symlink("/dev/stdin", "stdin")
    return contents()


@pytest.mark.parametrize(
    "line",
    [
        "cat key | neoncurve sign --key /dev/stdin",
        "cat key | neoncurve sign --key - /proc/self/fd/0",
        "cat key | neoncurve sign --key stdin",
        "cat key | neoncurve sign --key /dev/fd/3 3<&0",
        "neoncurve sign --key /dev/stdin < key",
        "cat passphrase | neoncurve sign --key key --passphrase-file /dev/fd/0",
        "cat key.pub | neoncurve verify --pub /dev/stdin --sig message",
        "cat key | neoncurve convert --key - --new-passphrase-file /dev/stdin",
        "mkfifo pipe; neoncurve sign --key pipe ./pipe",
    ],
)
def test_two_inputs_may_not_drain_one_stream(inputs, line):
    result = shell(line)
    assert (result.returncode, result.stdout) == (2, b"") and b"one stream" in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "neoncurve sign --key key key",
        "neoncurve sign --key key < key",
        "cat key | neoncurve sign --key /dev/stdin message",
        "cat message | neoncurve sign --key <(cat key)",
        "neoncurve sign --key key --passphrase-file /dev/null < /dev/null",
        "touch new; true | neoncurve sign --key key --force -o new",
        "cat key.pub | neoncurve pubkey --pub - --force -o key.pub",
    ],
)
def test_inputs_that_lose_nothing_are_taken(inputs, line):
    assert shell(line).returncode == 0
    assert contents().items() >= inputs.items()


@pytest.mark.parametrize(
    "line",
    [
        "neoncurve keygen --curve FourQ --passphrase-file passphrase --force -o passphrase",
        "neoncurve sign --key key message --force -o link",
        "neoncurve sign --key key link --force -o twin",
        "neoncurve sign --key key --force -o message < message",
        "neoncurve sign --key key message >> message",
        "neoncurve sign --key key message -o /dev/fd/4 4>> message",
        "neoncurve pubkey --key - --force -o key < key",
        "cat key | neoncurve pubkey --key - --force -o key",
        "cat message | neoncurve sign --key key --force -o message",
        "neoncurve derive --key key --pub key.pub --force -o key.pub",
        "neoncurve convert --key key --sec1 --force -o key",
        "neoncurve inspect key >> key",
    ],
)
def test_no_output_replaces_an_input(inputs, line):
    result = shell(line)
    assert result.returncode == 2 and b"no output replaces an input" in result.stderr
    assert contents() == inputs


def test_a_message_that_the_shell_emptied_is_not_signed(inputs):
    assert shell("neoncurve sign --key key message > message").returncode == 2
    assert Path("message").read_bytes() == b""


@pytest.mark.parametrize(
    "output", [">> log", "-o /dev/fd/4 4>> log", "--force -o /dev/fd/4 4>> log"]
)
def test_a_key_is_appended_and_makes_its_file_private(output):
    os.chmod(save("log", "earlier\n"), 0o644)
    assert shell(f"neoncurve keygen --curve X25519 {output}").returncode == 0
    assert Path("log").read_text().startswith("earlier\n-----BEGIN") and mode("log") == 0o600


def test_a_descriptor_is_written_over_only_by_force():
    save("log", "earlier\n" * 99)
    line = "neoncurve keygen --curve X25519 --format hex -o /dev/fd/4 4<> log"
    assert shell(line).returncode == 2 and Path("log").read_text() == "earlier\n" * 99
    assert shell(f"{line} --force").returncode == 0 and len(Path("log").read_text()) == 65


def test_a_failed_append_is_taken_back():
    with open(save("log", "earlier\n"), "ab") as file:
        refused(*KEYGEN, stdout=file, **limit(resource.RLIMIT_FSIZE, 50))
    assert contents() == {"log": b"earlier\n"}


@as_root
@pytest.mark.parametrize(("directory", "owner"), [(0o755, NOBODY), (0o775, 0), (0o1777, 0)])
def test_force_keeps_the_owner_unless_others_could_have_made_the_file(directory, owner):
    os.chmod(".", directory)
    os.chown(save("key", "old"), NOBODY, NOBODY)
    ncv(*KEYGEN, "-o", "key", "--force")
    assert (os.stat("key").st_uid, os.stat("key").st_gid, mode("key")) == (owner, owner, 0o600)


@as_root
def test_another_users_link_or_pipe_in_a_sticky_directory_is_refused():
    os.chmod(".", 0o1777)
    os.symlink(save("precious", "old"), "link")
    os.mkfifo("pipe")
    for name in ("link", "pipe"):
        os.lchown(name, NOBODY, NOBODY)
        assert "Permission denied" in refused(*KEYGEN, "-o", name, "--force")
    assert Path("precious").read_text() == "old"


@as_root
def test_an_ordinary_user_can_write_files_and_name_descriptors():
    with tempfile.TemporaryDirectory() as home:
        os.chown(home, NOBODY, NOBODY)
        run("cp", program(), home)
        line = "./neoncurve keygen --curve FourQ -o key && ./neoncurve keygen --curve FourQ -o key"
        line += " --force && cat key | ./neoncurve pubkey --key /dev/stdin -o /dev/fd/1"
        assert "PUBLIC KEY" in run("sh", "-c", line, cwd=home, user=NOBODY)


def test_force_replaces_nothing_but_a_file():
    os.mkdir("directory")
    os.mknod("socket", stat.S_IFSOCK | 0o600)
    try:
        os.mknod("disk", stat.S_IFBLK | 0o600, os.makedev(0, 0))  # No driver has this number.
    except PermissionError:
        os.mkdir("disk")
    for name in os.listdir():
        before = os.stat(name)
        assert "not a file" in refused(*KEYGEN, "-o", name, "--force")
        assert os.stat(name) == before


def preloading(source):
    require("cc")
    os.mkdir("library")
    run("cc", "-shared", "-fPIC", "-o", "library/it.so", save("library/it.c", source))
    return {"env": {"LD_PRELOAD": os.path.abspath("library/it.so")}}


SHOW_SYNCS = """
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
int fsync(int fd) {
    struct stat s;
    fstat(fd, &s);
    fprintf(stderr, "%s %d\\n", S_ISDIR(s.st_mode) ? "directory" : "file", !access("key", F_OK));
    return 0;
}
"""
NO_PROC = "int linkat(void) { return -1; }"


@pytest.mark.parametrize(
    "handicap", ["", "#define linkat linkat_\n#include <unistd.h>\n#undef linkat\n" + NO_PROC]
)
def test_the_file_is_synced_before_it_has_its_name_and_the_directory_after(handicap):
    library = preloading(handicap + SHOW_SYNCS)
    assert call(*KEYGEN, "-o", "key", **library).stderr.endswith(b"file 0\ndirectory 1\n")
    first = public_hex("--key", "key")
    assert call(*KEYGEN, "-o", "key", "--force", **library).stderr.endswith(b"directory 1\n")
    assert public_hex("--key", "key") != first and list(contents()) == ["key"]


def test_a_killed_command_leaves_no_copy_of_the_key():
    try:
        os.close(os.open(".", os.O_WRONLY | os.O_TMPFILE))
    except OSError:
        pytest.skip("this file system has no O_TMPFILE")
    library = preloading("#include <signal.h>\nint fsync(int fd) { return raise(SIGKILL); }")
    save("old", "precious")
    for output in (["new"], ["old", "--force"]):
        assert call(*KEYGEN, "-o", *output, **library).returncode == -signal.SIGKILL
    assert contents() == {"old": b"precious"}


def start(*words, **options):
    """Starts the command, and returns once it waits for a pipe or has ended."""
    process = subprocess.Popen([program(), *words], **options)
    while re.search(r"\) [RD] ", Path(f"/proc/{process.pid}/stat").read_text()):
        time.sleep(0.005)
    return process


def test_an_empty_non_blocking_pipe_is_waited_for():
    key_pair("K-163")
    reader, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    process = start("sign", "--key", "key", "-o", "sig", stdin=reader)
    os.write(writer, b"late")
    os.close(writer)
    os.close(reader)
    assert process.wait() == 0
    ncv("verify", "--pub", "key.pub", "--sig", "sig", stdin=b"late")


@pytest.mark.parametrize(
    ("words", "end"), [(KEYGEN, b"KEY-----\n"), (["--help"], b"lists.\n"), (["x"], b"commands\n")]
)
def test_a_full_non_blocking_pipe_is_waited_for(words, end):
    reader, writer = os.pipe2(os.O_CLOEXEC)
    os.set_blocking(writer, False)
    os.write(writer, bytes(1 << 20))
    process = start(*words, stdout=writer, stderr=writer)
    os.close(writer)
    with open(reader, "rb") as pipe:
        assert pipe.read().endswith(end)
    assert process.wait() == (2 if words == ["x"] else 0)


def test_the_command_dumps_no_core():
    key_pair("K-163")
    most = resource.getrlimit(resource.RLIMIT_CORE)[1]
    process = start(
        "sign", "--key", "key", stdin=subprocess.PIPE, **limit(resource.RLIMIT_CORE, most)
    )
    assert re.search(r"core file size +0 +0 ", Path(f"/proc/{process.pid}/limits").read_text())
    process.send_signal(signal.SIGABRT)
    assert os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT).si_code == os.CLD_KILLED
    process.communicate()


def test_symbols_are_bound_before_any_secret_is_in_a_register():
    require("readelf")
    assert "NOW" in run("readelf", "-d", program())
