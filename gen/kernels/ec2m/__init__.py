"""Point kernels of the binary curves, for 64-bit carry-less multipliers."""
