"""The generator's proof of the regular tau-adic recoding's length."""

import pytest

from gen.tables.koblitz import Ring
from oracle.bincurve import CURVES

# Digits for widths 4 to 6, from an independent computation of the same convex bound.
COUNTS = {"K-163": (56, 42, 33), "K-283": (95, 71, 57), "K-571": (191, 143, 115)}


@pytest.mark.parametrize("name", COUNTS)
def test_proof_accepts_the_known_counts_and_refuses_one_fewer(name):
    ring = Ring(CURVES[name])
    for width, digits in enumerate(COUNTS[name], 4):
        assert ring.remainders_are_digits(width, digits - 1)
        assert not ring.remainders_are_digits(width, digits - 2)
