"""The generated kernels that have no proof, and why they need none."""

from ..catalog import needs_no_proof

NO_RARE_PATH = "no carry is dropped by a bound, so a fault shows on almost every test input"

needs_no_proof("ncv_aes_*", f"AES is logic and permutations: {NO_RARE_PATH}")
needs_no_proof("ncv_sha*", f"SHA-2 adds modulo its word size: {NO_RARE_PATH}")
