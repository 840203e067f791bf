"""Renders the `ncv_modulus` descriptor of src/scalar/modn.h, for other table generators."""

MIN_BITS = 65
MAX_BITS = 576


def _words(value: int, count: int) -> str:
    return "{" + ", ".join(f"0x{value >> 64 * i & 2**64 - 1:016x}" for i in range(count)) + "}"


def modulus_initializer(n: int) -> str:
    """The braced C initialiser of the descriptor of `n`, without a trailing semicolon."""
    bits = n.bit_length()
    if n < 0 or n % 2 == 0 or not MIN_BITS <= bits <= MAX_BITS:
        raise ValueError(f"a modulus must be odd and have {MIN_BITS} to {MAX_BITS} bits: {n:#x}")
    words = -(-bits // 64)
    members = {
        "bits": str(bits),
        "bytes": str(-(-bits // 8)),
        "words": str(words),
        "n": _words(n, words),
        "neg_inverse": f"0x{-pow(n, -1, 2**64) % 2**64:016x}",
        "r_squared": _words(pow(2, 128 * words, n), words),
    }
    return "{\n" + "".join(f"    .{name} = {text},\n" for name, text in members.items()) + "}"
