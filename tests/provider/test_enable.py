"""neoncurve-openssl, the installed configuration, and where the provider steps aside.

Every configuration here is a temporary file: the system's own is only ever copied."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import has_avx2, require, run
from provider import setups
from provider.setups import environment

HEAD = "openssl_conf = main\nconfig_diagnostics = 1\n[main]\n"
LEGACY = "providers = mine\n[mine]\ndefault = on\nlegacy = on\n[on]\nactivate = 1\n"
HARMLESS = {
    "empty": "",
    "no-final-newline": HEAD + "[req]\ndefault_bits = 3072",
    "windows": "\ufeff" + (HEAD + LEGACY).replace("\n", "\r\n"),
    "default-not-activated": HEAD + "providers = list\n[list]\ndefault = idle\n[idle]\n",
    "own-properties": HEAD + "alg_section = evp\n[evp]\ndefault_properties = ?fips=no\n",
    "blank-properties": HEAD + "alg_section = evp\n[evp]\ndefault_properties =\n",
    "object-names": HEAD + "oid_section = oids\n[oids]\nexample = 1.2.3.4.99\n",
}
FIPS = ["fips_mode = yes", "default_properties = fips=yes"]
BY_HAND = """openssl_conf = openssl_init
[openssl_init]
providers = provider_sect
alg_section = evp_properties
[provider_sect]
{providers}
[default_sect]
activate = 1
[neoncurve_sect]
module = {module}
activate = 1
[evp_properties]
default_properties = ?provider=neoncurve
"""
PROVIDERS = ["default = default_sect", "neoncurve = neoncurve_sect"]

either_openssl = pytest.mark.parametrize("name", ["system", "newest"])


class Config:
    def __init__(self, setup, directory, text):
        self.setup, self.path = setup, directory / "openssl.cnf"
        self.tool = setup.prefix / "bin/neoncurve-openssl"
        self.path.write_bytes(text.encode())

    def run(self, command, status=0):
        words = [*self.setup.launcher, self.tool, command, "--config", self.path]
        variables = environment() | {"ASAN_OPTIONS": "detect_leaks=0"}
        result = subprocess.run(words, capture_output=True, text=True, check=False, env=variables)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + result.stderr

    def refuses(self, command):
        before = self.path.read_bytes(), sorted(self.path.parent.iterdir())
        message = self.run(command, 2)
        assert (self.path.read_bytes(), sorted(self.path.parent.iterdir())) == before
        return message

    def openssl(self, *arguments):
        options = {"env": environment(self.path), "input": b"", "capture_output": True}
        return subprocess.run(self.setup.command(*arguments), check=False, **options)

    def providers(self):
        return set(
            re.findall(r"^  (\w+)$", self.openssl("list", "-providers").stdout.decode(), re.M)
        )

    def has_md5(self):
        return self.openssl("dgst", "-md5").returncode == 0

    def makes_prime_keys(self):
        curve = ["-algorithm", "EC", "-pkeyopt", "group:P-256"]
        return b"PRIVATE KEY" in self.openssl("genpkey", *curve).stdout


def stock_text(name):
    if name == "newest":
        return (setups.get(name).crypto.parents[1] / "ssl/openssl.cnf").read_text()
    return Path(run("openssl", "version", "-d").split('"')[1], "openssl.cnf").read_text()


def check_round_trip(config):
    original, others = config.path.read_bytes(), config.providers()
    assert "not in use" in config.run("status", 1)
    assert "now on" in config.run("enable")
    enabled = config.path.read_bytes()
    assert config.providers() == others | {"neoncurve"}
    assert config.has_md5() and config.makes_prime_keys()
    assert "WARNING" not in config.run("status")
    assert "already on" in config.run("enable") and config.path.read_bytes() == enabled
    assert "now off" in config.run("disable") and config.path.read_bytes() == original
    assert "already off" in config.run("disable") and config.path.read_bytes() == original


@either_openssl
@pytest.mark.parametrize("kind", ["stock", *HARMLESS])
def test_disable_undoes_enable_to_the_byte(tmp_path, name, kind):
    text = stock_text(name) if kind == "stock" else HARMLESS[kind]
    check_round_trip(Config(setups.get(name), tmp_path, text))


@pytest.mark.parametrize("name", ["asan", "aarch64"])
def test_the_command_works_under_asan_and_on_arm(tmp_path, name):
    config = Config(setups.get(name), tmp_path, HARMLESS["own-properties"])
    assert "binary curves: " in config.run("enable") and "is in use" in config.run("status")
    config.run("disable")
    assert config.path.read_text() == HARMLESS["own-properties"]


@either_openssl
@pytest.mark.parametrize("setting", FIPS)
def test_nothing_ends_fips_mode(tmp_path, name, setting):
    setup, section = setups.get(name), f"alg_section = evp\n[evp]\n{setting}\n"
    head = "openssl_conf = openssl_init\n[openssl_init]\n"
    config = Config(setup, tmp_path, head + section)
    assert "FIPS" in config.refuses("enable")

    config = Config(setup, tmp_path, head + section + setup.include)
    assert not config.has_md5()
    assert "FIPS mode is on" in config.run("status", 1)

    config = Config(setup, tmp_path, head)  # FIPS mode is turned on later, above our lines.
    config.run("enable")
    config.path.write_text(config.path.read_text().replace(head, head + section))
    assert "neoncurve" in config.providers() and not config.has_md5()


def test_later_edits_hold(tmp_path):
    config = Config(setups.get("system"), tmp_path, HARMLESS["own-properties"])
    config.run("enable")
    enabled = config.path.read_text()
    config.path.write_text(enabled.replace("?fips=no", "fips=yes"))
    assert not config.has_md5()
    config.path.write_text(enabled.replace("default_properties = ?fips=no\n", ""))
    config.run("status")

    config = Config(setups.get("system"), tmp_path, "[last]\na = 1")
    config.run("enable")
    config.path.write_bytes((config.path.read_text() + "b = 2\n").replace("\n", "\r\n").encode())
    config.run("disable")
    assert config.path.read_bytes() == b"[last]\r\na = 1\r\nb = 2\r\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[unclosed\n", "line 1"),
        (HEAD + "providers = absent\n", "cannot load"),
        (
            HEAD + "providers = list\n[list]\nbase = on\n[on]\nactivate = 1\n",
            "'default' is activated",
        ),
        (
            HEAD + "alg_section = evp\n[evp]\ndefault_properties = provider=default\n",
            "prefer other",
        ),
        (HEAD + "alg_section.x = evp\n[evp]\ndefault_properties = ?x=1\n", "'?x=1' are replaced"),
        ("# BEGIN neoncurve\n", "not one pair"),
        ("a\0 = 1\n", "UTF-16"),
        ("#" * (2**20 + 1), "1 MiB"),
    ],
    ids=range(8),
)
def test_a_refusal_says_why_and_changes_nothing(tmp_path, text, cause):
    if cause == "prefer other" and not has_avx2():
        pytest.skip("this processor leaves everything to OpenSSL anyway")
    assert cause in Config(setups.get("asan"), tmp_path, text).refuses("enable")


def test_a_moved_installation_uses_its_own_module_or_refuses(tmp_path):
    setup, prefix = setups.get("system"), tmp_path / 'a "b" $c #d \\e'
    shutil.copytree(setup.prefix, prefix)
    config = Config(setup, tmp_path, "")
    config.tool = prefix / "bin/neoncurve-openssl"
    config.run("enable")
    assert "neoncurve" in config.providers()
    (prefix / setup.module.relative_to(setup.prefix)).write_text("damaged")
    assert config.providers() == {"default"} and config.makes_prime_keys()
    assert "not loaded" in config.run("status", 1)
    assert "cannot load the module" in config.refuses("enable")
    config.run("disable")
    assert config.path.read_text() == ""


def test_the_default_file_is_replaced_through_its_link_and_keeps_its_mode(tmp_path):
    config, link = Config(setups.get("system"), tmp_path, HEAD), tmp_path / "link"
    config.path.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(config.path, 1, 2)
    link.symlink_to(config.path)
    before = config.path.stat()
    run(config.tool, "enable", env=environment(link))
    after = config.path.stat()
    assert link.is_symlink() and "neoncurve" in config.providers() and after.st_ino != before.st_ino
    assert (after.st_mode, after.st_uid, after.st_gid) == (
        before.st_mode,
        before.st_uid,
        before.st_gid,
    )
    assert "unknown" in config.refuses("enabel")
    config.path = tmp_path / "absent"
    assert "No such file" in config.run("enable", 2) and not config.path.exists()


@either_openssl
def test_the_include_line_turns_everything_on_and_keeps_other_providers(tmp_path, name):
    setup = setups.get(name)
    stock = (setups.get("newest").crypto.parents[1] / "ssl/openssl.cnf").read_text()
    config = Config(setup, tmp_path, stock + setup.include)
    assert "binary curves: " in config.run("status") and config.makes_prime_keys()
    assert "already on" in config.run("enable")
    assert "by hand" in config.refuses("disable")
    config = Config(
        setup, tmp_path, (HEAD + LEGACY).replace("main", "openssl_init") + setup.include
    )
    assert config.providers() == {"default", "legacy", "neoncurve"}


def test_status_says_what_an_included_file_has_overridden(tmp_path):
    setup, fragment = setups.get("system"), tmp_path / "neoncurve/openssl.cnf"
    fragment.parent.mkdir()
    fragment.write_text(BY_HAND.format(providers="\n".join(PROVIDERS), module=setup.module))
    own = (
        HEAD.replace("main", "openssl_init") + "alg_section = evp\n" + LEGACY + "[evp]\n" + FIPS[1]
    )
    config = Config(setup, tmp_path, f"{own}\n.include {fragment}\n")
    for message in (config.run("status"), config.refuses("enable")):
        assert "FIPS mode is turned off" in message and "'legacy' is dropped" in message


@either_openssl
@pytest.mark.parametrize("order", [1, -1])
def test_a_configuration_merged_by_hand_keeps_working(tmp_path, name, order):
    setup = setups.get(name)
    text = BY_HAND.format(providers="\n".join(PROVIDERS[::order]), module=setup.module)
    config = Config(setup, tmp_path, text)
    report = config.run("status")
    assert "serves X25519" in report and "serves AES-256-GCM" in report and "ECDSA" not in report
    assert config.makes_prime_keys()
    assert "binary curves: " in config.run("enable") and config.makes_prime_keys()
    config.run("disable")
    assert config.path.read_text() == text
    assert Config(setup, tmp_path, text + setup.include).makes_prime_keys()


def test_it_steps_aside_on_a_processor_where_it_is_slower(tmp_path):
    require("qemu-x86_64")
    setup = setups.get("system")
    launcher = ["qemu-x86_64", "-cpu", "Nehalem"]  # No AES-NI or PCLMUL: all our code is portable.
    old = setups.Setup("system", openssl=shutil.which("openssl"), launcher=launcher)
    config = Config(old, tmp_path, "")
    report = config.run("enable")
    assert "AES-GCM: portable (left to OpenSSL)" in report and "serves AES" not in report
    assert "binary curves: portable (left to OpenSSL)" in report and "serves EC" not in report
    generate = ["genpkey", "-algorithm", "X25519"]
    assert b"neoncurve" not in config.openssl(*generate).stderr
    assert (
        b"generated a key" in config.openssl(*generate, "-propquery", "provider=neoncurve").stderr
    )
    by_hand = BY_HAND.format(providers="\n".join(PROVIDERS), module=setup.module)
    assert "serves AES-128-GCM" in Config(old, tmp_path, by_hand).run("status")


@pytest.mark.skipif(not has_avx2(), reason="this processor has no AVX2")
@either_openssl
def test_the_shipped_configuration_takes_the_curves_on_this_processor(tmp_path, name):
    """It fails if a new back end has no row in provider/choice.c."""
    config = Config(setups.get(name), tmp_path, "")
    report = config.run("enable")
    assert all(f"serves {algorithm}" in report for algorithm in ("X25519", "ECDH", "ECDSA"))
    assert "serves AES-128-GCM" in report or name == "newest"  # That may have AVX-512 code.
    key = ["-newkey", "ec", "-pkeyopt", "group:K-283", "-noenc", "-keyout", tmp_path / "key"]
    assert b"ECDSA signed" in config.openssl("req", "-x509", *key, "-subj", "/CN=a").stderr


@pytest.mark.parametrize(
    "cpu", ["cortex-a53,neon=off,vfp=off", "cortex-a76", "max,midr=0x410fd400"]
)
def test_the_shipped_configuration_takes_everything_on_64_bit_arm(tmp_path, cpu):
    core = setups.Setup("aarch64", launcher=[*setups.get("aarch64").launcher, "-cpu", cpu])
    report = Config(core, tmp_path, core.shipped.read_text()).run("status")
    assert report.count("(taken)") == 3 and report.count("serves") == 6
