"""OpenSSL's commands with keys on binary curves. The trace shows whose code ran."""

import re
import subprocess

import pytest

from harness import full_only, run
from provider import setups, tls
from provider.setups import environment

CURVES = [f"sect{n}{kind}1" for n in (163, 233, 283, 409, 571) for kind in "kr"]
CURVES[1] = "sect163r2"
MESSAGE = b"A message.\n"
NO_EC2M = pytest.param("no-ec2m", marks=full_only)


class Session:
    """Runs commands in one directory: ours on the setup, and stock ones on the system's OpenSSL."""

    def __init__(self, name, directory, curve="sect283k1"):
        self.setup, self.directory = setups.get(name), directory
        (directory / "message").write_bytes(MESSAGE)
        for key in "ab":
            self.stock(f"genpkey -algorithm EC -pkeyopt group:{curve} -out {key}")
            self.stock(f"pkey -in {key} -pubout -out {key}.pub")

    def call(self, command, variables):
        options = {"env": variables, "cwd": self.directory, "capture_output": True, "input": b""}
        return subprocess.run(command, check=False, **options)

    def stock(self, line):
        result = self.call(["openssl", *line.split()], environment())
        assert result.returncode == 0, result.stderr.decode()
        return result.stdout

    def attempt(self, line):
        return self.call(self.setup.command(*line.split()), environment(self.setup.config))

    def ours(self, line, *work):
        """`work` is all that the trace must show of binary curves."""
        result = self.attempt(line)
        log = result.stderr.decode()
        assert result.returncode == 0, log
        assert set(re.findall(r"^neoncurve: EC\w* (\w+)", log, re.M)) - {"generated"} == set(
            work
        ), log
        return result.stdout


def check_signing_and_agreement(s):
    s.ours("dgst -sha256 -sign a -out ours message", "signed")
    s.stock("dgst -sha256 -verify a.pub -signature ours message")
    s.stock("dgst -sha3-384 -sign a -out theirs message")
    s.ours("dgst -sha3-384 -verify a.pub -signature theirs message", "verified")
    forged = s.attempt("dgst -sha3-384 -verify b.pub -signature theirs message")
    assert forged.returncode == 1 and b"ECDSA rejected" in forged.stderr
    for option in ("", "-pkeyopt ecdh_cofactor_mode:1"):
        secret = s.ours(f"pkeyutl -derive -inkey a -peerkey b.pub {option}", "derived")
        assert secret == s.stock(f"pkeyutl -derive -inkey b -peerkey a.pub {option}")


@pytest.mark.parametrize("curve", CURVES)
def test_every_curve_signs_verifies_and_agrees(tmp_path, curve):
    check_signing_and_agreement(Session("system", tmp_path, curve))


@pytest.mark.parametrize("name", ["newest", "aarch64", NO_EC2M])
def test_every_openssl_signs_verifies_and_agrees(tmp_path, name):
    s = Session(name, tmp_path)
    check_signing_and_agreement(s)
    s.ours("pkeyutl -sign -inkey a -in message -out raw", "signed")
    s.stock("pkeyutl -verify -inkey a -in message -sigfile raw")
    s.ours("pkeyutl -verify -pubin -inkey a.pub -in message -sigfile raw", "verified")


@pytest.mark.parametrize("name", ["system", "newest", NO_EC2M])
def test_certificates_and_cms(tmp_path, name):
    s = Session(name, tmp_path)
    authority = "-addext basicConstraints=CA:TRUE"
    s.ours(f"req -x509 -key a -subj /CN=ca {authority} -sha384 -out ca.pem", "signed")
    s.ours("req -new -key b -subj /CN=b -out b.csr", "signed")
    (tmp_path / "extensions").write_text("basicConstraints = CA:FALSE\n")
    s.ours(
        "x509 -req -in b.csr -CA ca.pem -CAkey a -extfile extensions -out b.pem",
        "signed",
        "verified",
    )
    s.ours("verify -CAfile ca.pem b.pem", "verified")
    s.stock("verify -check_ss_sig -CAfile ca.pem b.pem")
    assert b"ecdsa-with-SHA384" in s.stock("x509 -in ca.pem -text")

    s.ours("cms -sign -binary -nodetach -in message -signer b.pem -inkey b -out signed", "signed")
    check = "cms -verify -in signed -CAfile ca.pem"
    assert s.stock(check) == s.ours(check, "verified") == MESSAGE
    seal = "cms -encrypt -aes-128-cbc -binary -in message -out sealed -recip b.pem"
    unseal = "cms -decrypt -in sealed -inkey b -recip b.pem"
    for option in ("", "-keyopt ecdh_cofactor_mode:1 -keyopt ecdh_kdf_md:sha256"):
        s.ours(f"{seal} {option}", "derived")
        assert s.stock(unseal) == MESSAGE
        s.stock(f"{seal} {option}")
        assert s.ours(unseal, "derived") == MESSAGE


def test_deterministic_signatures_are_the_default_providers(tmp_path):
    s = Session("newest", tmp_path)
    for digest in ("sha256", "sha3-256"):
        line = f"dgst -{digest} -sign a -sigopt nonce-type:1 message"
        assert (
            s.ours(line, "signed") == s.call(s.setup.command(*line.split()), environment()).stdout
        )


@pytest.mark.parametrize("name", ["system", "newest", NO_EC2M])
def test_prime_curves_never_reach_us(tmp_path, name):
    s = Session(name, tmp_path, "P-256")
    s.ours("req -x509 -newkey ec -pkeyopt group:P-384 -noenc -keyout c -subj /CN=c -out c.pem")
    s.ours("verify -check_ss_sig -CAfile c.pem c.pem")
    s.ours("ecparam -name prime256v1 -genkey")
    for line in ("pkeyutl -derive -inkey a -peerkey b.pub", "pkey -in a -check", "ec -in a"):
        assert s.ours(line) == s.stock(line)


@pytest.mark.parametrize("name", ["system", "newest"])
def test_one_line_withdraws_all_that_we_offer_for_ec_keys(tmp_path, name):
    setup, config = setups.get(name), tmp_path / "openssl.cnf"
    command = setup.command("list", "-key-managers", "-key-exchange-algorithms")
    command += ["-signature-algorithms"]
    for line, count in (("", 3), ("neoncurve_module::binary_curves = 0\n", 0)):
        config.write_text(setup.shipped.read_text() + line)
        ours = re.findall(r".*@ neoncurve", run(*command, env=environment(config)))
        assert sum("EC" in entry for entry in ours) == count
        assert sum("X25519" in entry for entry in ours) == 2


@pytest.mark.parametrize("ours", ["server", "client"])
def test_tls_1_2(tmp_path, ours):
    s = Session("system", tmp_path)
    s.stock("req -x509 -key a -subj /CN=a -out a.pem")
    (tmp_path / "server.pem").write_bytes(
        (tmp_path / "a").read_bytes() + (tmp_path / "a.pem").read_bytes()
    )
    ends = [environment(s.setup.config), environment()]
    serving, fetching = ends if ours == "server" else ends[::-1]
    options = ["-tls1_2", "-groups", "sect283k1"]
    with tls.server(s.setup, serving, tmp_path, *options) as server:
        options += ["-CAfile", tmp_path / "a.pem", "-verify_return_error", "-quiet"]
        command = s.setup.command("s_client", "-connect", server.address, *options)
        received, log = tls.client(command, fetching, b"GET /message HTTP/1.0\r\n\r\n")
    assert received.endswith(MESSAGE)
    log, work = (server.log, "signed") if ours == "server" else (log, "verified a signature")
    assert f"ECDSA {work} on sect283k1" in log and "ECDH derived a secret on sect283k1" in log


@full_only
def test_key_files_where_openssl_has_no_binary_curves(tmp_path):
    s = Session("no-ec2m", tmp_path)
    assert s.call(s.setup.command("pkey", "-in", "a"), environment()).returncode != 0
    pkcs8, password = s.stock("pkey -in a"), "pass:word"
    forms = ["pkey -outform DER", "ec", "ec -param_enc explicit", f"ec -aes128 -passout {password}"]
    for form in [*forms, f"pkey -aes128 -passout {password}"]:
        s.stock(f"{form} -in a -out saved")
        assert s.ours(f"pkey -in saved -passin {password}") == pkcs8
    s.stock("ecparam -name sect283k1 -genkey -out with-parameters")
    s.ours("dgst -sign with-parameters message", "signed")
    for line in ("pkey -in a -pubout", "ec -in a", "pkey -in a -check -noout"):
        assert s.ours(line) == s.stock(line)

    s.ours(f"pkey -in a -aes256 -passout {password} -out locked")
    assert b"ENCRYPTED" in (tmp_path / "locked").read_bytes()
    assert s.stock(f"pkey -in locked -passin {password}") == pkcs8
    for options in ("pkey -aes128", "ec -aes256"):
        refused = s.attempt(f"{options} -in a -passout {password}")
        assert refused.returncode != 0 and not refused.stdout and b"neoncurve" in refused.stderr

    generate = "genpkey -algorithm EC -pkeyopt group:sect571r1 -out new"
    assert s.attempt(generate).returncode != 0
    s.ours(f"{generate} -propquery ?neoncurve.keys=yes")
    s.stock("pkey -in new -check")

    der = bytearray(s.stock("pkey -in a -pubout -outform DER"))
    der[-1] ^= 1
    (tmp_path / "damaged").write_bytes(der)
    assert b"not on the curve" in s.attempt("pkey -pubin -inform DER -in damaged").stderr
