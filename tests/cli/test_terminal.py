"""The passphrase prompt and the progress of speed, on a pseudo-terminal."""

import fcntl
import os
import select
import signal
import subprocess
import termios
import tty
from pathlib import Path

import pytest

from harness import command
from tests.cli.support import key_pair, ncv, openssl, public_hex, save


class Session:
    """The command with a terminal of its own; its standard output is apart, unless shown."""

    def __init__(self, *words, stdin=None, shown=False, raw=False):
        self.keyboard, self.terminal = os.openpty()
        if raw:
            tty.setraw(self.terminal)
            os.set_blocking(self.terminal, False)
        self.usual = termios.tcgetattr(self.terminal)
        self.screen = b""
        self.process = subprocess.Popen(
            [*command("host", "neoncurve"), *words],
            stdin=stdin or self.terminal,
            stdout=self.terminal if shown else subprocess.PIPE,
            stderr=self.terminal,
            start_new_session=True,
            preexec_fn=self.take_terminal,
        )

    def take_terminal(self):
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job inherits it ignored.
        fcntl.ioctl(self.terminal, termios.TIOCSCTTY, 0)

    def read(self, timeout):
        ready = select.select([self.keyboard], [], [], timeout)[0]
        self.screen += os.read(self.keyboard, 4096) if ready else b""
        return ready

    def answer(self, prompt, keys, times=1):
        while self.screen.count(prompt) < times:
            assert self.read(60), self.screen
        os.write(self.keyboard, keys)
        return self

    def finish(self):
        output = self.process.communicate(timeout=120)[0]
        while self.read(0.05):
            pass
        assert termios.tcgetattr(self.terminal) == self.usual
        os.close(self.keyboard)
        os.close(self.terminal)
        return self.process.returncode, output


@pytest.fixture
def locked():
    key_pair("K-163")
    return save("locked", openssl("pkcs8", "-topk8", "-in", "key", "-passout", "pass:s\u00e9same"))


def test_the_passphrase_is_asked_for_and_not_echoed(locked):
    session = Session("pubkey", "--key", locked).answer(b"passphrase: ", "s\u00e9same\n".encode())
    assert session.finish() == (0, Path("key.pub").read_bytes())
    assert b"same" not in session.screen


def test_the_prompt_works_while_the_message_is_on_standard_input(locked):
    with open(save("message", "hello"), "rb") as message:
        session = Session("sign", "--deterministic", "--key", locked, stdin=message)
    status, sig = session.answer(b"passphrase: ", "s\u00e9same\n".encode()).finish()
    assert (status, sig) == (0, ncv("sign", "--deterministic", "--key", "key", "message"))


def test_a_wrong_passphrase_is_reported(locked):
    session = Session("pubkey", "--key", locked).answer(b"passphrase: ", b"barley\n")
    assert session.finish() == (2, b"") and b"wrong passphrase" in session.screen


def test_an_interrupt_restores_the_echo(locked):
    session = Session("pubkey", "--key", locked).answer(b"passphrase: ", b"ses\x03")
    assert session.finish() == (-signal.SIGINT, b"")


def test_the_prompt_works_on_a_raw_terminal(locked):
    session = Session("pubkey", "--key", locked, raw=True)
    session.answer(b"passphrase: ", "s\u00e9same\r".encode())
    assert session.finish() == (0, Path("key.pub").read_bytes())


@pytest.mark.parametrize("stop", ["keys", "signal"])
def test_the_passphrase_is_not_echoed_after_a_stop(locked, stop):
    session = Session("pubkey", "--key", locked).answer(b"passphrase: ", b"")
    if stop == "keys":
        os.write(session.keyboard, b"ses\x1a")
    else:
        session.process.send_signal(signal.SIGSTOP)
        os.waitpid(session.process.pid, os.WUNTRACED)
        termios.tcsetattr(session.terminal, termios.TCSANOW, session.usual)  # As a shell does.
        session.process.send_signal(signal.SIGCONT)
    session.answer(b"passphrase: ", "s\u00e9same\n".encode(), times=2)
    assert session.finish() == (0, Path("key.pub").read_bytes())
    assert b"same" not in session.screen


def test_no_binary_is_written_to_a_terminal():
    key_pair("K-163")
    sign = ["sign", "--key", "key", "key.pub"]
    for words in (["--format", "der"], ["--format", "raw", "-o", "/dev/tty"]):
        session = Session(*sign, *words, shown="-o" not in words)
        assert session.finish()[0] == 2 and b"not written to a terminal" in session.screen
    session = Session(*sign, shown=True)
    assert session.finish()[0] == 0 and len(bytes.fromhex(session.screen.decode())) == 42
    ncv("verify", "--pub", "key.pub", "--sig", save("sig", session.screen), "key.pub")


@pytest.mark.parametrize("second", [b"word\n", b"ward\n"])
def test_a_new_passphrase_is_typed_twice(second):
    session = Session("keygen", "--curve", "X25519", "--encrypt", "-o", "key")
    status, _ = session.answer(b"new key: ", b"word\n").answer(b"again: ", second).finish()
    if second == b"word\n":
        assert status == 0 and "ENCRYPTED" in Path("key").read_text()
        assert len(public_hex("--key", "key", "--passphrase-file", save("p", "word"))) == 64
    else:
        assert status == 2 and b"differ" in session.screen and not Path("key").exists()


def test_speed_shows_its_progress_on_the_terminal_alone():
    terminal = Session("speed", "X25519 ecdh")
    status, table = terminal.finish()
    assert status == 0 and b"timing X25519 ecdh..." in terminal.screen
    assert b"processor:" in table and b"backend:" in table and b"timing" not in table
