"""The kernels of AES-GCM for ARMv8's AES and PMULL instructions."""

from ..asm import AARCH64, ARMV7, Tuning, assembly_file
from .gcm_batches import in_vectors, in_words
from .gcm_short import short_text

DESCRIPTION = "AES-GCM on the AES and PMULL instructions."
DIRECTIONS = (True, False)


def aarch64() -> str:
    in_order = [Tuning(horizon=24, stretch=3, vector_first=True)]
    kernels = [in_words(r, sealing, in_order) for r in (10, 12, 14) for sealing in DIRECTIONS]
    kernels += [
        in_vectors(AARCH64, sealing, [Tuning(horizon=8, stretch=3)]) for sealing in DIRECTIONS
    ]
    return assembly_file(__name__, DESCRIPTION, short_text(AARCH64), *kernels)


def armv7() -> str:
    kernels = [in_vectors(ARMV7, sealing, [Tuning(horizon=16)]) for sealing in DIRECTIONS]
    return assembly_file(__name__, DESCRIPTION, short_text(ARMV7), *kernels, crypto=True)


FILES = {"gcm_pmull_aarch64.S": aarch64, "gcm_pmull_armv7.S": armv7}
