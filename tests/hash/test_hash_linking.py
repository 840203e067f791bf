"""A static program pays only for the hash that it names."""

from harness import ROOT, built, require, run

PROGRAM = """
#include "hash/md.h"
int main(void)
{
    uint8_t digest[64];
    ncv_md_digest(digest, &ncv_md_sha512, NULL, 0);
    return digest[0] != 0xcf;
}
"""


def test_sha512_links_alone(tmp_path):
    require("cc", "nm")
    source, program = tmp_path / "main.c", tmp_path / "main"
    source.write_text(PROGRAM)
    library = built("host", "libneoncurve.a")
    run("cc", f"-I{ROOT}/src", f"-I{ROOT}/include", source, library, "-o", program)
    run(program)
    symbols = run("nm", program)
    assert "ncv_md_sha512" in symbols
    assert not [name for name in ("sha1", "sha256", "kt128", "hmac") if f"_{name}" in symbols]
