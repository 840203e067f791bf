"""This version reads what every earlier one stored (see stored.py), and writes the same."""

import json
import re
from pathlib import Path

import pytest

from compat.stored import neoncurve, wire_form

STORED = {
    f"{path.stem}-{curve}": (curve, record)
    for path in sorted(Path(__file__).parent.glob("stored/*.json"))
    for curve, record in json.loads(path.read_text()).items()
}


def test_the_first_version_is_there():
    assert sum(name.startswith("0.1.0-") for name in STORED) == 15


@pytest.mark.parametrize("name", STORED)
def test_stored_files_keep_their_meaning(name, tmp_path):
    curve, record = STORED[name]
    for key, public in record["keys"]:
        assert wire_form(tmp_path, curve, key) == public

    key, public = record["keys"][0]
    for words, output in record["outputs"].items():
        assert neoncurve(tmp_path, curve, words, key=key, peer=public) == output, words
        if words.startswith("pubkey"):
            assert neoncurve(tmp_path, curve, "pubkey --pub pub --format hex", pub=output) == public
        elif words.startswith("sign"):
            options = re.sub(r"sign --key key|--format \w+", "", words)
            neoncurve(
                tmp_path, curve, f"verify --pub pub --sig sig {options}", pub=public, sig=output
            )
