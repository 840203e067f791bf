"""Binary fields and carry-less products on NEON, whose only such multiplier is 8 bits wide."""
