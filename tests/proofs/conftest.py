from functools import cache

import pytest

from harness import require
from proofs.concrete import build_runner
from prove.catalog import image_for, kernels
from prove.image import link


@pytest.fixture(scope="session")
def runner(tmp_path_factory):
    """From an architecture to the command of runner.c."""
    folder = tmp_path_factory.mktemp("runners")
    return cache(lambda arch: build_runner(arch, folder))


@pytest.fixture(scope="session")
def image_of(tmp_path_factory):
    """From an architecture and the text of a source file to its image."""

    @cache
    def build(arch, text):
        require(f"{arch.triple}-gcc")
        source = tmp_path_factory.mktemp("image") / "kernels.S"
        source.write_text(text)
        return link(arch, source, source.with_suffix(""))

    return build


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """From a kernel to the image of its file."""
    folder, everything = tmp_path_factory.mktemp("originals"), kernels()

    @cache
    def build(arch, source):
        require(f"{arch.triple}-gcc")
        return image_for([k for k in everything if (k.arch, k.source) == (arch, source)], folder)

    return lambda kernel: build(kernel.arch, kernel.source)
