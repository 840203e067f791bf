"""This version reads what every earlier one stored (see stored.py), and writes the same."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from compat.stored import ON_FOURQ, neoncurve, wire_form

STORED = {
    f"{path.stem}-{curve}": (curve, record)
    for path in sorted(Path(__file__).parent.glob("stored/*.json"))
    for curve, record in json.loads(path.read_text()).items()
}


def upgraded(name, curve, words):
    """A stored command, with the upgrade steps of CHANGELOG.md."""
    if not name.startswith("0.1.0-"):
        return words
    if words.startswith("pubkey") and curve in ON_FOURQ and "--format" not in words:
        return f"{words} --format hex"
    return f"{words} --deterministic" if words.startswith("sign") else words


def test_every_version_is_there():
    assert Counter(name.split("-")[0] for name in STORED) == {"0.1.0": 15, "0.2.0": 3}


@pytest.mark.parametrize("name", STORED)
def test_stored_files_keep_their_meaning(name, tmp_path):
    curve, record = STORED[name]
    for key, public in record["keys"]:
        assert wire_form(tmp_path, curve, key) == public

    key, public = record["keys"][0]
    for words, output in record["outputs"].items():
        today = upgraded(name, curve, words)
        assert neoncurve(tmp_path, curve, today, key=key, peer=public) == output, words
        if words.startswith("pubkey"):
            assert neoncurve(tmp_path, curve, "pubkey --pub pub --format hex", pub=output) == public
        elif words.startswith("sign"):
            options = re.sub(r"sign --key key|--deterministic|--format \w+", "", words)
            neoncurve(
                tmp_path, curve, f"verify --pub pub --sig sig {options}", pub=public, sig=output
            )
