"""The model reproduces the public vectors: each file's first, or all under NCV_TEST_FULL."""

import pytest

from harness import FULL, shared
from oracle import check_vectors

NOT_IMPLEMENTED = {"relic_ecss"}


def test_model_reproduces_the_vectors():
    paths = [path for path in shared("vectors").glob("*.txt") if path.stem not in NOT_IMPLEMENTED]
    assert paths
    for path in paths:
        check = getattr(check_vectors, path.stem)
        records = list(check_vectors.read(path))
        assert records, path.name
        for number, (section, record) in enumerate(records if FULL else records[:1], 1):
            assert check(section, record), f"{path.name}, record {number}"


@pytest.mark.parametrize(("product", "accepted"), [("05", True), ("09", False)])
def test_a_wrong_record_is_refused(tmp_path, product, accepted):
    path = tmp_path / "poly_mul.txt"
    path.write_text(f"[8]\na = 03\nb = 03\nc = {product}\n")
    ((section, record),) = check_vectors.read(path)
    assert check_vectors.poly_mul(section, record) == accepted
