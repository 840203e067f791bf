"""X25519 kernels. Whatever emits an instruction also works out the range of its result."""
