"""The shared library keeps the interface that abi.py recorded. It may add to it."""

import re
import subprocess

import pytest

from compat import abi
from harness import ROOT, interface, require, run


@pytest.fixture(scope="module")
def library():
    return abi.shared_library()


def changes(library, recorded, directory):
    require("abidiff")
    old, new = directory / "old.abi", directory / "new.abi"
    old.write_text(recorded)
    new.write_text(abi.describe(library))
    command = ["abidiff", "--no-added-syms", old, new]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode and done.stdout + done.stderr


def test_no_function_or_type_has_changed(library, tmp_path):
    assert not (report := changes(library, abi.DESCRIPTION.read_text(), tmp_path)), report


def test_a_resized_struct_is_noticed(library, tmp_path):
    recorded = abi.DESCRIPTION.read_text()
    planted = re.sub(r"(name='ncv_ec_secret' size-in-bits=')\d+", r"\g<1>64", recorded)
    assert "type size changed from 64" in changes(library, planted, tmp_path)


def test_no_constant_has_changed(tmp_path):
    recorded = set(abi.CONSTANTS.read_text().splitlines())
    assert recorded and recorded - set(abi.constants(tmp_path).splitlines()) == set()


def test_the_exports_are_the_public_functions(library):
    exported = re.findall(r" [^A] (\w+)@", run("nm", "-D", "--defined-only", library))
    assert sorted(exported) == sorted(function.name for function in interface.public_functions())


def test_the_description_holds_no_absolute_path():
    assert not re.search(rf"='/|{re.escape(str(ROOT))}", abi.DESCRIPTION.read_text())
