"""EVP calls, and X25519 and AES-GCM in real programs."""

import random
import subprocess
from pathlib import Path

import pytest

from harness import ROOT, full_only, require, run
from provider import setups, tls
from provider.setups import environment

HERE = Path(__file__).parent
CONTENT = random.Random(1).randbytes(100_000)
REQUEST = b"GET /file HTTP/1.0\r\n\r\n"
NATIVE = ["system", "newest"]
EMULATED = ["aarch64", pytest.param("armv7", marks=full_only)]
SUITES = {
    "TLSv1.3": ("-tls1_3", "-ciphersuites", "TLS_AES_256_GCM_SHA384"),
    "TLSv1.2": ("-tls1_2", "-cipher", "ECDHE-RSA-AES128-GCM-SHA256"),
}

either_side = pytest.mark.parametrize("ours", ["server", "client"])
either_version = pytest.mark.parametrize("version", SUITES)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A directory with a file to serve, and a key and certificate for 127.0.0.1."""
    require("openssl")
    directory = tmp_path_factory.mktemp("site")
    (directory / "file").write_bytes(CONTENT)
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    pem = run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-keyout", "-", *names)
    (directory / "server.pem").write_text(pem)
    return directory


def openssl(setup, *arguments, ours=True, **options):
    return run(*setup.command(*arguments), env=environment(ours and setup.config), **options)


def check_work(ours, server_log, client_log):
    """Our side did one exchange and all the records, and the other side was stock."""
    log, stock_log = (server_log, client_log) if ours == "server" else (client_log, server_log)
    work = tls.work(log)
    content, request = work.encrypted, work.decrypted
    if ours == "client":
        content, request = request, content
    assert work.keys >= 1 and work.secrets == 1, log
    assert content > len(CONTENT) > request > 0, log
    assert "neoncurve" not in stock_log


def exchange(site, setup, stock, ours, *options):
    """Fetches the file with s_client from s_server, and returns the client's log."""
    ends = [(setup, environment(setup.config)), (stock, environment())]
    serving, (fetching, variables) = ends if ours == "server" else ends[::-1]
    with tls.server(*serving, site) as server:
        checks = ["-CAfile", site / "server.pem", "-verify_return_error", "-brief", "-ign_eof"]
        command = fetching.command("s_client", "-connect", server.address, *checks, *options)
        received, log = tls.client(command, variables, REQUEST)
    assert received.endswith(CONTENT)
    check_work(ours, server.log, log)
    return log


@pytest.mark.parametrize("name", ["asan", "newest", *EMULATED])
def test_evp_calls(name):
    setup = setups.get(name)
    harness = [ROOT / "tests/harness" / file for file in ("main.c", "support.c", "tiers.c")]
    includes = [f"-I{ROOT}/tests", f"-I{ROOT}/src"]
    program = setup.compile("evp", "-O0", *includes, *harness, *sorted(HERE.glob("evp*.c")))
    variables = environment() | {"NCV_TEST_CONFIG": str(setup.config), "NCV_PROVIDER_TRACE": "0"}
    assert "failed: 0, skipped: 0" in run(*setup.launcher, program, env=variables)


@either_side
@either_version
@pytest.mark.parametrize("name", [*NATIVE, *EMULATED])
def test_tls_with_stock_openssl(site, name, version, ours):
    options = [*SUITES[version], "-groups", "X25519"]
    log = exchange(site, setups.get(name), setups.get("system"), ours, *options)
    assert f"Protocol version: {version}" in log
    assert f"Ciphersuite: {SUITES[version][-1]}" in log


@either_side
def test_hybrid_group_stays_the_default_and_uses_our_x25519(site, ours):
    setup = setups.get("newest")
    assert "X25519MLKEM768" in exchange(site, setup, setup, ours)


@pytest.mark.parametrize(("program", "module"), [NATIVE, NATIVE[::-1]])
def test_a_module_built_for_another_openssl_works_and_exits_cleanly(site, program, module):
    setup = setups.get(program)
    with tls.server(setup, environment(setups.get(module).config), site) as server:
        command = setup.command("s_client", "-connect", server.address, "-quiet")
        received, log = tls.client(command, environment(), REQUEST)
    assert received.endswith(CONTENT)
    check_work("server", server.log, log)


@either_side
@either_version
def test_curl_download(site, version, ours):
    require("curl")
    setup = setups.get("system")
    if "OpenSSL/3" not in run("curl", "--version"):
        pytest.skip("this curl does not use OpenSSL 3")
    ends = [environment(setup.config), environment()]
    serving, fetching = ends if ours == "server" else ends[::-1]
    with tls.server(setup, serving, site, *SUITES[version]) as server:
        options = ["-q", "-sS", "--noproxy", "*", "--cacert", site / "server.pem"]
        received, log = tls.client(["curl", *options, f"https://{server.address}/file"], fetching)
    assert received == CONTENT
    check_work(ours, server.log, log)


@pytest.mark.parametrize("name", NATIVE)
def test_other_groups_and_ciphers_come_from_the_default_provider(site, name):
    setup = setups.get(name)
    variables = environment(setup.config)
    options = ["-groups", "P-256", "-ciphersuites", "TLS_CHACHA20_POLY1305_SHA256"]
    with tls.server(setup, variables, site, *options) as server:
        command = setup.command("s_client", "-connect", server.address, "-quiet")
        received, _ = tls.client(command, variables, REQUEST)
    assert received.endswith(CONTENT)
    assert "neoncurve" not in server.log


@pytest.mark.parametrize("name", NATIVE)
def test_key_files_pass_through_the_default_encoders_and_decoders(tmp_path, name):
    setup = setups.get(name)
    for key, ours in (("a", True), ("b", False)):
        openssl(setup, "genpkey", "-algorithm", "X25519", "-out", key, ours=ours, cwd=tmp_path)
        openssl(setup, "pkey", "-in", key, "-pubout", "-out", f"{key}.pub", cwd=tmp_path)
        show = ["pkey", "-in", tmp_path / key, "-check", "-text"]
        assert openssl(setup, *show) == openssl(setup, *show, ours=False)

    def derive(own, peer, config):
        files = ["-inkey", tmp_path / own, "-peerkey", tmp_path / f"{peer}.pub"]
        return tls.client(setup.command("pkeyutl", "-derive", *files), environment(config))

    secret, log = derive("a", "b", setup.config)
    assert len(secret) == 32 and tls.work(log).secrets == 1
    assert derive("b", "a", None) == (secret, "")


@pytest.mark.parametrize("name", NATIVE)
def test_cms_and_gmac_work_on_our_cipher(site, tmp_path, name):
    setup = setups.get(name)
    pem, sealed = site / "server.pem", tmp_path / "sealed"
    seal = ["cms", "-encrypt", "-aes-192-gcm", "-binary", "-in", site / "file", "-out", sealed, pem]
    unseal = ["cms", "-decrypt", "-binary", "-in", sealed, "-inkey", pem]
    for sender, receiver in ((setup.config, None), (None, setup.config)):
        _, sent = tls.client(setup.command(*seal), environment(sender))
        text, received = tls.client(setup.command(*unseal), environment(receiver))
        assert text == CONTENT
        assert tls.work(sent).encrypted + tls.work(received).decrypted == len(CONTENT)
    keys = ["-macopt", f"hexkey:{'01' * 16}", "-macopt", f"hexiv:{'02' * 12}"]
    gmac = ["mac", "-cipher", "AES-128-GCM", *keys, "-in", site / "file", "GMAC"]
    assert openssl(setup, *gmac) == openssl(setup, *gmac, ours=False)


def test_the_trace_is_off_unless_asked_for():
    setup = setups.get("system")
    generate = setup.command("genpkey", "-algorithm", "X25519")
    assert tls.work(tls.client(generate, environment(setup.config))[1]).keys == 1
    assert tls.client(generate, environment(setup.config) | {"NCV_PROVIDER_TRACE": ""})[1] == ""


def test_the_installed_module_exports_only_its_entry_point():
    module = setups.get("system").module
    symbols = run("nm", "-D", "--defined-only", "--format=just-symbols", module)
    assert symbols.split() == ["OSSL_provider_init"]


@full_only
def test_it_finds_a_shared_library_that_has_no_binary_curves():
    options = ["-DBUILD_SHARED_LIBS=ON", "-DNCV_MODULES=gcm;x25519"]
    setup = setups.Setup("shared").install(*options)
    run("cmake", "--install", setups.WORK / setup.name, "--prefix", setup.prefix)
    listing = openssl(setup, "list", "-providers", "-verbose")
    assert "build info: AES-GCM" in listing and "binary curves" not in listing


def test_openssl_is_needed_only_for_the_provider(tmp_path):
    require("cmake")
    configure = ["cmake", "-S", ROOT, "-B", tmp_path, "-DCMAKE_DISABLE_FIND_PACKAGE_OpenSSL=ON"]
    run(*configure)
    asked = [*configure, "-DNCV_PROVIDER=ON"]
    result = subprocess.run(asked, capture_output=True, text=True, check=False)
    assert result.returncode != 0 and "libssl-dev" in result.stderr
