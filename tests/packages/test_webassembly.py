"""The WebAssembly example, built with every module and run under Node."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from harness import ROOT, full_only, run
from oracle import fourq, k12
from packages import HERE, cmake, conda_tool, once, require_module

pytestmark = full_only


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    conda_tool("node")
    require_module("ziglang")

    def make(directory):
        options = [f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/toolchains/wasm.cmake", "-DNCV_WERROR=ON"]
        options += [f"-DCMAKE_PROGRAM_PATH={Path(sys.executable).parent}", "-DNCV_MODULES="]
        build = cmake(ROOT / "examples/wasm", directory / "build", *options)
        for path in (build / "wallet.wasm", ROOT / "examples/wasm/wallet.mjs"):
            shutil.copy(path, directory)

    return once(tmp_path_factory, "webassembly", make)


def test_it_signs_as_the_model_expects_and_refuses_bad_input(site):
    script = shutil.copy(HERE / "wallet.test.mjs", site)
    seed, signature, identity = run(conda_tool("node"), script, cwd=site).split()
    public = fourq.schnorrq_public_key(fourq.qubic_secret(seed.encode()), fourq.k12)
    digest = k12.kt128(bytes(i % 251 for i in range(20000)), 32)
    assert identity.encode() == fourq.qubic_identity(public)
    assert fourq.schnorrq_verify(public, digest, bytes.fromhex(signature), fourq.k12)


def test_the_manuals_example_runs(site):
    (example,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs/webassembly.md").read_text(), re.S)
    (site / "manual.mjs").write_text(example)
    assert run(conda_tool("node"), "manual.mjs", cwd=site) == "true\n"
