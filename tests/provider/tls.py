"""TLS on the loopback interface, and the provider's trace of it."""

import contextlib
import re
import subprocess
from types import SimpleNamespace

TIMEOUT = 120


@contextlib.contextmanager
def server(setup, environment, directory, *options):
    """An s_server that serves the files in `directory` to one client. Its trace is there after."""
    options = ["-accept", "127.0.0.1:0", "-naccept", "1", "-WWW", "-cert", "server.pem", *options]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = setup.command("s_server", *options)
    with subprocess.Popen(command, env=environment, cwd=directory, text=True, **pipes) as process:
        try:
            address = next((line for line in process.stdout if line.startswith("ACCEPT ")), None)
            assert address, process.stderr.read()
            running = SimpleNamespace(address=address.split()[1])
            yield running
            running.log = process.communicate(timeout=TIMEOUT)[1]
            assert process.returncode == 0, running.log
        finally:
            process.kill()


def client(command, environment, request=b""):
    """Returns what the client received, and its log."""
    options = {"env": environment, "input": request, "timeout": TIMEOUT}
    result = subprocess.run(command, capture_output=True, check=False, **options)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout, result.stderr.decode()


def work(log):
    """What the provider says that it did."""
    totals = re.findall(
        r"^neoncurve: AES-\d+-GCM encrypted (\d+) bytes, decrypted (\d+)$", log, re.M
    )
    return SimpleNamespace(
        keys=log.count("neoncurve: X25519 generated a key\n"),
        secrets=log.count("neoncurve: X25519 derived a secret\n"),
        encrypted=sum(int(total) for total, _ in totals),
        decrypted=sum(int(total) for _, total in totals),
    )
