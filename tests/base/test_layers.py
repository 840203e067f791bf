"""Includes point downwards only, and curve families never include each other."""

import re

import pytest

from harness import ROOT

LAYERS = [
    {"base", "arch"},
    {"aes"},
    {"scalar", "poly", "hash"},
    {"gf2m"},
    {"ec2m", "x25519", "fourq", "gcm"},
    {"keyfile", "info"},
]
LEVEL = {module: level for level, modules in enumerate(LAYERS) for module in modules}
INCLUDE = re.compile(r'^\s*#\s*include\s+["<](?:\.\./)*(?:src/)?(\w+)/', re.MULTILINE)


def includes(directory):
    for path in directory.rglob("*"):
        if path.suffix in (".c", ".h", ".inc"):
            yield from ((path, module) for module in INCLUDE.findall(path.read_text()))


def upward_includes(source):
    return [
        f"{path.name} includes {used}"
        for module, level in LEVEL.items()
        for path, used in includes(source / module)
        if used != module and LEVEL.get(used, -1) >= level and (module, used) != ("arch", "base")
    ]


def test_every_module_has_a_layer():
    modules = {path.name for path in (ROOT / "src").iterdir() if path.is_dir()}
    assert modules == {*LEVEL, "generated"}


def test_modules_include_only_lower_layers():
    assert upward_includes(ROOT / "src") == []


def test_the_check_sees_one_family_including_another(tmp_path):
    (tmp_path / "fourq").mkdir()
    (tmp_path / "fourq" / "a.c").write_text('#include "base/ct.h"\n#include "x25519/field.h"\n')
    assert upward_includes(tmp_path) == ["a.c includes x25519"]


@pytest.mark.parametrize("client", ["cli", "bindings", "provider", "examples"])
def test_clients_use_only_public_headers(client):
    used = list(includes(ROOT / client))
    assert any(module == "neoncurve" for _, module in used)
    assert [(path.name, module) for path, module in used if module in LEVEL] == []
