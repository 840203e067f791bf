"""A static program pays only for the hash that it names."""

from harness import ROOT, built, require, run

SHA512 = """
#include "hash/md.h"
int main(void)
{
    uint8_t digest[64];
    ncv_md_digest(digest, &ncv_md_sha512, NULL, 0);
    return digest[0] != 0xcf;
}
"""
SIGN_AND_DERIVE = """
#include <neoncurve/neoncurve.h>
int main(void)
{
    uint8_t out[42];
    size_t len = sizeof out;
    ncv_ec_secret key;
    return ncv_ec_keygen(NULL, &key, ncv_curve_k163(), NULL) ||
           ncv_ecdsa_sign(out, &len, &key, NCV_SHA256, NULL, 0) ||
           ncv_hkdf(out, len, NCV_SHA256, out, len, NULL, 0, NULL, 0);
}
"""


def symbols_of(text, directory, *flags):
    require("cc", "nm")
    source, program = directory / "main.c", directory / "main"
    source.write_text(text)
    library = built("host", "libneoncurve.a")
    run("cc", f"-I{ROOT}/src", f"-I{ROOT}/include", source, library, *flags, "-o", program)
    run(program)
    return run("nm", program)


def test_sha512_links_alone(tmp_path):
    symbols = symbols_of(SHA512, tmp_path)
    assert "ncv_md_sha512" in symbols
    others = ("sha1", "sha256", "kt128", "hmac", "aes")
    assert not [name for name in others if f"_{name}" in symbols]


def test_only_the_calls_that_take_aes_mmo_link_aes(tmp_path):
    assert "ncv_aes_" not in symbols_of(SIGN_AND_DERIVE, tmp_path, "-Wl,--gc-sections")
    x963 = SIGN_AND_DERIVE.replace("ncv_hkdf", "ncv_x963_kdf").replace("NULL, 0, NULL,", "NULL,")
    assert "ncv_aes_" in symbols_of(x963, tmp_path, "-Wl,--gc-sections")
